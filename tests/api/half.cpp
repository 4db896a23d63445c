#include "support/kernel_checks.hpp"

using namespace falx::test;
using sycl::half;

namespace {

constexpr std::uint16_t infinity_bits = 0x7c00;

/// The definition of the format. Infinity counts as the power of two after the largest value.
float value_of(int bits) {
  const int exponent = bits >> 10, fraction = bits & 0x3ff;
  return exponent == 0 ? std::ldexp(float(fraction), -24)
                       : std::ldexp(float(1024 + fraction), exponent - 25);
}

std::uint16_t bits_of(half value) { return sycl::bit_cast<std::uint16_t>(value); }

}  // namespace

static_assert(std::is_same_v<decltype(half() + 1), half>);
static_assert(std::is_same_v<decltype(half() + 1.0F), float>);
static_assert(std::numeric_limits<half>::max() == 65504 && std::numeric_limits<half>::is_signed);

TEST_CASE("every half converts exactly, and ties round to even", "[half]") {
  struct Row {
    float value, below_tie, tie, above_tie, widened;
    std::uint16_t rounded[4];
  };
  sycl::queue queue;
  auto rows = shared_vector<Row>(queue, infinity_bits);
  for (int bits = 0; bits < infinity_bits; ++bits) {
    const float tie = (value_of(bits) + value_of(bits + 1)) / 2;
    rows[bits] = {
        value_of(bits), std::nextafter(tie, 0.0F), tie, std::nextafter(tie, INFINITY), 0, {}};
  }

  queue
      .parallel_for(sycl::range(rows.size()),
                    [all = rows.data()](std::size_t bits) {
                      Row& row = all[bits];
                      row.widened = sycl::bit_cast<half>(static_cast<std::uint16_t>(bits | 0x8000));
                      row.rounded[0] = bits_of(-row.value);
                      row.rounded[1] = bits_of(row.below_tie);
                      row.rounded[2] = bits_of(row.tie);
                      row.rounded[3] = bits_of(row.above_tie);
                    })
      .wait_and_throw();

  for (int bits = 0; bits < infinity_bits; ++bits) {
    const Row& row = rows[bits];
    const bool right = row.widened == -row.value && row.rounded[0] == (bits | 0x8000) &&
                       row.rounded[1] == bits && row.rounded[2] == bits + bits % 2 &&
                       row.rounded[3] == bits + 1;
    if (!right) FAIL("the half with bits " << bits << " converts wrongly");
  }
  CHECK(rows.back().rounded[2] == infinity_bits);
}

TEST_CASE("half computes in float and rounds each result", "[half]") {
  check_on_host_and_device([](Checks& check, int one) {
    half h = 2048 * one;
    check(h + 1 == 2048 && h + 1.0F == 2049 && -h < 0);
    h /= 4;
    check(h++ == 512);
    check(--h == 512);
    check(sycl::isinf(h * h) && sycl::isnan(h * h - h * h));
    check(sycl::sqrt(half(2 * one)) == half(1.4142135F) && sycl::fma(h, h, -h * 64) > 65504);
    check(sycl::nextafter(half(one), half(2)) == 1 + 0x1p-10F);
    check(!sycl::isnormal(half(0x1p-15F * one)) && sycl::isnormal(half(0x1p-14F * one)));
    half whole;
    check(sycl::fract(half(-0x1p-20F * one), &whole) == 1 - 0x1p-11F && whole == -1);
  });
}

TEST_CASE("a double rounds to half once", "[half]") {
  CHECK(half(1 + 0x1p-11 + 0x1p-40) == 1 + 0x1p-10F);
  CHECK(half(-1 - 0x3p-11 + 0x1p-40) == -1 - 0x1p-10F);
  CHECK(bits_of(1e300) == infinity_bits);
  CHECK(bits_of(-1e-300) == 0x8000);

  std::stringstream text;
  half read;
  text << half(0.25F);
  text >> read;
  CHECK(read == 0.25F);
}

TEST_CASE("A half does not make an unqualified bit_cast ambiguous") {
  using std::bit_cast;
  STATIC_REQUIRE(bit_cast<std::uint16_t>(sycl::half(1)) == 0x3c00);
}
