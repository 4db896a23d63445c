// sycl_ext_oneapi_bfloat16. Like half, it is kept as bits and computed in float.
#pragma once

#include <sycl/half.hpp>

namespace sycl::ext::oneapi {

/// Comparisons are those of the float that it converts to.
class bfloat16 {
  template <typename A, typename B>
  using WhenMixed = detail::When<(std::is_same_v<A, bfloat16> && detail::is_number<B>) ||
                                 (std::is_same_v<B, bfloat16> && detail::is_number<A>)>;

public:
  bfloat16() = default;
  constexpr bfloat16(float value) noexcept : bits_(rounded(value)) {}
  template <typename T, detail::When<std::is_arithmetic_v<T> || std::is_same_v<T, half>> = 0>
  constexpr bfloat16(T value) noexcept : bfloat16(detail::narrow_without_ties(value)) {}
  constexpr bfloat16(detail::Internal, std::uint16_t bits) noexcept : bits_(bits) {}

  constexpr operator float() const noexcept { return wide(); }

// NOLINTBEGIN(bugprone-macro-parentheses): `op` is an operator.
#define FALX_ARITHMETIC(op)                                                \
  template <typename A, typename B, WhenMixed<A, B> = 0>                   \
  friend constexpr bfloat16 operator op(const A& a, const B& b) noexcept { \
    return static_cast<float>(a) op static_cast<float>(b);                 \
  }                                                                        \
  constexpr bfloat16& operator op## = (bfloat16 other) noexcept {          \
    return *this = bfloat16(wide() op other.wide());                       \
  }
  // NOLINTEND(bugprone-macro-parentheses)

  FALX_ARITHMETIC(+)
  FALX_ARITHMETIC(-)
  FALX_ARITHMETIC(*)
  FALX_ARITHMETIC(/)
#undef FALX_ARITHMETIC

  constexpr bfloat16 operator+() const noexcept { return *this; }
  constexpr bfloat16 operator-() const noexcept {
    return {detail::Internal{}, static_cast<std::uint16_t>(bits_ ^ 0x8000)};
  }
  constexpr bfloat16& operator++() noexcept { return *this = bfloat16(wide() + 1); }
  constexpr bfloat16& operator--() noexcept { return *this = bfloat16(wide() - 1); }
  constexpr bfloat16 operator++(int) noexcept {
    const bfloat16 old = *this;
    operator++();
    return old;
  }
  constexpr bfloat16 operator--(int) noexcept {
    const bfloat16 old = *this;
    operator--();
    return old;
  }

private:
  /// To nearest even.
  static constexpr std::uint16_t rounded(float value) noexcept {
    const auto bits = sycl::bit_cast<std::uint32_t>(value);
    const bool is_nan = (bits & 0x7fff'ffff) > 0x7f80'0000;
    return static_cast<std::uint16_t>(
        (is_nan ? bits | 0x40'0000 : bits + 0x7fff + (bits >> 16 & 1)) >> 16);
  }
  constexpr float wide() const noexcept {
    return sycl::bit_cast<float>(std::uint32_t{bits_} << 16);
  }

  std::uint16_t bits_;
};

}  // namespace sycl::ext::oneapi

/// What is not listed is as for float.
template <>
struct std::numeric_limits<sycl::ext::oneapi::bfloat16> : std::numeric_limits<float> {
private:
  using T = sycl::ext::oneapi::bfloat16;

public:
  static constexpr bool is_iec559 = false;
  static constexpr int digits = 8;
  static constexpr int digits10 = 2;
  static constexpr int max_digits10 = 4;

  static constexpr T min() noexcept { return 0x1p-126F; }
  static constexpr T max() noexcept { return 0x1.fep127F; }
  static constexpr T lowest() noexcept { return -max(); }
  static constexpr T epsilon() noexcept { return 0x1p-7F; }
  static constexpr T round_error() noexcept { return 0.5F; }
  static constexpr T denorm_min() noexcept { return {sycl::detail::Internal{}, 1}; }
  static constexpr T infinity() noexcept { return {sycl::detail::Internal{}, 0x7f80}; }
  static constexpr T quiet_NaN() noexcept { return {sycl::detail::Internal{}, 0x7fc0}; }
  static constexpr T signaling_NaN() noexcept { return {sycl::detail::Internal{}, 0x7fa0}; }
};
