; A barrier under a branch becomes a stop, even if the whole group takes the branch.
; RUN: falx-opt --passes=spirv-bind-arguments,spirv-add-lockstep-entry %s | FileCheck %s

; CHECK-LABEL: define void @falx_kernel_lockstep(
; CHECK: meet_first:
; CHECK-NOT: call
; CHECK: br label %meet
define void @falx_kernel(ptr %closure) {
  %wanted = load i1, ptr %closure
  br i1 %wanted, label %meet_first, label %done
meet_first:
  call void @__falx_group_barrier(i32 2)
  br label %done
done:
  ret void
}

declare void @__falx_group_barrier(i32)
