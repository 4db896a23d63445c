; RUN: falx-opt --passes=prepare,bind-launch,split-bounds,vectorize --kind=range --layout=8x1 %s \
; RUN:   | FileCheck %s --implicit-check-not=masked.store --implicit-check-not='sitofp'
; RUN: falx-opt --passes=prepare,bind-launch,split-bounds,vectorize --kind=range --layout=8x1 %s \
; RUN:   --isa=avx512 | FileCheck --check-prefix=MASKS %s

; AVX2 converts a long in halves, and stores two fields of six lane by lane.
; CHECK: fptrunc <8 x double>
; CHECK: store <2 x float>

; MASKS: sitofp <8 x i64>
; MASKS: masked.store.v48f32
define void @falx_kernel(ptr %closure) {
  %records = load ptr, ptr %closure
  %i = call i64 @__falx_global_id(i32 0)
  %square = mul i64 %i, %i
  %real = sitofp i64 %square to float
  %first = getelementptr [6 x float], ptr %records, i64 %i, i64 0
  %second = getelementptr [6 x float], ptr %records, i64 %i, i64 1
  store float %real, ptr %first
  store float 0.0, ptr %second
  ret void
}

declare i64 @__falx_global_id(i32)
