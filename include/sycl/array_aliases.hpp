// float4, muint2, SYCL 1.2.1's cl_float4, and their like.
#pragma once

#include <sycl/marray.hpp>
#include <sycl/vec.hpp>

namespace sycl {

// NOLINTBEGIN(bugprone-macro-parentheses): `array` names a template.
#define FALX_SIZES(name, array, element) \
  using name##2 = array<element, 2>;     \
  using name##3 = array<element, 3>;     \
  using name##4 = array<element, 4>;     \
  using name##8 = array<element, 8>;     \
  using name##16 = array<element, 16>;
// NOLINTEND(bugprone-macro-parentheses)
#define FALX_ALIASES(name, element)   \
  FALX_SIZES(name, vec, element)      \
  FALX_SIZES(cl_##name, vec, element) \
  FALX_SIZES(m##name, marray, element)

FALX_ALIASES(char, std::int8_t)
FALX_ALIASES(uchar, std::uint8_t)
FALX_ALIASES(short, std::int16_t)
FALX_ALIASES(ushort, std::uint16_t)
FALX_ALIASES(int, std::int32_t)
FALX_ALIASES(uint, std::uint32_t)
FALX_ALIASES(long, std::int64_t)
FALX_ALIASES(ulong, std::uint64_t)
FALX_ALIASES(half, half)
FALX_ALIASES(float, float)
FALX_ALIASES(double, double)
FALX_SIZES(mbool, marray, bool)
#undef FALX_ALIASES
#undef FALX_SIZES

}  // namespace sycl
