; RUN: falx-opt --passes=prepare,cpu --kind=range %s | FileCheck %s

; The divisor at offset 12 comes first, then the other integer. The float is no candidate.
; CHECK: @falx_compiled_kernel = {{.*}}, i32 12, i16 4, i16 0, i32 8, i16 4, i16 0, i32 0, i16 0,
define void @falx_kernel(ptr %closure) {
  %out = load ptr, ptr %closure
  %bias.field = getelementptr inbounds i8, ptr %closure, i64 8
  %bias = load i32, ptr %bias.field
  %divisor.field = getelementptr inbounds i8, ptr %closure, i64 12
  %divisor = load i32, ptr %divisor.field
  %scale.field = getelementptr inbounds i8, ptr %closure, i64 16
  %scale = load float, ptr %scale.field
  %quotient = udiv i32 %bias, %divisor
  %real = uitofp i32 %quotient to float
  %result = fmul float %real, %scale
  store float %result, ptr %out
  ret void
}
