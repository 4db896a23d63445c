// The math functions of SYCL that C lacks. src/devicelib/math.cpp defines them, for kernels and for
// the host alike.
#pragma once

#include <falx/api.hpp>

extern "C" {

FALX_API float __falx_acospif(float x) noexcept;
FALX_API double __falx_acospi(double x) noexcept;
FALX_API float __falx_asinpif(float x) noexcept;
FALX_API double __falx_asinpi(double x) noexcept;
FALX_API float __falx_atanpif(float x) noexcept;
FALX_API double __falx_atanpi(double x) noexcept;
FALX_API float __falx_cospif(float x) noexcept;
FALX_API double __falx_cospi(double x) noexcept;
FALX_API float __falx_sinpif(float x) noexcept;
FALX_API double __falx_sinpi(double x) noexcept;
FALX_API float __falx_tanpif(float x) noexcept;
FALX_API double __falx_tanpi(double x) noexcept;
FALX_API float __falx_atan2pif(float y, float x) noexcept;
FALX_API double __falx_atan2pi(double y, double x) noexcept;
FALX_API float __falx_powrf(float x, float y) noexcept;
FALX_API double __falx_powr(double x, double y) noexcept;
FALX_API float __falx_pownf(float x, int n) noexcept;
FALX_API double __falx_pown(double x, int n) noexcept;
FALX_API float __falx_rootnf(float x, int n) noexcept;
FALX_API double __falx_rootn(double x, int n) noexcept;
FALX_API float __falx_rsqrtf(float x) noexcept;
FALX_API double __falx_rsqrt(double x) noexcept;

// sycl::native. A GPU may approximate these.
FALX_API float __falx_native_cos(float x) noexcept;
FALX_API float __falx_native_sin(float x) noexcept;
FALX_API float __falx_native_tan(float x) noexcept;
FALX_API float __falx_native_exp(float x) noexcept;
FALX_API float __falx_native_exp2(float x) noexcept;
FALX_API float __falx_native_exp10(float x) noexcept;
FALX_API float __falx_native_log(float x) noexcept;
FALX_API float __falx_native_log2(float x) noexcept;
FALX_API float __falx_native_log10(float x) noexcept;
FALX_API float __falx_native_sqrt(float x) noexcept;
FALX_API float __falx_native_divide(float x, float y) noexcept;

/// What remquo stores: the low seven bits of the rounded quotient, with its sign.
FALX_API int __falx_quotientf(float x, float y) noexcept;
FALX_API int __falx_quotient(double x, double y) noexcept;

}  // extern "C"
