; RUN: falx-opt --isa=avx512 --passes=plan-math,inline-math %s | FileCheck %s --check-prefixes=ALL,FMA,AVX512
; RUN: falx-opt --isa=avx2 --passes=plan-math,inline-math %s | FileCheck %s --check-prefixes=ALL,FMA,AVX2
; RUN: falx-opt --isa=sse2 --passes=plan-math,inline-math %s | FileCheck %s --check-prefixes=ALL,SSE2

define void @falx_kernel(ptr %out) {
  %x = load float, ptr %out

; Without a fused multiply-add, the call stays.
; ALL-LABEL: define void @falx_kernel
; FMA-NOT:   @falx.math.
; FMA:       call float @llvm.fma.f32
; FMA-NOT:   @falx.math.
; SSE2:      call float @falx.math.exp.f32(float %x)
; ALL:       store volatile
  %exp = call float @falx.math.exp.f32(float %x)
  store volatile float %exp, ptr %out

; cos finds all its arithmetic done by sin. Huge arguments are left to a cold call.
; FMA:       br i1
; FMA:       call float @falx.math.sin.f32.rare(float %x)
; FMA-NOT:   @llvm.fma
; FMA:       call float @falx.math.cos.f32.rare(float %x)
; ALL:       store volatile
  %sin = call float @falx.math.sin.f32(float %x)
  %cos = call float @falx.math.cos.f32(float %x)
  %sum = fadd float %sin, %cos
  store volatile float %sum, ptr %out

; ALL-NEXT:  [[SQUARE:%.+]] = fmul float %x, %x
; ALL-NEXT:  [[CUBE:%.+]] = fmul float {{.*}}[[SQUARE]]
; ALL-NEXT:  store volatile float [[CUBE]]
  %cube = call float @falx.math.pow.f32(float %x, float 3.0)
  store volatile float %cube, ptr %out

; SLEEF's acosh is never called.
; FMA-NOT:   @falx.math.
; SSE2:      call float @falx.math.log1p.f32
; ALL:       store volatile
  %acosh = call float @falx.math.acosh.f32(float %x)
  store volatile float %acosh, ptr %out

; AVX512:    call float @llvm.ldexp
; AVX2-NOT:  @llvm.ldexp
; FMA:       call float @llvm.floor
; SSE2-NOT:  @llvm.{{ldexp|floor}}
; ALL:       ret void
  %n = fptosi float %x to i32
  %scaled = call float @llvm.ldexp.f32.i32(float %x, i32 %n)
  %floor = call float @llvm.floor.f32(float %scaled)
  store volatile float %floor, ptr %out
  ret void
}

; FMA:       declare float @falx.math.sin.f32.rare(float) #[[COLD:[0-9]+]]
; FMA:       attributes #[[COLD]] = { cold

declare float @falx.math.acosh.f32(float)
declare float @falx.math.cos.f32(float)
declare float @falx.math.exp.f32(float)
declare float @falx.math.pow.f32(float, float)
declare float @falx.math.sin.f32(float)
