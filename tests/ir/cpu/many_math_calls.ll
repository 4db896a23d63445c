; RUN: falx-opt --passes=plan-math,inline-math %s | FileCheck %s

; One call more than a kernel may have inlined.
; CHECK-COUNT-33: call float @falx.math.log.f32
define void @falx_kernel(ptr %out) {
  %x0 = load float, ptr %out
  %x1 = call float @falx.math.log.f32(float %x0)
  %x2 = call float @falx.math.log.f32(float %x1)
  %x3 = call float @falx.math.log.f32(float %x2)
  %x4 = call float @falx.math.log.f32(float %x3)
  %x5 = call float @falx.math.log.f32(float %x4)
  %x6 = call float @falx.math.log.f32(float %x5)
  %x7 = call float @falx.math.log.f32(float %x6)
  %x8 = call float @falx.math.log.f32(float %x7)
  %x9 = call float @falx.math.log.f32(float %x8)
  %x10 = call float @falx.math.log.f32(float %x9)
  %x11 = call float @falx.math.log.f32(float %x10)
  %x12 = call float @falx.math.log.f32(float %x11)
  %x13 = call float @falx.math.log.f32(float %x12)
  %x14 = call float @falx.math.log.f32(float %x13)
  %x15 = call float @falx.math.log.f32(float %x14)
  %x16 = call float @falx.math.log.f32(float %x15)
  %x17 = call float @falx.math.log.f32(float %x16)
  %x18 = call float @falx.math.log.f32(float %x17)
  %x19 = call float @falx.math.log.f32(float %x18)
  %x20 = call float @falx.math.log.f32(float %x19)
  %x21 = call float @falx.math.log.f32(float %x20)
  %x22 = call float @falx.math.log.f32(float %x21)
  %x23 = call float @falx.math.log.f32(float %x22)
  %x24 = call float @falx.math.log.f32(float %x23)
  %x25 = call float @falx.math.log.f32(float %x24)
  %x26 = call float @falx.math.log.f32(float %x25)
  %x27 = call float @falx.math.log.f32(float %x26)
  %x28 = call float @falx.math.log.f32(float %x27)
  %x29 = call float @falx.math.log.f32(float %x28)
  %x30 = call float @falx.math.log.f32(float %x29)
  %x31 = call float @falx.math.log.f32(float %x30)
  %x32 = call float @falx.math.log.f32(float %x31)
  %x33 = call float @falx.math.log.f32(float %x32)
  store float %x33, ptr %out
  ret void
}

declare float @falx.math.log.f32(float)
