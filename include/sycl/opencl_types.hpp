// The scalar types of OpenCL C, for data that is shared with its kernels.
#pragma once

#include <sycl/half.hpp>

namespace sycl::opencl {

using cl_bool = bool;
using cl_char = std::int8_t;
using cl_uchar = std::uint8_t;
using cl_short = std::int16_t;
using cl_ushort = std::uint16_t;
using cl_int = std::int32_t;
using cl_uint = std::uint32_t;
using cl_long = std::int64_t;
using cl_ulong = std::uint64_t;
using cl_half = half;
using cl_float = float;
using cl_double = double;

}  // namespace sycl::opencl

/// As in <CL/cl.h>. The conformance suite expects it from <sycl/sycl.hpp>.
using cl_bool = std::uint32_t;
