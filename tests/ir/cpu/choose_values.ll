; RUN: falx-opt --passes=choose-values %s | FileCheck %s

; The variables that are only chosen and read go to registers, and a later store is still seen.
; CHECK-NOT: alloca i32
; CHECK: alloca [8 x i32]
; CHECK-NOT: alloca i32
; CHECK: [[VALUE:%.*]] = select i1 %c, i32 5, i32 7
; CHECK: store i32 [[VALUE]], ptr %closure
; An index that is not known leaves the read alone.
; CHECK: load i32, ptr %either
define void @falx_kernel(ptr %closure) {
  %a = alloca i32
  %b = alloca i32
  %array = alloca [8 x i32]
  %k = load i64, ptr %closure
  %c = icmp eq i64 %k, 1
  store i32 3, ptr %a
  store i32 7, ptr %b
  %chosen = select i1 %c, ptr %a, ptr %b
  store i32 5, ptr %a
  %value = load i32, ptr %chosen
  store i32 %value, ptr %closure

  call void @llvm.memcpy(ptr %array, ptr %closure, i64 32, i1 true)
  %element = getelementptr i32, ptr %array, i64 %k
  %either = select i1 %c, ptr %element, ptr %closure
  %other = load i32, ptr %either
  store volatile i32 %other, ptr %closure
  ret void
}
