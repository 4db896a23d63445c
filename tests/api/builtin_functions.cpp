#include "support/kernel_checks.hpp"

#include <bit>
#include <random>

using namespace falx::test;
using sycl::float2, sycl::float3, sycl::float4, sycl::int2;

namespace {

bool is_near(float value, float expected) {
  return sycl::fabs(value - expected) <= 1e-6F * sycl::fabs(expected);
}

namespace beside_cmath {
using namespace sycl;
static_assert(std::is_same_v<decltype(sqrt(2.0F)), float> &&
              std::is_same_v<decltype(sqrt(2)), double>);
static_assert(std::is_same_v<decltype(pow(2.0F, 2.0)), double> &&
              std::is_same_v<decltype(abs(-1)), int>);
}  // namespace beside_cmath

namespace beside_std {
using namespace std;
using namespace sycl;
static_assert(std::is_same_v<decltype(sqrt(2.0F) + fmax(1.0F, 2.0F) + ldexp(1.0F, 2)), float>);
static_assert(std::is_same_v<decltype(pow(2.0F, 2) + sqrt(2) + ldexp(1, 2) + isnan(1.0)), double>);
static_assert(
    std::is_same_v<decltype(frexp(1.0, declval<int*>()) + frexp(1, declval<int*>())), double>);
static_assert(min(1, 2) + max(1, 2) + clamp(5, 1, 2) == 5);
}  // namespace beside_std

static_assert(std::is_same_v<decltype(sycl::pow(2.0F, 2)), float>);
static_assert(std::is_same_v<decltype(sycl::min(short{1}, short{2})), short>);

}  // namespace

TEST_CASE("math functions with two results, or exact ones", "[math][smoke]") {
  check_on_host_and_device([](Checks& check, int one) {
    const auto unit = static_cast<float>(one);
    float second = 0;
    int exponent = 0;
    check(is_near(sycl::sincos(unit, &second), 0.84147098F) && is_near(second, 0.54030231F));
    check(sycl::modf(-2.25F * unit, &second) == -0.25F && second == -2);
    check(sycl::modf(INFINITY * unit, &second) == 0 && second == INFINITY);
    check(sycl::fract(-2.25F * unit, sycl::private_ptr<float>(&second)) == 0.75F && second == -3);
    check(sycl::fract(-1e-20F * unit, &second) == 0x1.fffffep-1F);
    check(sycl::frexp(0x3p-149F * unit, &exponent) == 0.75F && exponent == -147);
    check(sycl::remquo(-207 * unit, 2.0F, &exponent) == 1 && exponent == -104);
    check(is_near(sycl::lgamma_r(-0.5F * unit, &exponent), 1.2655121F) && exponent == -1);
    check(sycl::lgamma_r(-1.5F * unit, &exponent) > 0 && exponent == 1);
    check(sycl::ilogb(10 * unit) == 3 && sycl::nextafter(0 * unit, -1.0F) == -0x1p-149F);
    check(sycl::maxmag(-3 * unit, 2.0F) == -3 && sycl::minmag(-2 * unit, 2.0F) == -2);
    check(sycl::fmax(NAN * unit, 2.0F) == 2 && sycl::fmin(unit, NAN) == 1);
    check(sycl::fma(unit + 0x1p-20F, unit - 0x1p-20F, -1.0F) == -0x1p-40F);
    check(sycl::isnan(sycl::nan(7U * one)) && sycl::mad(unit, 2.0F, 3.0F) == 5);
    check(sycl::native::divide(unit, 4.0F) == 0.25F &&
          sycl::half_precision::recip(2 * unit) == 0.5F);

    int2 exponents;
    check(holds(sycl::frexp(float2(8 * unit, 0), &exponents), 0.5F, 0) && holds(exponents, 4, 0));
    check(holds(sycl::ldexp(float2(unit, 3), int2(1, -1)), 2, 1.5F));
    check(holds(sycl::fmin(float2(unit, 3).swizzle<1, 0>(), 2.0F), 2, 1));
  });
}

