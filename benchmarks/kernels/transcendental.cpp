// Kernels that spend their time in math functions. A call counts as 20 operations.
#include "worker/benchmark.hpp"

namespace bench {
namespace {

float normal_distribution(float x) { return 0.5f * (1.0f + sycl::erf(x * 0.70710678f)); }

Workload black_scholes(Device& device) {
  const int n = device.size(1'000'003, 16'000'003);
  const float* spot = device.upload(random_values(n, 5.0f, 30.0f));
  const float* strike = device.upload(random_values(n, 1.0f, 100.0f));
  const float* years = device.upload(random_values(n, 0.25f, 10.0f));
  float* prices = device.allocate<float>(2 * n);
  const float rate = at_run_time(0.02f);
  const float volatility = at_run_time(0.3f);
  const auto run = [=, &device] {
    device.queue.parallel_for(sycl::nd_range<1>(round_up(n, 256), 256), [=](sycl::nd_item<1> item) {
      const int i = item.get_global_id(0);
      if (i >= n) return;
      const float spread = volatility * sycl::sqrt(years[i]);
      const float drift = (rate + 0.5f * volatility * volatility) * years[i];
      const float d1 = (sycl::log(spot[i] / strike[i]) + drift) / spread;
      const float n1 = normal_distribution(d1);
      const float n2 = normal_distribution(d1 - spread);
      const float discounted = strike[i] * sycl::exp(-rate * years[i]);
      const float call = spot[i] * n1 - discounted * n2;
      const float put = discounted * (1.0f - n2) - spot[i] * (1.0f - n1);
      prices[i] = call;
      prices[n + i] = put;
    });
  };
  return {{12.0 * n, 8.0 * n, 103.0 * n}, {1e-5}, device.output<float>(prices, 2 * n), run, [=] {
            twin_black_scholes(prices, spot, strike, years, rate, volatility, n);
          }};
}

Workload haversine(Device& device) {
  const auto n = device.size<std::size_t>(300'007, 16'000'007);
  const double* latitude = device.upload(random_values(n, -1.0, 1.0));
  const double* longitude = device.upload(random_values(n, -2.0, 2.0));
  double* distance = device.allocate<double>(n);
  const double home_latitude = at_run_time(0.85);
  const double home_longitude = at_run_time(0.04);
  const auto run = [=, &device] {
    device.queue.parallel_for(sycl::range<1>{n}, [=](sycl::id<1> i) {
      const double north = sycl::sin((latitude[i] - home_latitude) / 2);
      const double east = sycl::sin((longitude[i] - home_longitude) / 2);
      const double h =
          north * north + sycl::cos(latitude[i]) * sycl::cos(home_latitude) * east * east;
      distance[i] = 2 * 6371.0 * sycl::asin(sycl::sqrt(h));
    });
  };
  return {{16.0 * n, 8.0 * n, 91.0 * n, Arithmetic::float64},
          {1e-13},
          device.output<double>(distance, n),
          run,
          [=] { twin_haversine(distance, latitude, longitude, home_latitude, home_longitude, n); }};
}

Workload gelu(Device& device) {
  const sycl::range<2> size(at_run_time(384), at_run_time(3072));
  auto inputs = device.buffer(size, random_values(size.size(), -4.0f, 4.0f));
  auto biases = device.buffer(sycl::range<1>{size[1]}, random_values(size[1], -1.0f, 1.0f));
  auto outputs = device.buffer<float>(size);
  const auto run = [=, &device]() mutable {
    device.queue.submit([&](sycl::handler& handler) {
      const sycl::accessor in{inputs, handler, sycl::read_only};
      const sycl::accessor bias{biases, handler, sycl::read_only};
      const sycl::accessor out{outputs, handler, sycl::write_only, sycl::no_init};
      handler.parallel_for(size, [=](sycl::id<2> id) {
        const float x = in[id] + bias[id[1]];
        out[id] = 0.5f * x * (1.0f + sycl::tanh(0.7978846f * (x + 0.044715f * x * x * x)));
      });
    });
  };
  const double n = size.size();
  return {{4 * n, 4 * n, 29 * n}, {1e-5}, Device::output(outputs), run};
}

const Kind kind{"transcendental",
                {{"black_scholes", black_scholes}, {"haversine", haversine}, {"gelu", gelu}}};

}  // namespace
}  // namespace bench
