; RUN: falx-opt --passes=fix-axes %s | FileCheck %s

; CHECK: [[Z:%.*]] = call i64 @__falx_local_id(i32 2)
; CHECK: [[IS_Y:%.*]] = icmp eq i32 %axis, 1
; CHECK: [[Y:%.*]] = call i64 @__falx_local_id(i32 1)
; CHECK: [[REST:%.*]] = select i1 [[IS_Y]], i64 [[Y]], i64 [[Z]]
; CHECK: [[IS_X:%.*]] = icmp eq i32 %axis, 0
; CHECK: [[X:%.*]] = call i64 @__falx_local_id(i32 0)
; CHECK: [[ID:%.*]] = select i1 [[IS_X]], i64 [[X]], i64 [[REST]]
; CHECK: store i64 [[ID]]
define void @falx_kernel(ptr %p) {
  %axis = load i32, ptr %p
  %id = call i64 @__falx_local_id(i32 %axis)
  store i64 %id, ptr %p
  ret void
}

declare i64 @__falx_local_id(i32)
