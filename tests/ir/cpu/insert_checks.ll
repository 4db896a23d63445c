; RUN: falx-opt --passes=insert-checks %s | FileCheck %s

; A pointer that walks through an array is judged by the one that it started as.
; CHECK-NOT: __falx_check_access(ptr %closure
; CHECK: [[BASE:%.+]] = phi ptr [ %first, %entry ], [ [[BASE]], %loop ]
; CHECK: call void @__falx_check_access(ptr [[BASE]], ptr %each, i64 2, i32 2, i32 0)
; CHECK-NEXT: store i16
; CHECK: call void @__falx_check_event(i32 0, i32 1)
; CHECK-NEXT: call void @__falx_group_barrier
; CHECK: call void @__falx_check_access(ptr %first, ptr %first, i64 4, i32 3, i32 2)
; CHECK-NEXT: call void @__falx_check_event(i32 2, i32 3)
define void @falx_kernel(ptr %closure) {
entry:
  %first = load ptr, ptr %closure
  br label %loop
loop:
  %each = phi ptr [ %first, %entry ], [ %next, %loop ]
  store i16 0, ptr %each
  %next = getelementptr i16, ptr %each, i64 1
  call void @__falx_group_barrier(i32 2)
  %flag = load atomic i32, ptr %first monotonic, align 4
  %done = icmp eq i32 %flag, 0
  br i1 %done, label %end, label %loop
end:
  ret void
}

declare void @__falx_group_barrier(i32)
