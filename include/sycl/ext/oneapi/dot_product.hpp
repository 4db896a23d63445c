// sycl_ext_oneapi_dot_accumulate.
#pragma once

#include <sycl/vec.hpp>

namespace sycl::ext::oneapi {

template <typename A, typename B, detail::When<sizeof(A) == 1 && sizeof(B) == 1> = 0>
std::int32_t dot_acc(vec<A, 4> a, vec<B, 4> b, std::int32_t c) {
  const int sum = a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
  return static_cast<std::int32_t>(static_cast<std::uint32_t>(c) + static_cast<std::uint32_t>(sum));
}

/// A word stands for four bytes of its own signedness.
template <typename A, typename B,
          detail::When<std::is_integral_v<A> && std::is_integral_v<B> && sizeof(A) == 4 &&
                       sizeof(B) == 4> = 0>
std::int32_t dot_acc(A a, B b, std::int32_t c) {
  const auto bytes_of = [](auto word) {
    using Byte = std::conditional_t<std::is_signed_v<decltype(word)>, std::int8_t, std::uint8_t>;
    return detail::generate<vec<Byte, 4>>([&](std::size_t index) { return word >> 8 * index; });
  };
  return oneapi::dot_acc(bytes_of(a), bytes_of(b), c);
}

}  // namespace sycl::ext::oneapi
