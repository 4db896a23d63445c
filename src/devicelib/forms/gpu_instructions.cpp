// The functions for which an NVIDIA GPU has an approximating instruction.

#include "devicelib/forms/exponential.hpp"

namespace falx::devicelib {

/// Those that end in `ftz` take and give no subnormal numbers, and are one instruction.
namespace ptx {
[[gnu::const]] float ex2(float x) noexcept asm("llvm.nvvm.ex2.approx.f32");
[[gnu::const]] float ex2_ftz(float x) noexcept asm("llvm.nvvm.ex2.approx.ftz.f32");
[[gnu::const]] float lg2(float x) noexcept asm("llvm.nvvm.lg2.approx.f");
[[gnu::const]] float lg2_ftz(float x) noexcept asm("llvm.nvvm.lg2.approx.ftz.f");
[[gnu::const]] float sin(float x) noexcept asm("llvm.nvvm.sin.approx.f");
[[gnu::const]] float cos(float x) noexcept asm("llvm.nvvm.cos.approx.f");
[[gnu::const]] float sqrt(float x) noexcept asm("llvm.nvvm.sqrt.approx.f");
[[gnu::const]] float rsqrt(float x) noexcept asm("llvm.nvvm.rsqrt.approx.f");
[[gnu::const]] double rsqrt(double x) noexcept asm("llvm.nvvm.rsqrt.approx.d");
[[gnu::const]] float div(float x, float y) noexcept asm("llvm.nvvm.div.approx.f");
[[gnu::const]] float rcp_ftz(float x) noexcept asm("llvm.nvvm.rcp.approx.ftz.f");
}  // namespace ptx

namespace gpu {
namespace {

constexpr float log2_e = std::numbers::log2e_v<float>;
constexpr float log2_10 = 3.3219280949F;

float exp(float x) {
  constexpr Wide<float> factor = widen<float>(std::numbers::log2e_v<long double>);
  // Where the whole part is cut short, the instruction overflows or underflows for it.
  const float shifted =
      libm::fmin(libm::fmax(x * log2_e, -126.0F), 127.0F) + (shifter<float> + 127);
  const float whole = shifted - (shifter<float> + 127);
  return ptx::ex2_ftz(fma(x, factor.low, fma(x, factor.high, -whole))) *
         from_bits<float>(to_bits(shifted) << fraction_bits<float>);
}

float exp2(float x) { return ptx::ex2(x); }

float tanh(float x) {
  const float size = fabs(x);
  const float far = fma(ptx::rcp_ftz(ptx::ex2_ftz(size * (2 * log2_e)) + 1), -2.0F, 1.0F);
  // The first terms of its continued fraction.
  const float square = x * x;
  const float ratio = fma(square, 14.0F / 945, 1.0F / 3) *
                      ptx::rcp_ftz(fma(fma(square, 15.0F / 945, 420.0F / 945), square, 1.0F));
  return copysign(pick(size < 0.75F, fma(-size * square, ratio, size), far), x);
}

}  // namespace
}  // namespace gpu

FALX_EXPORT_FOR(float, "falx.gpu.exp.f32", gpu, exp, (T x), x)
FALX_EXPORT_FOR(float, "falx.gpu.exp2.f32", gpu, exp2, (T x), x)
FALX_EXPORT_FOR(float, "falx.gpu.tanh.f32", gpu, tanh, (T x), x)

/// For fast math.
namespace approximate {
namespace {

float exp(float x) { return ptx::ex2_ftz(x * gpu::log2_e); }
float exp2(float x) { return ptx::ex2_ftz(x); }
float exp10(float x) { return ptx::ex2_ftz(x * gpu::log2_10); }
float log(float x) { return ptx::lg2_ftz(x) * (1 / gpu::log2_e); }
float log2(float x) { return ptx::lg2_ftz(x); }
float log10(float x) { return ptx::lg2_ftz(x) * (1 / gpu::log2_10); }
float sin(float x) { return ptx::sin(x); }
float cos(float x) { return ptx::cos(x); }

float pow(float x, float y) {
  const float magnitude = ptx::ex2_ftz(pick(y == 0, 0.0F, y * ptx::lg2_ftz(fabs(x))));
  return flip_sign(magnitude, pick(rint(y / 2) != y / 2, to_bits(x), 0));
}

}  // namespace
}  // namespace approximate

FALX_EXPORT_FOR(float, "falx.approximate.exp.f32", approximate, exp, (T x), x)
FALX_EXPORT_FOR(float, "falx.approximate.exp2.f32", approximate, exp2, (T x), x)
FALX_EXPORT_FOR(float, "falx.approximate.exp10.f32", approximate, exp10, (T x), x)
FALX_EXPORT_FOR(float, "falx.approximate.log.f32", approximate, log, (T x), x)
FALX_EXPORT_FOR(float, "falx.approximate.log2.f32", approximate, log2, (T x), x)
FALX_EXPORT_FOR(float, "falx.approximate.log10.f32", approximate, log10, (T x), x)
FALX_EXPORT_FOR(float, "falx.approximate.sin.f32", approximate, sin, (T x), x)
FALX_EXPORT_FOR(float, "falx.approximate.cos.f32", approximate, cos, (T x), x)
FALX_EXPORT_FOR(float, "falx.approximate.pow.f32", approximate, pow, (T x, T y), x, y)

// These take the place of the ones in math.cpp.
extern "C" {

float __falx_rsqrtf(float x) noexcept { return ptx::rsqrt(x); }
double __falx_rsqrt(double x) noexcept { return ptx::rsqrt(x); }

float __falx_native_cos(float x) noexcept { return ptx::cos(x); }
float __falx_native_sin(float x) noexcept { return ptx::sin(x); }
float __falx_native_tan(float x) noexcept { return ptx::div(ptx::sin(x), ptx::cos(x)); }
float __falx_native_exp(float x) noexcept { return ptx::ex2(x * gpu::log2_e); }
float __falx_native_exp2(float x) noexcept { return ptx::ex2(x); }
float __falx_native_exp10(float x) noexcept { return ptx::ex2(x * gpu::log2_10); }
float __falx_native_log(float x) noexcept { return ptx::lg2(x) * (1 / gpu::log2_e); }
float __falx_native_log2(float x) noexcept { return ptx::lg2(x); }
float __falx_native_log10(float x) noexcept { return ptx::lg2(x) * (1 / gpu::log2_10); }
float __falx_native_sqrt(float x) noexcept { return ptx::sqrt(x); }
float __falx_native_divide(float x, float y) noexcept { return ptx::div(x, y); }

}  // extern "C"

}  // namespace falx::devicelib
