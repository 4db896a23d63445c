; RUN: falx-opt --passes=prepare,bind-launch --group-size=64 %s \
; RUN:   | FileCheck %s --check-prefixes=CHECK,KNOWN
; RUN: falx-opt --passes=prepare,bind-launch %s | FileCheck %s --check-prefixes=CHECK,ANY

; A barrier makes the kernel run by group, so the global id follows from the other two.
; CHECK-LABEL: define void @falx_kernel(ptr noalias {{.*}}, ptr noalias {{.*}}, ptr
; CHECK-NOT: @__falx_global_id(
; CHECK: call {{.*}} @__falx_group_id(i32 0)
; KNOWN: call range(i64 0, 64) i64 @__falx_local_id(i32 0)
; ANY: call range(i64 0, 1024) i64 @__falx_local_id(i32 0)
; CHECK: call void @__falx_group_barrier(
; KNOWN: store i64 64,
; ANY: store i64 %
; CHECK: ret void
define void @falx_kernel(ptr %closure) {
  %out = load ptr, ptr %closure
  %i = call i64 @__falx_global_id(i32 0)
  %size = call i64 @__falx_local_size(i32 0)
  call void @__falx_group_barrier(i32 2)
  %own = getelementptr i64, ptr %out, i64 %i
  store i64 %size, ptr %own
  ret void
}

declare i64 @__falx_global_id(i32)
declare i64 @__falx_local_size(i32)
declare void @__falx_group_barrier(i32)
