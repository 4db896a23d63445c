; RUN: falx-opt --passes=spirv-expand-intrinsics,spirv-simplify-control-flow,spirv-legalize-integers %s \
; RUN:   | grep -v ^declare | FileCheck %s --implicit-check-not=i24 --implicit-check-not=i65 --implicit-check-not=i128
; RUN: falx-opt --emit-spirv %s | spirv-val -

; Three bytes are written as two and one, so that the fourth stays as it is.
; CHECK: load i16
; CHECK: load i8
; CHECK: store i16
; CHECK-NOT: store
; CHECK: store i8
define void @falx_kernel(ptr %closure) {
  %data = load ptr, ptr %closure
  %small = load i24, ptr %data, align 1
  %shifted = ashr i24 %small, 3
  store i24 %shifted, ptr %data, align 1

  %wide = load i128, ptr %data
  %divisor = sext i24 %small to i128
  %quotient = sdiv i128 %wide, %divisor
  %narrow = trunc i128 %quotient to i65
  %square = mul i65 %narrow, %narrow
  %real = sitofp i65 %square to double
  %back = fptoui double %real to i128
  store i128 %back, ptr %data
  ret void
}
