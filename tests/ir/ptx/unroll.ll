; A loop that the data bounds runs four rounds at once, also after merging was weighed and dropped.
; RUN: falx-opt --passes=prepare,ptx --group-size=256 --spare-items=4 %s | FileCheck %s

; CHECK-COUNT-7: fadd float
; CHECK-NOT:     fadd float
define void @falx_kernel(ptr %closure) {
entry:
  %x = load ptr, ptr %closure
  %i = call i64 @__falx_global_id(i32 0)
  %own = getelementptr inbounds [2 x i32], ptr %x, i64 %i
  %first = load i32, ptr %own
  %end.field = getelementptr inbounds i8, ptr %own, i64 4
  %end = load i32, ptr %end.field
  br label %loop

loop:
  %j = phi i32 [ %first, %entry ], [ %next, %loop ]
  %sum = phi float [ 0.0, %entry ], [ %more, %loop ]
  %x.j = getelementptr inbounds float, ptr %x, i32 %j
  %term = load float, ptr %x.j
  %more = fadd float %sum, %term
  %next = add nsw i32 %j, 32
  %goes_on = icmp slt i32 %next, %end
  br i1 %goes_on, label %loop, label %exit, !llvm.loop !0

exit:
  store float %more, ptr %own
  ret void
}

declare i64 @__falx_global_id(i32)

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.mustprogress"}
