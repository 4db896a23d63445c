; Work-items that return before a barrier go on to meet the others in the lockstep entry.
; RUN: falx-opt --passes=spirv-bind-arguments,spirv-add-lockstep-entry %s | FileCheck %s
; RUN: falx-opt --emit-spirv %s | spirv-val -

; CHECK-LABEL: define void @falx_kernel_lockstep(
; CHECK-NOT: ret void
; CHECK: dispatch:
; CHECK: switch i32
; CHECK: count:
; CHECK: call void @__falx_group_barrier
; CHECK: call void @__falx_group_barrier
; CHECK-NEXT: br i1 {{.*}}, label %dispatch, label %exit
; CHECK: exit:
; CHECK-NEXT: ret void
define void @falx_kernel(ptr %closure) {
  %out = load ptr, ptr %closure
  %id = call i64 @__falx_global_id(i32 0)
  %outside = icmp ugt i64 %id, 100
  br i1 %outside, label %done, label %work
work:
  %slot = getelementptr i64, ptr %out, i64 %id
  %old = load i64, ptr %slot
  call void @__falx_group_barrier(i32 2)
  %next = getelementptr i64, ptr %slot, i64 1
  store i64 %old, ptr %next
  br label %done
done:
  ret void
}

declare i64 @__falx_global_id(i32)
declare void @__falx_group_barrier(i32)
