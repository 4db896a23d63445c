; RUN: falx-opt --passes=lower-hierarchy %s | FileCheck %s

; `chosen` is written by a work-item, so it is shared. `step` is only read, so it is a value.
; CHECK-NOT: alloca
; CHECK: [[CHOSEN:%.*]] = call ptr @__falx_local_memory()
; CHECK: br i1 [[LEADER:%[0-9]+]]
; CHECK: store i64 0, ptr [[CHOSEN]]
; CHECK: call void @__falx_group_barrier(i32 2)
; CHECK: %value = add i64 %id, 5
; CHECK: store i64 %value, ptr [[CHOSEN]]
; CHECK: call void @__falx_group_barrier(i32 2)
; CHECK: %result = load i64, ptr [[CHOSEN]]
; CHECK: call void @__falx_group_barrier(i32 2)
; CHECK: br i1 [[LEADER]]
; CHECK: store i64 %result, ptr %out
define void @falx_kernel(ptr %closure) {
  %chosen = alloca i64
  %step = alloca i64
  %lambda = alloca {ptr, ptr}
  call void @__falx_group_scope()
  store i64 0, ptr %chosen
  store i64 5, ptr %step
  %second = getelementptr i8, ptr %lambda, i64 8
  store ptr %chosen, ptr %lambda
  store ptr %step, ptr %second

  call void @__falx_begin_work_items(ptr %lambda, i1 false)
  %id = call i64 @__falx_local_id(i32 0)
  %from = load ptr, ptr %second
  %read = load i64, ptr %from
  %value = add i64 %id, %read
  %to = load ptr, ptr %lambda
  store i64 %value, ptr %to
  call void @__falx_end_work_items()

  %result = load i64, ptr %chosen
  %out = load ptr, ptr %closure
  store i64 %result, ptr %out
  ret void
}

declare void @__falx_group_scope()
declare void @__falx_begin_work_items(ptr, i1)
declare void @__falx_end_work_items()
declare i64 @__falx_local_id(i32)
