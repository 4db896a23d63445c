; RUN: falx-opt --passes=prepare,find-needs,ptx-bind-launch,ptx-optimize-scalar,ptx-choose-merge,ptx-merge-items \
; RUN:   --group-size=64 --merge=2 %s | FileCheck %s --implicit-check-not='call void @__'

; What the work-items have in common is done once.
; CHECK:     load i32, ptr %{{.*}}, align 1
; CHECK-NOT: align 1{{$}}
; CHECK:     load i32, ptr %{{.*}}, align 4
; CHECK:     load i32, ptr %{{.*}}, align 4
; CHECK:     call void @__falx_group_barrier
; Their own data decides this branch, so each takes it alone, and keeps its own outcome.
; CHECK:     atomicrmw add
; CHECK:     [[FIRST:%.*]] = phi i32
; CHECK:     atomicrmw add
; CHECK:     [[SECOND:%.*]] = phi i32
; CHECK:     store i32 [[FIRST]]
; CHECK:     store i32 [[SECOND]]
define void @falx_kernel(ptr %closure) {
entry:
  %x = load ptr, ptr %closure
  %y.field = getelementptr inbounds i8, ptr %closure, i64 8
  %y = load ptr, ptr %y.field
  %limit = load i32, ptr %x, align 1
  %i = call i64 @__falx_global_id(i32 0)
  %x.i = getelementptr inbounds i32, ptr %x, i64 %i
  %value = load i32, ptr %x.i
  call void @__falx_group_barrier(i32 2)
  %is_large = icmp sgt i32 %value, %limit
  br i1 %is_large, label %count, label %done
count:
  %ignored = atomicrmw add ptr %y, i32 1 syncscope("device") monotonic
  br label %done
done:
  %outcome = phi i32 [ 5, %entry ], [ 9, %count ]
  store i32 %outcome, ptr %x.i
  ret void
}

declare i64 @__falx_global_id(i32)
declare void @__falx_group_barrier(i32)
