; RUN: falx-opt --passes=prepare,bind-launch,choose-layout,interchange-loops --kind=range \
; RUN:   --layout=8x1 %s | FileCheck %s
; RUN: falx-opt --passes=prepare,cpu --kind=range --isa=avx512 %s \
; RUN:   | FileCheck %s --check-prefix=WHOLE --implicit-check-not=gather --implicit-check-not=scatter

; A grid-stride loop yields to the other chunks on its back edge.
; CHECK: store float
; CHECK: call void @__falx_group_barrier(i32 -1)
; CHECK-NEXT: br label %round
; WHOLE: fmul <{{8|16|32|64}} x float>
define void @falx_kernel(ptr %closure) {
start:
  %data = load ptr, ptr %closure
  %n.field = getelementptr inbounds i8, ptr %closure, i64 8
  %n = load i64, ptr %n.field
  %id = call i64 @__falx_global_id(i32 0)
  %stride = call i64 @__falx_global_size(i32 0)
  br label %round
round:
  %i = phi i64 [ %id, %start ], [ %next, %round ]
  %own = getelementptr inbounds float, ptr %data, i64 %i
  %value = load float, ptr %own
  %scaled = fmul float %value, 3.0
  store float %scaled, ptr %own
  %next = add i64 %i, %stride
  %more = icmp ult i64 %next, %n
  br i1 %more, label %round, label %done
done:
  ret void
}

declare i64 @__falx_global_id(i32)
declare i64 @__falx_global_size(i32)
