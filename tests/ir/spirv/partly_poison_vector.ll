; RUN: falx-opt --passes=spirv-split-vectors,spirv-simplify-control-flow %s | FileCheck %s

; The poison of an unused element does not reach the others in a cast.
; CHECK: [[WORD:%.*]] = load i64
; CHECK: zext i64 [[WORD]] to i128
; CHECK: store i32 %
define void @falx_kernel(ptr %closure) {
  %word = load i64, ptr %closure
  %pair = insertelement <2 x i64> poison, i64 %word, i64 0
  %quarters = bitcast <2 x i64> %pair to <4 x i32>
  %high = extractelement <4 x i32> %quarters, i64 1
  store i32 %high, ptr %closure
  ret void
}
