// Small tools that the kernel-side headers share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace sycl::detail {

template <bool Condition>
using When = std::enable_if_t<Condition, int>;

/// The target of a conversion operator that exists only under a condition. A template would not
/// do: it could not be followed by a standard conversion, as in `int i = id`.
struct NoConversion {};
template <bool Condition, typename T>
using ConversionIf = std::conditional_t<Condition, T, NoConversion>;

template <std::size_t Bytes>
using UnsignedOfSize = std::conditional_t<
    Bytes == 1, std::uint8_t,
    std::conditional_t<Bytes == 2, std::uint16_t,
                       std::conditional_t<Bytes == 4, std::uint32_t, std::uint64_t>>>;

/// The unsigned integer that holds the bits of a scalar.
template <typename T>
using BitsOf = UnsignedOfSize<sizeof(T)>;

/// The first argument of a constructor that SYCL keeps from users.
struct Internal {
  explicit Internal() = default;
};

}  // namespace sycl::detail
