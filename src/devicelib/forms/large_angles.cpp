// sin, cos and tan of arguments that are too large for the fast forms, on a GPU.

#include "devicelib/forms/angle.hpp"

namespace falx::devicelib {
namespace general {
namespace {

using Word = std::uint64_t;
__extension__ using DoubleWord = unsigned __int128;

/// 2 / pi, with the point after the first word.
constexpr Word two_over_pi[] = {
    0x0000000000000000, 0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041,
    0xfe5163abdebbc561, 0xb7246e3a424dd2e0, 0x06492eea09d1921c, 0xfe1deb1cb129a73e,
    0xe88235f52ebb4484, 0xe99c7026b45f7e41, 0x3991d639835339f4, 0x9c845f8bbdf9283b,
    0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d,
    0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab};

DoubleWord word_from_bit(unsigned first) {
  const DoubleWord pair = DoubleWord{two_over_pi[first / 64]} << 64 | two_over_pi[first / 64 + 1];
  return pair << (first % 64) >> 64;
}

/// Payne and Hanek's reduction: the bits of 2 / pi that give whole turns are skipped.
[[gnu::always_inline]] inline Angle<double> reduce(double x) {
  if (fabs(x) == infinity<double>) return {Word{0}, not_a_number<double>};
  constexpr Word leading_one = Word{1} << fraction_bits<double>;
  const Word bits = to_bits(fabs(x));
  const Word digits = (bits & (leading_one - 1)) | leading_one;
  const unsigned first = (bits >> fraction_bits<double>)+62 - bias<double> - fraction_bits<double>;

  // In right angles, with two bits before the point.
  const DoubleWord angle = (digits * word_from_bit(first) << 64) +
                           digits * word_from_bit(first + 64) +
                           (digits * word_from_bit(first + 128) >> 64);
  const bool rounds_up = (angle >> 125 & 1) != 0;
  const DoubleWord fraction = rounds_up ? -(angle << 2) : angle << 2;
  const double high = static_cast<double>(static_cast<Word>(fraction >> 76)) * 0x1p-52;
  const double low = static_cast<double>(static_cast<Word>(fraction >> 12)) * 0x1p-116;
  const double rest = fma(high, right_angle<double>[0],
                          fma(low, right_angle<double>[0], high * right_angle<double>[1]));
  return {static_cast<Word>(angle >> 126) + rounds_up, rounds_up ? -rest : rest};
}

template <typename T>
T sin(T x) {
  return flip_sign(static_cast<T>(reduce(x).sin()), to_bits(x));
}

template <typename T>
T cos(T x) {
  return static_cast<T>(reduce(x).cos());
}

template <typename T>
T tan(T x) {
  const Angle<double> angle = reduce(x);
  return flip_sign(static_cast<T>(angle.sin() / angle.cos()), to_bits(x));
}

}  // namespace
}  // namespace general

FALX_EXPORT_RARE(general, sin, (T x), x)
FALX_EXPORT_RARE(general, cos, (T x), x)
FALX_EXPORT_RARE(general, tan, (T x), x)

}  // namespace falx::devicelib
