; RUN: falx-opt --passes=canonicalize-math %s | FileCheck %s

; CHECK-LABEL: @falx_kernel(
; CHECK: call float @falx.math.sin.f32(float %x)
; CHECK: call fast float @falx.math.sin.f32(float %x)
; CHECK: call double @llvm.sqrt.f64(double %d)
; CHECK: call double @falx.math.erf.f64(double %d)
; CHECK: call float @falx.math.fmod.f32(float %x, float %x)
; CHECK: call float @llvm.fmuladd.f32(
; CHECK: call float @llvm.ldexp.f32.i32(float %x, i32 3)
define void @falx_kernel(ptr %closure) {
  %x = load float, ptr %closure
  %d = load double, ptr %closure
  %1 = call float @sinf(float %x)
  %2 = call fast float @llvm.sin.f32(float %x)
  %3 = call double @sqrt(double %d)
  %4 = call double @erf(double %d)
  %5 = frem float %x, %x
  %6 = call float @llvm.fmuladd.f32(float %x, float %x, float %x)
  %7 = call float @scalbnf(float %x, i32 3)
  ret void
}

; CHECK-LABEL: @through_pointers(
; CHECK: [[SIN:%.*]] = call float @falx.math.sin.f32(float %x)
; CHECK: [[COS:%.*]] = call float @falx.math.cos.f32(float %x)
; CHECK-DAG: store float [[SIN]], ptr %s
; CHECK-DAG: store float [[COS]], ptr %c
define void @through_pointers(float %x, ptr %s, ptr %c) {
  call void @sincosf(float %x, ptr %s, ptr %c)
  ret void
}

; CHECK-LABEL: @vectors_of_half(
; CHECK-COUNT-2: call float @falx.math.exp.f32(
define <2 x half> @vectors_of_half(<2 x half> %x) {
  %y = call <2 x half> @llvm.exp.v2f16(<2 x half> %x)
  ret <2 x half> %y
}

; CHECK-LABEL: @own_definition(
; CHECK: call float @cbrtf(
define float @own_definition(float %x) {
  %y = call float @cbrtf(float %x)
  ret float %y
}

define float @cbrtf(float %x) {
  ret float %x
}

; CHECK: declare float @falx.math.sin.f32(float) [[PURE:#[0-9]+]]
; CHECK: attributes [[PURE]] = { nofree nosync nounwind speculatable willreturn memory(none) }
declare float @sinf(float)
declare double @sqrt(double)
declare double @erf(double)
declare float @scalbnf(float, i32)
declare void @sincosf(float, ptr, ptr)
