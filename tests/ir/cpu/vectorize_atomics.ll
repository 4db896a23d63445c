; RUN: falx-opt --passes=prepare,bind-launch,vectorize --kind=range --layout=8x1 %s \
; RUN:   | FileCheck %s --implicit-check-not=atomicrmw

; The lanes add up their amounts, and one atomic serves them all.
; CHECK: add <8 x i64>
; CHECK: [[SUM:%.*]] = extractelement <8 x i64>
; CHECK: atomicrmw add ptr {{.*}}, i64 [[SUM]]
define void @falx_kernel(ptr %closure) {
  %counter = load ptr, ptr %closure
  %i = call i64 @__falx_global_id(i32 0)
  %old = atomicrmw add ptr %counter, i64 %i monotonic
  ret void
}

declare i64 @__falx_global_id(i32)
