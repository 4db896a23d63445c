; The expansions of exact functions fold to the right values; inexact functions never fold.
; RUN: falx-opt --passes=prepare %s | FileCheck %s

define void @frexp_of(float %x, ptr %out) {
  %pair = call { float, i32 } @llvm.frexp.f32.i32(float %x)
  %mantissa = extractvalue { float, i32 } %pair, 0
  %exponent = extractvalue { float, i32 } %pair, 1
  store volatile float %mantissa, ptr %out
  store volatile i32 %exponent, ptr %out
  ret void
}

define void @modf_of(double %x, ptr %out) {
  %fraction = call double @modf(double %x, ptr %out)
  store volatile double %fraction, ptr %out
  ret void
}

define void @falx_kernel(ptr %out) {
  ; CHECK: float -7.500000e-01
  ; CHECK-NEXT: i32 4,
  call void @frexp_of(float -12.0, ptr %out)
  ; The smallest subnormal.
  ; CHECK-NEXT: float 5.000000e-01
  ; CHECK-NEXT: i32 -148,
  call void @frexp_of(float 0x36A0000000000000, ptr %out)
  ; CHECK-NEXT: float -0.000000e+00
  ; CHECK-NEXT: i32 0,
  call void @frexp_of(float -0.0, ptr %out)
  ; CHECK-NEXT: float 0x7FF0000000000000
  ; CHECK-NEXT: i32 0,
  call void @frexp_of(float 0x7FF0000000000000, ptr %out)

  ; CHECK-NEXT: double -2.000000e+00
  ; CHECK-NEXT: double -2.500000e-01
  call void @modf_of(double -2.25, ptr %out)
  ; CHECK-NEXT: double 0xFFF0000000000000
  ; CHECK-NEXT: double -0.000000e+00
  call void @modf_of(double 0xFFF0000000000000, ptr %out)

  ; CHECK-NEXT: i64 -3,
  %rounded = call i64 @lround(double -2.5)
  store volatile i64 %rounded, ptr %out

  ; CHECK-NEXT: call double @falx.math.exp.f64(double 1.000000e+00)
  %e = call double @llvm.exp.f64(double 1.0)
  ; CHECK-NEXT: fmul double [[E:%[^,]*]], [[E]]
  %square = call double @llvm.powi.f64.i32(double %e, i32 2)
  store volatile double %square, ptr %out
  ret void
}

declare double @modf(double, ptr)
declare i64 @lround(double)
