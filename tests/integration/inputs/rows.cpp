// Checks the kernels that an optimizing g++ turns into loops, against the same code on the host.
#include <sycl/sycl.hpp>

namespace {

constexpr std::size_t count = 320;
constexpr std::size_t group = 64;

void report(const char* what, bool is_right) {
  if (!is_right) std::printf("wrong: %s\n", what);
}

/// The ids lie below, across and above what an int holds.
void check_ids(sycl::queue& queue, std::size_t* out, std::size_t offset) {
  const sycl::nd_range<1> range{count, group, offset};
  const auto each = [&](const char* what, auto expected) {
    queue.wait();
    for (std::size_t i = 0; i < count; ++i) report(what, out[i] == expected(i));
  };

  queue.parallel_for(range, [=](sycl::nd_item<1> item) {
    const std::size_t id = item.get_global_id(0);
    out[id - offset] = id + item.get_group().get_local_id(0);
  });
  each("ids", [&](std::size_t i) { return offset + i + i % group; });

  // The row ends at the first barrier, which the earlier work-items never reach.
  queue.submit([&](sycl::handler& handler) {
    const sycl::local_accessor<std::size_t> tile{group, handler};
    handler.parallel_for(range, [=](sycl::nd_item<1> item) {
      const std::size_t lane = item.get_local_id(0);
      tile[lane] = out[item.get_global_linear_id()] = item.get_global_id(0);
      if (lane < 5) return;
      sycl::group_barrier(item.get_group());
      out[item.get_global_linear_id()] = tile[group - 1 - item.get_group().get_local_id(0)];
    });
  });
  each("barrier", [&](std::size_t i) {
    const std::size_t lane = i % group;
    return offset + (lane < 5 ? i : i - lane + group - 1 - lane);
  });

  queue.parallel_for(range, [=](sycl::nd_item<1> item) {
    const std::size_t lane = item.get_local_id(0);
    const std::size_t sum = sycl::reduce_over_group(item.get_sub_group(), lane, sycl::plus<>{});
    out[item.get_global_linear_id()] =
        sycl::exclusive_scan_over_group(item.get_group(), sum, sycl::plus<>{});
  });
  each("group algorithms", [](std::size_t i) {
    constexpr std::size_t first_sum = 496, second_sum = 1520;  // Of 0 to 31, and of 32 to 63.
    const std::size_t lane = i % group;
    return lane <= 32 ? lane * first_sum : 32 * first_sum + (lane - 32) * second_sum;
  });

  queue.parallel_for(range, [=](sycl::nd_item<1> item) {
    const std::size_t i = item.get_global_linear_id();
    out[i] = sycl::exclusive_scan_over_group(item.get_group(), 2UL, 1000 * i, sycl::plus<>{});
  });
  each("initial values", [](std::size_t i) { return 1000 * i + 2 * (i % group); });
}

template <typename T>
void check_math(sycl::queue& queue) {
  using Limits = std::numeric_limits<T>;
  const std::array<T, 9> values{0,
                                -T{0},
                                T(0.1),
                                -2,
                                3,
                                Limits::denorm_min(),
                                Limits::infinity(),
                                -Limits::infinity(),
                                Limits::quiet_NaN()};
  constexpr std::size_t pairs = values.size() * values.size();
  T* x = sycl::malloc_shared<T>(3 * pairs, queue);
  T* y = x + pairs;
  T* out = y + pairs;
  for (std::size_t i = 0; i < pairs; ++i) {
    x[i] = values[i % values.size()];
    y[i] = values[i / values.size()];
  }
  const auto compare = [&](const char* what, auto in_kernel, auto on_host) {
    queue.parallel_for(pairs, [=](std::size_t i) { out[i] = in_kernel(x[i], y[i]); }).wait();
    for (std::size_t i = 0; i < pairs; ++i) {
      const T expected = on_host(x[i], y[i]);
      report(what, std::isnan(expected) ? std::isnan(out[i]) : out[i] == expected);
    }
  };
  compare(
      "fmax", [](T a, T b) { return sycl::fmax(a, b); }, [](T a, T b) { return std::fmax(a, b); });
  compare(
      "fmin", [](T a, T b) { return sycl::fmin(a, b); }, [](T a, T b) { return std::fmin(a, b); });
  compare("sqrt", [](T a, T) { return sycl::sqrt(a); }, [](T a, T) { return std::sqrt(a); });
  compare("rsqrt", [](T a, T) { return sycl::rsqrt(a); }, [](T a, T) { return 1 / std::sqrt(a); });
  compare(
      "fma", [](T a, T b) { return sycl::fma(a, b, -T(0.01)); },
      [](T a, T b) { return std::fma(a, b, -T(0.01)); });
  const auto unfused = [](T a, T b) { return a * b - T(0.01); };
  compare("a product and a sum", unfused, unfused);
  sycl::free(x, queue);
}

}  // namespace

int main() {
  sycl::queue queue{sycl::property::queue::in_order{}};
  auto* out = sycl::malloc_shared<std::size_t>(count, queue);
  constexpr std::size_t most = INT_MAX;
  for (const std::size_t offset : {0UL, most - count, most - 100, most * 3, SIZE_MAX - count})
    check_ids(queue, out, offset);
  sycl::free(out, queue);
  check_math<float>(queue);
  check_math<double>(queue);
  queue.single_task([] { sycl::ext::oneapi::experimental::printf("%s\n", "checked"); }).wait();
}
