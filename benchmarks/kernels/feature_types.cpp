// The types and functions of SYCL and of the standard library, each as the bulk of a kernel.
#include "worker/benchmark.hpp"

#include <array>
#include <complex>

SYCL_EXTERNAL float soft_clip(float x, float limit);

namespace bench {
namespace {

/// Sets `out[i]` to `function(i)`, for a result of `Number`s.
template <typename Number, typename Function>
Workload map(Device& device, std::size_t n, Cost cost_of_one, Tolerance tolerance,
             Function function) {
  using Result = decltype(function(n));
  Result* out = device.allocate<Result>(n);
  const auto run = [=, &device] {
    device.queue.parallel_for(sycl::range<1>{n}, [=](sycl::id<1> i) { out[i] = function(i); });
  };
  const auto [read, written, operations, arithmetic] = cost_of_one;
  return {{read * n, written * n, operations * n, arithmetic},
          tolerance,
          device.output<Number>(out, n),
          run};
}

Workload swizzles(Device& device) {
  const auto n = at_run_time<std::size_t>(300'007);
  const float* in = device.upload(random_values(8 * n, 0.1f, 1.0f));
  return map<float>(device, n, {32, 16, 24}, {1e-5}, [=](std::size_t i) {
    const auto from = sycl::address_space_cast<sycl::access::address_space::global_space,
                                               sycl::access::decorated::no>(in);
    sycl::float4 a;
    sycl::float4 b;
    a.load(2 * i, from);
    b.load(2 * i + 1, from);
    sycl::float4 normal = sycl::normalize(sycl::cross(a, b) + a.swizzle<3, 2, 1, 0>());
    normal.lo() += b.odd();
    return normal;
  });
}

Workload conversions(Device& device) {
  const auto n = at_run_time<std::size_t>(500'009);
  const auto* in = reinterpret_cast<sycl::float4*>(device.upload(random_values(4 * n, -.2f, 1.2f)));
  return map<std::uint8_t>(device, n, {16, 4, 16}, {}, [=](std::size_t i) {
    return (sycl::clamp(in[i], 0.0f, 1.0f) * 255.0f)
        .convert<std::uint8_t, sycl::rounding_mode::rte>();
  });
}

Workload marrays(Device& device) {
  using State = sycl::marray<float, 5>;
  const auto n = at_run_time<std::size_t>(200'003);
  const auto* in = reinterpret_cast<State*>(device.upload(random_values(5 * n, 0.1f, 0.9f)));
  return map<float>(device, n, {20, 20, 160}, {1e-5}, [=](std::size_t i) {
    State x = in[i];
    for (int step = 0; step < 8; ++step) x += 0.1f * x * (1.0f - x);
    return x;
  });
}

Workload halves(Device& device) {
  const auto n = at_run_time<std::size_t>(1'000'003);
  const std::vector<float> values = random_values(2 * n, -2.0f, 2.0f);
  const auto* in = device.upload(std::vector<sycl::half>(values.begin(), values.end()));
  return map<sycl::half>(device, n, {4, 2, 3}, {2e-3}, [=](std::size_t i) {
    return sycl::fmax(in[i] * in[n + i] + in[i], sycl::half{0});
  });
}

Workload complex_numbers(Device& device) {
  using Complex = std::complex<float>;
  const auto n = at_run_time<std::size_t>(300'007);
  const auto* in = reinterpret_cast<Complex*>(device.upload(random_values(2 * n, 0.5f, 1.0f)));
  return map<float>(device, n, {8, 8, 60}, {1e-4}, [=](std::size_t i) {
    const Complex z = in[i];
    Complex sum{1, 0};
    for (int term = 0; term < 6; ++term) sum = sum * z + Complex{0.5f, -0.25f};
    return sum / z;
  });
}

Workload integer_functions(Device& device) {
  const auto n = at_run_time<std::size_t>(1'000'003);
  const unsigned* in = device.upload(random_values(2 * n, 0U, ~0U));
  return map<unsigned>(device, n, {8, 4, 12, Arithmetic::int32}, {}, [=](std::size_t i) {
    const unsigned a = in[i];
    const unsigned b = in[n + i];
    return sycl::add_sat(sycl::mul_hi(a, b), sycl::rotate(a, b)) ^
           (sycl::hadd(a, b) + sycl::clz(a) + sycl::popcount(b));
  });
}

Workload algorithms(Device& device) {
  using Row = std::array<int, 12>;
  const auto n = at_run_time<std::size_t>(100'003);
  const auto* in = reinterpret_cast<Row*>(device.upload(random_values(12 * n, 0, 1000)));
  return map<int>(device, n, {48, 4, 48, Arithmetic::int32}, {}, [=](std::size_t i) {
    const Row row = in[i];
    const auto [low, high] = std::minmax_element(row.begin(), row.end());
    const int middle = (*low + *high) / 2;
    return static_cast<int>(
        std::count_if(row.begin(), row.end(), [=](int value) { return value > middle; }));
  });
}

Workload external_function(Device& device) {
  const auto n = at_run_time<std::size_t>(1'000'003);
  const float* in = device.upload(random_values(n, -4.0f, 4.0f));
  return map<float>(device, n, {4, 4, 4}, {1e-6},
                    [=](std::size_t i) { return soft_clip(in[i], 2); });
}

const Kind kind{"features",
                {{"swizzles", swizzles},
                 {"conversions", conversions},
                 {"marrays", marrays},
                 {"halves", halves},
                 {"complex_numbers", complex_numbers},
                 {"integer_functions", integer_functions},
                 {"algorithms", algorithms},
                 {"external_function", external_function}}};

}  // namespace
}  // namespace bench
