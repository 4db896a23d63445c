// Radix-2 Stockham Fourier transforms.
#include "worker/benchmark.hpp"

namespace bench {
namespace {

constexpr double pi = 3.14159265358979323846;

template <typename T>
struct Complex {
  T re, im;

  Complex operator+(Complex other) const { return {re + other.re, im + other.im}; }
  Complex operator-(Complex other) const { return {re - other.re, im - other.im}; }
  Complex operator*(Complex other) const {
    return {re * other.re - im * other.im, re * other.im + im * other.re};
  }
};

template <typename T>
std::vector<Complex<T>> random_signal(std::size_t count) {
  std::vector<Complex<T>> signal(count);
  for (Complex<T>& sample : signal) sample = {random_value<T>(-1, 1), random_value<T>(-1, 1)};
  return signal;
}

/// Many short transforms, each in one work-group's local memory, with computed twiddle factors.
Workload fft_local(Device& device) {
  constexpr int bits = 9;
  constexpr int length = 1 << bits;
  constexpr int half = length / 2;
  const int n = device.size(500, 32'000) * length;
  const Complex<float>* in = device.upload(random_signal<float>(n));
  auto* out = device.allocate<Complex<float>>(n);
  const auto run = [=, &device] {
    device.queue.submit([&](sycl::handler& handler) {
      const sycl::local_accessor<Complex<float>> data{length, handler};
      handler.parallel_for(sycl::nd_range<1>(n / 2, half), [=](sycl::nd_item<1> item) {
        const int lane = item.get_local_id(0);
        const int first = item.get_group(0) * length + lane;
        Complex<float> a = in[first];
        Complex<float> b = in[first + half];
        for (int span = 1; span < length; span *= 2) {
          const int k = lane & (span - 1);
          const float angle = -static_cast<float>(pi) * k / span;
          b = b * Complex<float>{sycl::cos(angle), sycl::sin(angle)};
          data[2 * lane - k] = a + b;
          data[2 * lane - k + span] = a - b;
          sycl::group_barrier(item.get_group());
          a = data[lane];
          b = data[lane + half];
          sycl::group_barrier(item.get_group());
        }
        out[first] = a;
        out[first + half] = b;
      });
    });
  };
  return {{8.0 * n, 8.0 * n, 26.0 * bits * n}, {1e-5}, device.output<float>(out, n), run, [=] {
            twin_fft_local(out, in, n);
          }};
}

/// One long transform, with a launch for each stage and a table of twiddle factors.
Workload fft_global(Device& device) {
  const int bits = device.size(18, 23);
  const std::size_t n = std::size_t{1} << bits;
  const std::size_t half = n / 2;
  std::vector<Complex<double>> factors(half);
  for (std::size_t k = 0; k < half; ++k)
    factors[k] = {std::cos(pi * k / half), -std::sin(pi * k / half)};
  const Complex<double>* twiddles = device.upload(factors);
  const Complex<double>* signal = device.upload(random_signal<double>(n));
  auto* work = device.allocate<Complex<double>>(2 * n);
  const auto output_of_stage = [=](int stage) { return work + stage % 2 * n; };
  const auto input_of_stage = [=](int stage) {
    return stage == 0 ? signal : output_of_stage(stage - 1);
  };
  const auto twin = [=] {
    for (int stage = 0; stage < bits; ++stage)
      twin_fft_global(output_of_stage(stage), input_of_stage(stage), twiddles, half,
                      std::size_t{1} << stage);
  };
  const auto run = [=, &device] {
    for (int stage = 0; stage < bits; ++stage) {
      const Complex<double>* in = input_of_stage(stage);
      Complex<double>* out = output_of_stage(stage);
      const std::size_t span = std::size_t{1} << stage;
      const std::size_t step = half / span;
      device.queue.parallel_for(sycl::range<1>{half}, [=](sycl::id<1> id) {
        const std::size_t i = id[0];
        const std::size_t k = i & (span - 1);
        const Complex<double> a = in[i];
        const Complex<double> b = in[i + half] * twiddles[k * step];
        out[2 * i - k] = a + b;
        out[2 * i - k + span] = a - b;
      });
    }
  };
  return {{16.0 * bits * n, 16.0 * bits * n, 5.0 * bits * n, Arithmetic::float64},
          {1e-13},
          device.output<double>(output_of_stage(bits - 1), n),
          run,
          twin};
}

const Kind kind{"fft", {{"fft_local", fft_local}, {"fft_global", fft_global}}};

}  // namespace
}  // namespace bench
