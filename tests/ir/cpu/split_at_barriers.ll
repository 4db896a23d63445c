; RUN: falx-opt --passes=prepare,bind-launch,vectorize,sweep,split-at-barriers --group-size=64 \
; RUN:   --layout=8x1 %s | opt -S -passes=sroa,early-cse,adce | FileCheck %s \
; RUN:   --implicit-check-not='call void @__falx_group_barrier' --implicit-check-not='i64 @__falx_local_id(i32 0)'

; For each of 8 chunks: x = in[i]; tile[i] = x; saved[chunk] = x
; CHECK: [[X:%.*]] = load <8 x float>
; CHECK: store <8 x float> [[X]]
; CHECK: store <8 x float> [[X]]
; CHECK: icmp ult i64 %{{.*}}, 8
; For each of 8 chunks: out[i] = saved[chunk] + tile[0]
; CHECK: [[SAVED:%.*]] = load <8 x float>
; CHECK: load float
; CHECK: fadd <8 x float> [[SAVED]]
; CHECK: icmp ult i64 %{{.*}}, 8
define void @falx_kernel(ptr %closure) {
  %data = load ptr, ptr %closure
  %tile = call ptr @__falx_local_memory()
  %i = call i64 @__falx_local_id(i32 0)
  %data.i = getelementptr float, ptr %data, i64 %i
  %x = load float, ptr %data.i
  %tile.i = getelementptr float, ptr %tile, i64 %i
  store float %x, ptr %tile.i
  call void @__falx_group_barrier(i32 2)
  %first = load float, ptr %tile
  %sum = fadd float %x, %first
  store float %sum, ptr %data.i
  ret void
}

declare i64 @__falx_local_id(i32)
declare ptr @__falx_local_memory()
declare void @__falx_group_barrier(i32)
