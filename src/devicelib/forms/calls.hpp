#pragma once

namespace falx::devicelib {

/// The calls that a kernel itself would make.
namespace call {
[[gnu::const]] float exp(float x) noexcept asm("falx.math.exp.f32");
[[gnu::const]] double exp(double x) noexcept asm("falx.math.exp.f64");
[[gnu::const]] float expm1(float x) noexcept asm("falx.math.expm1.f32");
[[gnu::const]] double expm1(double x) noexcept asm("falx.math.expm1.f64");
[[gnu::const]] double log(double x) noexcept asm("falx.math.log.f64");
[[gnu::const]] double sin(double x) noexcept asm("falx.math.sin.f64");
[[gnu::const]] float log1p(float x) noexcept asm("falx.math.log1p.f32");
[[gnu::const]] double log1p(double x) noexcept asm("falx.math.log1p.f64");
[[gnu::const]] float fmod(float x, float y) noexcept asm("falx.math.fmod.f32");
[[gnu::const]] double fmod(double x, double y) noexcept asm("falx.math.fmod.f64");
[[gnu::const]] float pow(float x, float y) noexcept asm("falx.math.pow.f32");
[[gnu::const]] double pow(double x, double y) noexcept asm("falx.math.pow.f64");
[[gnu::const]] float lgamma(float x) noexcept asm("falx.math.lgamma.f32");
[[gnu::const]] double lgamma(double x) noexcept asm("falx.math.lgamma.f64");
[[gnu::const]] float tgamma(float x) noexcept asm("falx.math.tgamma.f32");
[[gnu::const]] double tgamma(double x) noexcept asm("falx.math.tgamma.f64");
}  // namespace call

}  // namespace falx::devicelib
