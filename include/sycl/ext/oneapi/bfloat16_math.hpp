// sycl_ext_oneapi_bfloat16_math_functions. SYCL's own functions take a bfloat16 as they do a half.
#pragma once

#include <sycl/ext/oneapi/bfloat16.hpp>
#include <sycl/math.hpp>
#include <sycl/relational_functions.hpp>

namespace sycl::ext::oneapi::experimental {

using sycl::ceil;
using sycl::cos;
using sycl::exp;
using sycl::exp10;
using sycl::exp2;
using sycl::fabs;
using sycl::floor;
using sycl::fma;
using sycl::fmax;
using sycl::fmin;
using sycl::isnan;
using sycl::log;
using sycl::log10;
using sycl::log2;
using sycl::rint;
using sycl::rsqrt;
using sycl::sin;
using sycl::sqrt;
using sycl::trunc;

}  // namespace sycl::ext::oneapi::experimental
