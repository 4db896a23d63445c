// half is kept as bits and computed in float, so it works on devices without fp16.
#pragma once

#include <sycl/bit_cast.hpp>

#include <iosfwd>
#include <limits>

namespace sycl {

class half;

namespace ext::oneapi {
class bfloat16;
}

namespace detail {

template <typename T>
inline constexpr bool is_bfloat16 = std::is_same_v<T, ext::oneapi::bfloat16>;
template <typename T>
inline constexpr bool is_short_float = std::is_same_v<T, half> || is_bfloat16<T>;
template <typename T>
inline constexpr bool is_floating = std::is_floating_point_v<T> || is_short_float<T>;
template <typename T>
inline constexpr bool is_number = std::is_arithmetic_v<T> || is_short_float<T>;

/// The type in which arithmetic on a T is carried out.
template <typename T>
using Computed = std::conditional_t<is_short_float<T>, float, T>;

/// The difference between the exponent biases of float and half, as the bits of a float.
inline constexpr std::uint32_t half_rebias = (127 - 15) << 23;

constexpr float half_bits_to_float(std::uint32_t bits) {
  const std::uint32_t exponent = bits & 0x7c00;
  const std::uint32_t normal = ((bits & 0x7fff) << 13) + half_rebias;
  const auto subnormal =
      sycl::bit_cast<std::uint32_t>(static_cast<float>(static_cast<int>(bits & 0x3ff)) * 0x1p-24F);
  const std::uint32_t finite = exponent == 0 ? subnormal : normal;
  const std::uint32_t magnitude = exponent == 0x7c00 ? normal + half_rebias : finite;
  return sycl::bit_cast<float>(magnitude | (bits & 0x8000) << 16);
}

/// Rounds to nearest even.
constexpr std::uint16_t float_to_half_bits(float value) {
  const auto bits = sycl::bit_cast<std::uint32_t>(value);
  const std::uint32_t magnitude = bits & 0x7fff'ffff;
  const bool is_subnormal = magnitude < sycl::bit_cast<std::uint32_t>(0x1p-14F);
  // Beside 0.5, a float's last bit is worth that of a subnormal half: the addition rounds.
  const float aligned = sycl::bit_cast<float>(is_subnormal ? magnitude : 0) + 0.5F;
  const std::uint32_t subnormal = sycl::bit_cast<std::uint32_t>(aligned) & 0x7ff;
  const std::uint32_t normal = (magnitude - half_rebias + 0xfff + (magnitude >> 13 & 1)) >> 13;
  const std::uint32_t finite = is_subnormal ? subnormal : normal;
  const std::uint32_t not_finite = magnitude > 0x7f80'0000 ? 0x7e00 : 0x7c00;
  const bool overflows = magnitude >= sycl::bit_cast<std::uint32_t>(0x1p16F);
  return static_cast<std::uint16_t>((overflows ? not_finite : finite) | (bits >> 16 & 0x8000));
}

/// A float that rounds to the same half or bfloat16 as `value`. An inexact result is made odd, so
/// that it cannot pass for a tie.
template <typename T>
constexpr float narrow_without_ties(T value) {
  const auto nearest = static_cast<float>(value);
  if constexpr (std::is_floating_point_v<T> && sizeof(T) > sizeof(float)) {
    const bool inexact = nearest < value || nearest > value;
    const bool rounded_away = inexact && (nearest > value) == (value > 0);
    return sycl::bit_cast<float>((sycl::bit_cast<std::uint32_t>(nearest) - rounded_away) | inexact);
  }
  return nearest;
}

}  // namespace detail

/// Comparisons are those of the float that it converts to.
class half {
  /// With a float or a double the result is of that type; otherwise it is a half.
  template <typename A, typename B,
            typename Other = std::conditional_t<std::is_same_v<A, half>, B, A>>
  using Result = std::enable_if_t<detail::is_number<A> && detail::is_number<B> &&
                                      !detail::is_bfloat16<A> && !detail::is_bfloat16<B>,
                                  std::conditional_t<std::is_floating_point_v<Other>, Other, half>>;

public:
  half() = default;
  constexpr half(float value) noexcept : bits_(detail::float_to_half_bits(value)) {}
  template <typename T, detail::When<std::is_arithmetic_v<T> || detail::is_bfloat16<T>> = 0>
  constexpr half(T value) noexcept : half(detail::narrow_without_ties(value)) {}
  constexpr half(detail::Internal, std::uint16_t bits) noexcept : bits_(bits) {}

  constexpr operator float() const noexcept { return wide(); }

// NOLINTBEGIN(bugprone-macro-parentheses): `op` is an operator.
#define FALX_ARITHMETIC(op)                                                    \
  template <typename A, typename B>                                            \
  friend constexpr Result<A, B> operator op(const A& a, const B& b) noexcept { \
    using Wide = detail::Computed<Result<A, B>>;                               \
    return static_cast<Wide>(a) op static_cast<Wide>(b);                       \
  }                                                                            \
  constexpr half& operator op## = (half other) noexcept {                      \
    return *this = half(wide() op other.wide());                               \
  }
  // NOLINTEND(bugprone-macro-parentheses)

  FALX_ARITHMETIC(+)
  FALX_ARITHMETIC(-)
  FALX_ARITHMETIC(*)
  FALX_ARITHMETIC(/)
#undef FALX_ARITHMETIC

  constexpr half operator+() const noexcept { return *this; }
  constexpr half operator-() const noexcept {
    return {detail::Internal{}, static_cast<std::uint16_t>(bits_ ^ 0x8000)};
  }
  constexpr half& operator++() noexcept { return *this = half(wide() + 1); }
  constexpr half& operator--() noexcept { return *this = half(wide() - 1); }
  constexpr half operator++(int) noexcept {
    const half old = *this;
    operator++();
    return old;
  }
  constexpr half operator--(int) noexcept {
    const half old = *this;
    operator--();
    return old;
  }

  template <typename Char, typename Traits>
  friend std::basic_istream<Char, Traits>& operator>>(std::basic_istream<Char, Traits>& in,
                                                      half& value) {
    float wide = 0;
    in >> wide;
    value = wide;
    return in;
  }

private:
  /// An operator on a half itself makes the compiler weigh hundreds of built-in ones.
  constexpr float wide() const noexcept { return detail::half_bits_to_float(bits_); }

  std::uint16_t bits_;
};

}  // namespace sycl

/// What is not listed is as for float.
template <>
struct std::numeric_limits<sycl::half> : std::numeric_limits<float> {
  static constexpr int digits = 11;
  static constexpr int digits10 = 3;
  static constexpr int max_digits10 = 5;
  static constexpr int min_exponent = -13;
  static constexpr int min_exponent10 = -4;
  static constexpr int max_exponent = 16;
  static constexpr int max_exponent10 = 4;

  static constexpr sycl::half min() noexcept { return 0x1p-14F; }
  static constexpr sycl::half max() noexcept { return 65504.0F; }
  static constexpr sycl::half lowest() noexcept { return -65504.0F; }
  static constexpr sycl::half epsilon() noexcept { return 0x1p-10F; }
  static constexpr sycl::half round_error() noexcept { return 0.5F; }
  static constexpr sycl::half denorm_min() noexcept { return 0x1p-24F; }
  static constexpr sycl::half infinity() noexcept { return {sycl::detail::Internal{}, 0x7c00}; }
  static constexpr sycl::half quiet_NaN() noexcept { return {sycl::detail::Internal{}, 0x7e00}; }
  static constexpr sycl::half signaling_NaN() noexcept {
    return {sycl::detail::Internal{}, 0x7d00};
  }
};
