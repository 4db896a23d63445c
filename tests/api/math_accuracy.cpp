// The math functions against long double, within the ULP bounds that SYCL takes from OpenCL.
#include "support/kernel_checks.hpp"

#include <numbers>
#include <random>

using namespace falx::test;

namespace {

using Exact = long double;
constexpr Exact pi = std::numbers::pi_v<Exact>;

template <typename T>
struct Arguments {
  T x, y;
  int n;
};
using A = Arguments<Exact>;

Exact exact_sinpi(Exact x) {
  const Exact whole = std::rint(x);
  if (x == whole && std::isfinite(x)) return std::copysign(0.0L, x);
  return std::sin(pi * (x - whole)) * (std::fmod(whole, 2) == 0 ? 1 : -1);
}

Exact exact_cospi(Exact x) { return std::sin(pi * (0.5L - std::fabs(std::remainder(x, 2)))); }

/// Gamma is never 0, even where it underflows long double.
Exact exact_tgamma(Exact x) {
  const Exact gamma = std::tgamma(x);
  return gamma == 0 ? std::numeric_limits<Exact>::min() : gamma;
}

Exact exact_powr(A a) {
  const bool undefined = a.x < 0 || std::isnan(std::log(std::fabs(a.x)) * a.y);
  return undefined ? NAN : std::pow(std::fabs(a.x), a.y);
}

Exact exact_rootn(A a) {
  if (a.n == 0 || (a.x < 0 && a.n % 2 == 0)) return NAN;
  const Exact root = std::pow(std::fabs(a.x), 1.0L / a.n);
  return a.n % 2 == 0 ? root : std::copysign(root, a.x);
}

/// Half a ULP, and a little for the rounding of the reference.
constexpr float rounded = 0.501F;

/// Calls `row(name, ulps, result, reference)` for each function.
template <typename T, typename Row>
void each_function(Arguments<T> arguments, Row row) {
  const auto [x, y, n] = arguments;
#define UNARY(name, ulps) row(#name, ulps, sycl::name(x), [](A a) { return std::name(a.x); })
#define BINARY(name, ulps) \
  row(#name, ulps, sycl::name(x, y), [](A a) { return std::name(a.x, a.y); })
  UNARY(acos, 4), UNARY(asin, 4), UNARY(atan, 5), UNARY(acosh, 4), UNARY(asinh, 4), UNARY(atanh, 5);
  UNARY(cos, 4), UNARY(sin, 4), UNARY(tan, 5), UNARY(cosh, 4), UNARY(sinh, 4), UNARY(tanh, 5);
  UNARY(exp, 3), UNARY(exp2, 3), UNARY(expm1, 3), UNARY(cbrt, 2), UNARY(sqrt, 3);
  UNARY(log, 3), UNARY(log2, 3), UNARY(log10, 3), UNARY(log1p, 2), UNARY(logb, 0);
  UNARY(erf, 16), UNARY(erfc, 16);
  UNARY(ceil, 0), UNARY(floor, 0), UNARY(rint, 0), UNARY(round, 0), UNARY(trunc, 0), UNARY(fabs, 0);
  BINARY(atan2, 6), BINARY(hypot, 4), BINARY(pow, 16), BINARY(fdim, rounded);
  BINARY(copysign, 0), BINARY(fmod, 0), BINARY(remainder, 0);
#undef UNARY
#undef BINARY
  row("tgamma", 16, sycl::tgamma(x), [](A a) { return exact_tgamma(a.x); });
  row("exp10", 3, sycl::exp10(x), [](A a) { return std::pow(10.0L, a.x); });
  row("rsqrt", 2, sycl::rsqrt(x), [](A a) { return 1 / std::sqrt(a.x); });
  row("ldexp", rounded, sycl::ldexp(x, n), [](A a) { return std::ldexp(a.x, a.n); });
  row("acospi", 5, sycl::acospi(x), [](A a) { return std::acos(a.x) / pi; });
  row("asinpi", 5, sycl::asinpi(x), [](A a) { return std::asin(a.x) / pi; });
  row("atanpi", 5, sycl::atanpi(x), [](A a) { return std::atan(a.x) / pi; });
  row("atan2pi", 6, sycl::atan2pi(x, y), [](A a) { return std::atan2(a.x, a.y) / pi; });
  row("sinpi", 4, sycl::sinpi(x), [](A a) { return exact_sinpi(a.x); });
  row("cospi", 4, sycl::cospi(x), [](A a) { return exact_cospi(a.x); });
  row("tanpi", 6, sycl::tanpi(x), [](A a) { return exact_sinpi(a.x) / exact_cospi(a.x); });
  row("pown", 16, sycl::pown(x, n), [](A a) { return std::pow(a.x, Exact(a.n)); });
  row("powr", 16, sycl::powr(x, y), [](A a) { return exact_powr(a); });
  row("rootn", 16, sycl::rootn(x, n), [](A a) { return exact_rootn(a); });
  row("pow 8", 16, sycl::pow(x, T(8)), [](A a) { return std::pow(a.x, 8.0L); });
  row("pow -3", 16, sycl::pow(x, T(-3)), [](A a) { return std::pow(a.x, -3.0L); });
  row("pow 0.5", 16, sycl::pow(x, T(0.5)), [](A a) { return std::pow(a.x, 0.5L); });
  row("pow -1.5", 16, sycl::pow(x, T(-1.5)), [](A a) { return std::pow(a.x, -1.5L); });
  row("pown -4", 16, sycl::pown(x, -4), [](A a) { return std::pow(a.x, -4.0L); });
  row("pown 0", 0, sycl::pown(x, 0), [](A) { return 1.0L; });
}

/// Infinite if a NaN, an infinity or the sign of a zero is wrong.
template <typename T>
Exact error_in_ulps(T result, Exact exact) {
  using Limits = std::numeric_limits<T>;
  if (std::isnan(exact) || std::isnan(result))
    return std::isnan(exact) == std::isnan(result) ? 0 : INFINITY;
  if (exact == 0 && std::signbit(exact) != std::signbit(result)) return INFINITY;
  if (result == static_cast<T>(exact)) return 0;
  if (std::isinf(exact)) return INFINITY;
  const int exponent = std::max(std::ilogb(exact), Limits::min_exponent - 1);
  return std::fabs(result - exact) / std::ldexp(Exact(Limits::epsilon()), exponent);
}

template <typename T>
std::vector<Arguments<T>> sample_arguments() {
  using Limits = std::numeric_limits<T>;
  constexpr int lowest_exponent = Limits::min_exponent - Limits::digits;
  std::vector<T> special{Limits::quiet_NaN()};
  for (const T size :
       {T(0), Limits::denorm_min(), Limits::min(), T(0.25), T(0.5), T(1), 1 + Limits::epsilon(),
        T(1.5), T(2), T(3), T(1e10), Limits::max(), Limits::infinity()})
    special.insert(special.end(), {size, -size});
  const std::array counts{0,  1,           -1,           2,       -2,     3, -3, 7,
                          40, 400'000'063, -400'000'063, INT_MAX, INT_MIN};

  std::vector<Arguments<T>> arguments;
  for (const T x : special)
    for (std::size_t i = 0; i < special.size(); ++i)
      arguments.push_back({x, special[i], counts[i % counts.size()]});

  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): failures must repeat.
  const auto draw = [&](int exponents) {
    return std::ldexp(std::uniform_real_distribution<T>(-1, 1)(random),
                      std::uniform_int_distribution(-exponents, exponents)(random));
  };
  for (const int exponents : {1, 7, Limits::max_exponent - 1})
    for (int i = 0; i < 500; ++i)
      arguments.push_back(
          {draw(exponents), draw(7), std::uniform_int_distribution(-20, 20)(random)});

  const auto between = [&](Exact low, Exact high) {
    return static_cast<T>(std::uniform_real_distribution<Exact>(low, high)(random));
  };
  const auto any_size = [&] {
    return std::ldexp(draw(0), static_cast<int>(between(lowest_exponent, Limits::max_exponent)));
  };
  const Exact overflow = std::log(Exact(Limits::max()));
  const Exact underflow = std::log(Exact(Limits::denorm_min()));
  for (int i = 0; i < 200; ++i) {
    const int n = static_cast<int>(between(2 * lowest_exponent, -2 * lowest_exponent));
    const T near_one = 1 + (draw(0) / 2);
    // Powers and quotients of every size.
    arguments.push_back({near_one, between(underflow, overflow) / std::log(near_one), n});
    arguments.push_back({any_size(), any_size(), n});
    // The last finite and the subnormal results, and the zeros of sin and cos.
    for (const Exact x :
         {overflow + between(-1, 1), underflow + between(-1, 40), Exact(between(-30, 30)),
          Exact(between(-200, 200)), std::rint(std::exp2(between(0, 45))) * pi / 2})
      arguments.push_back({static_cast<T>(x), draw(2), n});
  }
  return arguments;
}

/// On both sides of where exp, exp2, exp10 and sinh overflow.
template <typename T>
void add_overflow_edges(std::vector<Arguments<T>>& arguments) {
  const Exact max = std::numeric_limits<T>::max();
  for (const Exact edge : {std::log(max), std::log2(max), std::log10(max), std::asinh(max)})
    for (const T x : {std::nextafter(T(edge), T(0)), T(edge), std::nextafter(T(edge), T(1e4))})
      arguments.push_back({x, 1, 1});
}

/// Computes every `Parts`th function in one kernel. The host backend inlines its own functions
/// into a kernel with few calls, and leaves one with many to a library.
template <std::size_t Parts, std::size_t Part, typename T>
void compute_part(sycl::queue& queue, const SharedVector<Arguments<T>>& arguments, T* out) {
  const std::size_t count = arguments.size();
  queue
      .parallel_for(sycl::range(count),
                    [count, in = arguments.data(), out](std::size_t i) {
                      std::size_t function = 0;
                      each_function(in[i], [&](const char*, float, T result, auto) {
                        if (function % Parts == Part) out[(function * count) + i] = result;
                        ++function;
                      });
                    })
      .wait_and_throw();
}

template <typename T, std::size_t... Part>
void check_accuracy(std::index_sequence<Part...>) {
  sycl::queue queue;
  if (std::is_same_v<T, double> && !queue.get_device().has(sycl::aspect::fp64)) return;

  std::vector<Arguments<T>> samples = sample_arguments<T>();
  // PoCL's exp, sinh and cosh for double overflow a little early.
  if (queue.get_backend() == sycl::backend::ext_falx_host) add_overflow_edges(samples);
  const std::size_t count = samples.size();
  std::size_t functions = 0;
  each_function(samples[0], [&](auto&&...) { ++functions; });
  auto arguments = shared_vector<Arguments<T>>(queue, count);
  auto results = shared_vector<T>(queue, count * functions);
  std::copy(samples.begin(), samples.end(), arguments.begin());

  (compute_part<sizeof...(Part), Part>(queue, arguments, results.data()), ...);

  const T* result = results.data();
  each_function(samples[0], [&](const char* name, float bound, T, auto reference) {
    Exact worst = 0;
    std::size_t at = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const Exact error =
          error_in_ulps(result[i], reference(A{samples[i].x, samples[i].y, samples[i].n}));
      if (error > worst) worst = error, at = i;
    }
    INFO(name << std::hexfloat << " with x = " << samples[at].x << ", y = " << samples[at].y
              << ", n = " << samples[at].n << " gave " << result[at]);
    CHECK(worst <= bound);
    result += count;
  });
}

}  // namespace

