; RUN: falx-opt --passes=prepare,cpu --group-size=256 --isa=avx2 %s \
; RUN:   | FileCheck %s --implicit-check-not=gather --implicit-check-not=scatter
; RUN: falx-opt --passes=prepare,cpu --group-size=256 --isa=avx512 %s \
; RUN:   | FileCheck %s --implicit-check-not=gather --implicit-check-not=scatter
; RUN: falx-opt --passes=prepare,cpu --isa=avx512 %s \
; RUN:   | FileCheck %s --implicit-check-not=gather --implicit-check-not=scatter

; A tree reduction in local memory, with a barrier in its loop.
; CHECK-DAG: load{{.*}}{{8|16|32|64}} x float>
; CHECK-DAG: fadd <{{8|16|32|64}} x float>
define void @falx_kernel(ptr %closure) {
start:
  %data = load ptr, ptr %closure
  %tile = call ptr @__falx_local_memory()
  %i = call i64 @__falx_global_id(i32 0)
  %local = call i64 @__falx_local_id(i32 0)
  %size = call i64 @__falx_local_size(i32 0)
  %data.i = getelementptr inbounds float, ptr %data, i64 %i
  %value = load float, ptr %data.i
  %own = getelementptr inbounds float, ptr %tile, i64 %local
  store float %value, ptr %own
  br label %round
round:
  %width = phi i64 [ %size, %start ], [ %half, %next ]
  %half = lshr i64 %width, 1
  call void @__falx_group_barrier(i32 2)
  %active = icmp ult i64 %local, %half
  br i1 %active, label %add, label %next
add:
  %other = getelementptr inbounds float, ptr %own, i64 %half
  %a = load float, ptr %own
  %b = load float, ptr %other
  %sum = fadd float %a, %b
  store float %sum, ptr %own
  br label %next
next:
  %more = icmp ugt i64 %half, 1
  br i1 %more, label %round, label %done
done:
  %result = load float, ptr %own
  store float %result, ptr %data.i
  ret void
}

declare i64 @__falx_global_id(i32)
declare i64 @__falx_local_id(i32)
declare i64 @__falx_local_size(i32)
declare ptr @__falx_local_memory()
declare void @__falx_group_barrier(i32)