TEST_CASE("common, geometric and relational functions", "[math]") {
  check_on_host_and_device([](Checks& check, int one) {
    const float4 v = float4(-2, 0, 0.5F, 4) * one;
    check(holds(sycl::clamp(v, 0.0F, 1.0F), 0, 0, 0.5F, 1) && sycl::clamp(7 * one, 1, 5) == 5);
    check(holds(sycl::sign(v), -1, 0, 1, 1) && holds(sycl::step(0.5F, v), 0, 0, 1, 1));
    check(holds(sycl::mix(v, float4(2), 0.5F), 0, 1, 1.25F, 3));
    check(holds(sycl::smoothstep(0.0F, 1.0F, v), 0, 0, 0.5F, 1));
    const sycl::half x = 0.4567871F * static_cast<float>(one);
    check(sycl::smoothstep(sycl::half(0.39916992F), sycl::half(0.7128906F), x) == 0.0888671875F);
    check(is_near(sycl::degrees(v.w()), 229.18312F) && is_near(sycl::radians(v.w()), 0.06981317F));
    check(holds(sycl::abs(int2(-one, 2)), 1, 2) && sycl::abs(v.x()) == 2);

    const float3 p(2 * one, 3, 6);
    check(sycl::dot(p, p) == 49 && is_near(sycl::length(p), 7) && is_near(sycl::fast_length(p), 7));
    check(is_near(sycl::length(p * 1e30F), 7e30F) && is_near(sycl::length(p * 1e-30F), 7e-30F));
    check(is_near(sycl::distance(p, -p), 14) && is_near(sycl::fast_distance(p, p * 2), 7));
    check(holds(sycl::cross(p, float3(1, 0, 0)), 0, 6, -3) && holds(sycl::cross(v, v), 0, 0, 0, 0));
    check(is_near(sycl::normalize(p * 1e30F).z(), 6.0F / 7) &&
          is_near(sycl::fast_normalize(p).x(), 2.0F / 7));
    check(holds(sycl::normalize(p * 0), 0, 0, 0) &&
          holds(sycl::normalize(float2(-INFINITY, one)), -1, 0));

    const float4 odd = float4(NAN, INFINITY, -0.0F, 1) * one;
    check(holds(sycl::isnan(odd), -1, 0, 0, 0) && holds(sycl::isfinite(odd), 0, 0, -1, -1));
    check(holds(sycl::isnormal(odd), 0, 0, 0, -1) && holds(sycl::signbit(odd.hi()), -1, 0));
    check(holds(sycl::isgreater(odd, v), 0, -1, 0, 0) &&
          holds(sycl::isordered(odd, v), 0, -1, -1, -1));
    check(holds(sycl::islessgreater(odd, odd), 0, 0, 0, 0) && sycl::isnotequal(odd.x(), odd.x()));
    check(holds(sycl::isless(sycl::mfloat2(one, 3), sycl::mfloat2(2)), true, false));
    check(sycl::any(v < 0) == 1 && sycl::all(v < 0) == 0 && sycl::any(int2(one, 2)) == 0);
    check(holds(sycl::select(v, float4(9), v > 0), -2, 0, 9, 9) &&
          sycl::select(3, 4, one == 1) == 4);
    check(sycl::bitselect(v.w(), v.x(), -0.0F) == -4);
  });
}