TEMPLATE_TEST_CASE("math functions keep within their ULP bounds", "[math]", float, double) {
  check_accuracy<TestType>(std::make_index_sequence<1>());
}

TEMPLATE_TEST_CASE("inlined math functions keep within their ULP bounds", "[math][host][smoke]",
                   float, double) {
  check_accuracy<TestType>(std::make_index_sequence<3>());
}

TEMPLATE_TEST_CASE("whole powers, roots and logarithms are exact", "[math][host]", float, double) {
  using T = TestType;
  sycl::queue queue;
  check_each_item(queue, sycl::nd_range<1>(64, 16), [](Checks& check, sycl::nd_item<1> item) {
    const T base = static_cast<T>(item.get_global_id(0) + 2);
    // The fiber executor has the C library's cbrt and exp10, which miss some of these in double.
    constexpr bool is_double = std::is_same_v<T, double>;
    check(is_double || sycl::cbrt(base * base * base) == base);
    check(sycl::hypot(3 * base, 4 * base) == 5 * base);
    check(sycl::log2(sycl::exp2(base)) == base);
    for (int n = 0, whole = 1; whole < 10'000'000; ++n, whole *= static_cast<int>(base)) {
      const T power = static_cast<T>(whole);
      check(sycl::pow(base, static_cast<T>(n)) == power);
      check(is_double || base != 10 || sycl::exp10(static_cast<T>(n)) == power);
      check(base != 10 || sycl::log10(power) == static_cast<T>(n));
    }
  });
}

