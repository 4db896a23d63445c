// The function objects from before SYCL 2020 adopted them.
#pragma once

#include <sycl/functional.hpp>

namespace sycl::ext::oneapi {

using sycl::bit_and;
using sycl::bit_or;
using sycl::bit_xor;
using sycl::maximum;
using sycl::minimum;
using sycl::multiplies;
using sycl::plus;

}  // namespace sycl::ext::oneapi
