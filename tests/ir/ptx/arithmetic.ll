; RUN: falx-opt --passes=prepare,ptx --kind=range --group-size=256 %s | llc -mcpu=sm_90 \
; RUN:   | FileCheck %s --implicit-check-not=mul.lo.s64

; Only what the user has marked as fast is approximated.
; CHECK-DAG: lg2.approx.ftz
; CHECK-DAG: rcp.approx.ftz
; CHECK-DAG: div.rn.f32
; CHECK-DAG: mul.wide.u32
define void @falx_kernel(ptr %closure) {
  %reals = load ptr, ptr %closure
  %a = load volatile float, ptr %reals
  %b = load volatile float, ptr %reals
  %power = call fast float @powf(float %a, float %b)
  %rough = fdiv fast float %power, %b
  %exact = fdiv float %a, %rough
  store volatile float %exact, ptr %reals

  %long = load volatile i64, ptr %reals
  %high = lshr i64 %long, 32
  %product = mul i64 %high, 3449720151
  store volatile i64 %product, ptr %reals
  ret void
}

declare float @powf(float, float)