TEMPLATE_TEST_CASE("lgamma reaches the end of the range", "[math][host]", float, double) {
  using T = TestType;
  const T x = static_cast<T>(std::is_same_v<T, float> ? 4.08e36 : 2.559e305);
  const T expected = static_cast<T>(std::lgamma(Exact(x)));
  check_on_host_and_device([x, expected](Checks& check, int) {
    check(sycl::fabs((sycl::lgamma(x) / expected) - 1) < 4 * std::numeric_limits<T>::epsilon());
  });
}

TEMPLATE_TEST_CASE("a math result depends on its argument alone", "[math][host]", float, double) {
  using T = TestType;
  const auto functions = [](T x) {
    return std::array{sycl::exp(x), sycl::log(x),    sycl::sin(x),  sycl::cos(x),
                      sycl::tan(x), sycl::pow(x, x), sycl::tanh(x), sycl::erf(x / 9)};
  };
  static constexpr T argument = T(7.7);
  sycl::queue queue;
  // The neighbours take the path for huge arguments.
  auto arguments = shared_vector<T>(queue, 64, T(1e30));
  arguments[5] = argument;
  auto results = shared_vector<std::array<decltype(functions(0)), 3>>(queue, arguments.size());
  queue
      .parallel_for(sycl::range(arguments.size()),
                    [functions, uniform = arguments[5], in = arguments.data(),
                     out = results.data()](std::size_t i) {
                      out[i] = {functions(argument), functions(uniform), functions(in[i])};
                    })
      .wait_and_throw();
  CHECK(results[5][0] == results[5][1]);
  CHECK(results[5][0] == results[5][2]);
}

TEST_CASE("The native functions are close to the precise ones", "[math]") {
  check_on_host_and_device([](Checks& check, int one) {
    const auto close = [](float got, float wanted) {
      return sycl::fabs(got - wanted) < 1e-3F * wanted;
    };
    const float x = 1.25F * static_cast<float>(one);
    namespace native = sycl::native;
    check(close(native::cos(x), 0.315322F) && close(native::sin(x), 0.948985F));
    check(close(native::tan(x), 3.00957F) && close(native::sqrt(x), 1.11803F));
    check(close(native::exp(x), 3.49034F) && close(native::log(x), 0.223144F));
    check(close(native::exp2(x), 2.37841F) && close(native::log2(x), 0.321928F));
    check(close(native::exp10(x), 17.7828F) && close(native::log10(x), 0.09691F));
    check(close(native::divide(3.0F, x), 2.4F) && close(native::recip(x), 0.8F));
  });
}