TEMPLATE_TEST_CASE("integer functions agree with wide arithmetic", "[integer]", std::int8_t,
                   std::uint16_t, std::int32_t, std::int64_t, std::uint64_t) {
  using T = TestType;
  using Bits = std::make_unsigned_t<T>;
  using Limits = std::numeric_limits<T>;
  using Wide = std::conditional_t<std::is_signed_v<T>, __int128, unsigned __int128>;
  struct Row {
    T a, b, c;
    std::array<T, 12> results;
  };

  sycl::queue queue;
  auto rows = shared_vector<Row>(queue, 1000);
  std::mt19937_64 random(1);  // NOLINT(bugprone-random-generator-seed): failures must repeat.
  const auto draw = [&] {
    const std::array<T, 7> choices{
        0, 1, T(-1), Limits::min(), Limits::max(), T(random()), T(T(random()) >> sizeof(T) * 4)};
    return choices[random() % choices.size()];
  };
  for (Row& row : rows) row = {draw(), draw(), draw(), {}};

  queue
      .parallel_for(sycl::range(rows.size()),
                    [all = rows.data()](std::size_t i) {
                      const T a = all[i].a, b = all[i].b, c = all[i].c;
                      all[i].results = {
                          sycl::add_sat(a, b), sycl::sub_sat(a, b),   sycl::mad_sat(a, b, c),
                          sycl::hadd(a, b),    sycl::rhadd(a, b),     sycl::abs_diff(a, b),
                          sycl::mul_hi(a, b),  sycl::mad_hi(a, b, c), sycl::clz(a),
                          sycl::ctz(a),        sycl::popcount(a),     sycl::rotate(a, b)};
                    })
      .wait_and_throw();

  const auto saturate = [](auto x) {
    return T(std::clamp<decltype(x)>(x, Limits::min(), Limits::max()));
  };
  for (const auto& [a, b, c, results] : rows) {
    const __int128 sum = __int128{a} + b, difference = __int128{a} - b;
    const Wide product = Wide{a} * b, high = product >> sizeof(T) * 8;
    const std::array<T, 12> expected{saturate(sum),
                                     saturate(difference),
                                     saturate(product + c),
                                     T(sum >> 1),
                                     T((sum + 1) >> 1),
                                     T(difference < 0 ? -difference : difference),
                                     T(high),
                                     T(high + c),
                                     T(std::countl_zero(Bits(a))),
                                     T(std::countr_zero(Bits(a))),
                                     T(std::popcount(Bits(a))),
                                     T(std::rotl(Bits(a), int(b & 63)))};
    CAPTURE(+a, +b, +c);
    REQUIRE(results == expected);
  }
}

TEST_CASE("upsample and the 24-bit products", "[integer]") {
  CHECK(sycl::upsample(std::int8_t{-1}, std::uint8_t{0xfe}) == -2);
  CHECK(holds(sycl::upsample(sycl::uint2(1, 2), sycl::uint2(3)), 0x1'0000'0003U, 0x2'0000'0003U));
  CHECK(sycl::mad24(-3, 5, sycl::mul24(2, 4)) == -7);
}

namespace {

template <typename T>
struct Convertible {
  T value;
  operator T() const { return value; }
};

template <typename T>
Convertible<T> clamp(T x, T /*low*/, T /*high*/) {
  return {x};
}
static_assert(
    std::is_same_v<decltype(clamp<sycl::half>(sycl::half(), 0, 1)), Convertible<sycl::half>>,
    "a program's own function is not displaced by one that its argument brings in");

}  // namespace

TEST_CASE("Built-in functions take convertible scalars and explicit template arguments",
          "[builtins]") {
  check_on_host_and_device([](Checks& check, int one) {
    const Convertible<sycl::half> four{4 * one};
    static_assert(std::is_same_v<decltype(sycl::sqrt(four)), sycl::half>);
    check(sycl::sqrt(four) == 2 && sycl::ldexp(four, Convertible<int>{one}) == 8);
    check(sycl::isnan(sycl::nan(Convertible<std::uint32_t>{7})));

    const sycl::float2 x(0.5F * one, 2.25F);
    check(holds(sycl::step<sycl::float2>(1, x), 0, 1));
    check(holds(sycl::smoothstep<sycl::float2>(0, 1, x), 0.5F, 1));

    float whole = 0;
    check(sycl::fract<float*>(x[1], &whole) == 0.25F && whole == 2);
    sycl::float2 wholes;
    check(holds(sycl::modf<sycl::float2, sycl::float2*>(x, &wholes), 0.5F, 0.25F));
    check(holds(wholes, 0, 2));
  });
}
