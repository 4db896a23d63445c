#pragma once

#include <falx/api.hpp>

#include <iosfwd>
#include <type_traits>

namespace sycl {

/// No device is on HIP, but portable code names it.
enum class backend {
  ext_falx_host,
  opencl,
  ext_oneapi_level_zero,
  ext_oneapi_cuda,
  ext_oneapi_hip
};

/// Writes its name as FALX_BACKEND spells it.
FALX_API std::ostream& operator<<(std::ostream& out, backend kind);

/// Every program is built for all backends.
template <backend Backend>
struct is_backend_active : std::bool_constant<Backend != backend::ext_oneapi_hip> {};

namespace detail {

/// Throws errc::backend_mismatch unless the two are the same. `function` names the caller.
FALX_API void check_backend(backend wanted, backend actual, const char* function);

}  // namespace detail

}  // namespace sycl
