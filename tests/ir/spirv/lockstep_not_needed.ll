; A barrier in a uniform loop, after a divergent branch has joined, needs no second entry.
; RUN: falx-opt --passes=spirv-bind-arguments,spirv-add-lockstep-entry %s | FileCheck %s

; CHECK: define void @falx_kernel(
; CHECK-NOT: define
define void @falx_kernel(ptr %closure) {
entry:
  %rounds = load i64, ptr %closure
  %id = call i64 @__falx_local_id(i32 0)
  %tile = call ptr @__falx_local_memory()
  br label %loop
loop:
  %round = phi i64 [ 0, %entry ], [ %next, %join ]
  %mine = icmp eq i64 %id, %round
  br i1 %mine, label %write, label %join
write:
  store i64 %id, ptr %tile
  br label %join
join:
  call void @__falx_group_barrier(i32 2)
  %next = add i64 %round, 1
  %again = icmp ult i64 %next, %rounds
  br i1 %again, label %loop, label %done
done:
  ret void
}

declare i64 @__falx_local_id(i32)
declare ptr @__falx_local_memory()
declare void @__falx_group_barrier(i32)
