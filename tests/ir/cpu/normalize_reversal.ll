; RUN: falx-opt --passes=normalize %s | FileCheck %s

; Only an id that is known to fit the mask counts down.
; CHECK: sub nuw nsw i64 255, %narrow
; CHECK: xor i64 %wide, 255
define void @falx_kernel(ptr %closure) {
  %narrow = call range(i64 0, 256) i64 @__falx_local_id(i32 0)
  %down = xor i64 %narrow, 255
  store volatile i64 %down, ptr %closure
  %wide = call range(i64 0, 512) i64 @__falx_local_id(i32 1)
  %flipped = xor i64 %wide, 255
  store volatile i64 %flipped, ptr %closure
  ret void
}

declare i64 @__falx_local_id(i32)
