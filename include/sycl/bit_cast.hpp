#pragma once

#include <sycl/detail/traits.hpp>

namespace sycl {

/// The empty pack makes it yield to any other bit_cast, where a half brings it into a call.
template <typename To, typename From, typename... None,
          detail::When<sizeof(To) == sizeof(From) && std::is_trivially_copyable_v<To> &&
                       std::is_trivially_copyable_v<From> && sizeof...(None) == 0> = 0>
constexpr To bit_cast(const From& from, None...) noexcept {
  return __builtin_bit_cast(To, from);
}

}  // namespace sycl
