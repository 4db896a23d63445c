; RUN: falx-opt --passes=prepare,bind-launch --group-size=48 %s | FileCheck %s
; RUN: falx-opt --passes=prepare,bind-launch --group-size=48 --general-ids %s \
; RUN:   | FileCheck %s --check-prefix=GENERAL

; Work-items that share nothing run by global id, which is narrow unless the launch says otherwise.
; CHECK: [[ID:%.*]] = call range(i64 0, {{[0-9]+}}) i64 @__falx_global_id(i32 0)
; CHECK: urem i64 [[ID]], 48
; GENERAL: call i64 @__falx_global_id(i32 0)
define void @falx_kernel(ptr %closure) {
  %out = load ptr, ptr %closure
  %local = call i64 @__falx_local_id(i32 0)
  store i64 %local, ptr %out
  ret void
}

declare i64 @__falx_local_id(i32)
