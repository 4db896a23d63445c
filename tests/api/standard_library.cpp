// The device library's versions of C functions, checked against the host's C library.

#include "support/runtime.hpp"

#include <array>
#include <cmath>
#include <complex>
#include <cstdlib>
#include <cstring>
#include <limits>
#include <random>
#include <vector>

namespace {

using Complex = std::complex<float>;
constexpr float infinity = std::numeric_limits<float>::infinity();

/// Calls `function` on each pair of inputs, on the device and on the host, and compares each of
/// the results in the array that it returns.
template <typename Input, typename Function, typename Same>
void compare_on_pairs(const std::vector<Input>& inputs, Function function, Same same) {
  using Results = decltype(function(inputs[0], inputs[0]));
  const std::size_t count = inputs.size();
  sycl::queue queue;
  const auto in = falx::test::shared_array<Input>(queue, count);
  const auto out = falx::test::shared_array<Results>(queue, count * count);
  std::copy(inputs.begin(), inputs.end(), in.get());
  queue.parallel_for(count * count, [function, count, from = in.get(), to = out.get()](auto i) {
    to[i] = function(from[i / count], from[i % count]);
  });
  queue.wait_and_throw();

  for (std::size_t i = 0; i < count * count; ++i) {
    const Results expected = function(in[i / count], in[i % count]);
    for (std::size_t result = 0; result < expected.size(); ++result) {
      if (same(out[i][result], expected[result])) continue;
      CAPTURE(in[i / count], in[i % count], result);
      FAIL("got " << out[i][result] << ", expected " << expected[result]);
    }
  }
  SUCCEED();
}

bool identical(float a, float b) {
  return std::isnan(a) ? std::isnan(b) : a == b && std::signbit(a) == std::signbit(b);
}

}  // namespace

TEST_CASE("the exact functions of <cmath> give the host's bits", "[standard_library]") {
  const std::vector<float> inputs{0,     -0.0F,  1,      -2.5F,    7,         0.3F,         1e-40F,
                                  3e38F, 12345., -1e-3F, infinity, -infinity, std::nanf("")};
  const auto functions = [](float x, float y) {
    int exponent = 0;
    int quotient = 0;
    float whole = 0;
    const float mantissa = std::frexp(x, &exponent);
    const float fraction = std::modf(x, &whole);
    const float rest = std::remquo(x, y, &quotient);
    return std::array{mantissa,
                      std::isfinite(x) ? static_cast<float>(exponent) : 0,
                      fraction,
                      whole,
                      rest,
                      std::isnan(rest) ? 0 : static_cast<float>(quotient % 8),
                      std::nextafter(x, y),
                      std::fdim(x, y),
                      std::logb(x),
                      static_cast<float>(std::ilogb(x)),
                      std::scalbln(x, 3L),
                      std::nearbyint(x)};
  };
  compare_on_pairs(inputs, functions, identical);
}

TEST_CASE("std::complex agrees with the host", "[standard_library]") {
  std::mt19937 random{1};  // NOLINT(bugprone-random-generator-seed): failures must repeat.
  std::uniform_real_distribution<float> part{-2, 2};
  // Both sides of the branch cuts, and a number small enough to cancel.
  std::vector<Complex> inputs{{-3, 0}, {-3, -0.0F}, {3, 0}, {0, 2}, {-0.0F, 2}, {1e-6F, 1e-6F}};
  for (int i = 0; i < 12; ++i) inputs.push_back({part(random), part(random)});

  const auto functions = [](Complex z, Complex w) {
    return std::array{z * w,        z / w,         Complex{std::abs(z), std::arg(z)},
                      std::exp(z),  std::log(z),   std::pow(z, w),
                      std::sqrt(z), std::sin(z),   std::cos(z),
                      std::tan(z),  std::sinh(z),  std::cosh(z),
                      std::tanh(z), std::asin(z),  std::acos(z),
                      std::atan(z), std::asinh(z), std::acosh(z),
                      std::atanh(z)};
  };
  compare_on_pairs(inputs, functions, [](Complex got, Complex expected) {
    return std::abs(got - expected) <= 2e-5F * std::abs(expected);
  });
}

TEST_CASE("complex products and quotients keep their infinities", "[standard_library]") {
  const std::vector<Complex> inputs{{0, 0}, {1, 0}, {-1, 2}, {infinity, infinity}, {0, infinity}};
  const auto functions = [](Complex z, Complex w) { return std::array{z * w, z / w}; };
  compare_on_pairs(inputs, functions, [](Complex got, Complex expected) {
    return std::fpclassify(std::abs(got)) == std::fpclassify(std::abs(expected));
  });
}

TEST_CASE("the functions of <cstring> agree with the host", "[standard_library]") {
  using Text = std::array<char, 8>;
  const std::vector<Text> inputs{{""}, {"a"}, {"abc"}, {"abd"}, {"ab\xe9"}, {"banana"}};
  const auto functions = [](const Text& left, const Text& right) {
    const auto sign = [](int order) { return (order > 0) - (order < 0); };
    const char* found = std::strchr(left.data(), right[0]);
    const std::size_t length = std::strlen(right.data());
    return std::array{static_cast<int>(length),
                      sign(std::strcmp(left.data(), right.data())),
                      sign(std::strncmp(left.data(), right.data(), 2)),
                      sign(std::memcmp(left.data(), right.data(), length)),
                      found ? static_cast<int>(found - left.data()) : -1,
                      std::div(static_cast<int>(length), 4).rem};
  };
  compare_on_pairs(inputs, functions, std::equal_to<>{});
}
