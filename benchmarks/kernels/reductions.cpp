// Reductions and scans, by hand and through SYCL's own interfaces.
#include "worker/benchmark.hpp"

namespace bench {
namespace {

Workload dot(Device& device) {
  const auto n = device.size<std::size_t>(4'000'037, 64'000'037);
  const double* a = device.upload(random_values(n, 0.0, 1.0));
  const double* b = device.upload(random_values(n, 0.0, 1.0));
  double* result = device.allocate<double>(1);
  const auto run = [=, &device] {
    const auto total = sycl::reduction(result, sycl::plus<double>{},
                                       sycl::property::reduction::initialize_to_identity{});
    device.queue.parallel_for(sycl::range<1>{n}, total,
                              [=](sycl::id<1> i, auto& sum) { sum += a[i] * b[i]; });
  };
  return {{16.0 * n, 8, 2.0 * n, Arithmetic::float64},
          {1e-11},
          device.output<double>(result, 1),
          run,
          [=] { twin_dot(result, a, b, n); }};
}

Workload tree_sum(Device& device) {
  constexpr unsigned group_size = 256;
  const unsigned n = device.size(2'000'003U, 64'000'003U);
  const unsigned groups = round_up(n, 2 * group_size) / (2 * group_size);
  const float* in = device.upload(random_values(n, 0.0f, 1.0f));
  float* sums = device.allocate<float>(groups);
  const auto run = [=, &device] {
    device.queue.submit([&](sycl::handler& handler) {
      const sycl::local_accessor<float> partial{group_size, handler};
      handler.parallel_for(sycl::nd_range<1>{groups * group_size, group_size},
                           [=](sycl::nd_item<1> item) {
                             const unsigned lane = item.get_local_id(0);
                             const unsigned width = item.get_local_range(0);
                             const unsigned i = item.get_group(0) * width * 2 + lane;
                             float sum = i < n ? in[i] : 0.0f;
                             if (i + width < n) sum += in[i + width];
                             partial[lane] = sum;
                             sycl::group_barrier(item.get_group());
                             for (unsigned stride = width / 2; stride > 0; stride >>= 1) {
                               if (lane < stride) partial[lane] += partial[lane + stride];
                               sycl::group_barrier(item.get_group());
                             }
                             if (lane == 0) sums[item.get_group(0)] = partial[0];
                           });
    });
  };
  return {{4.0 * n, 4.0 * groups, 1.0 * n}, {1e-6}, device.output<float>(sums, groups), run, [=] {
            twin_tree_sum(sums, in, n);
          }};
}

Workload layer_norm(Device& device) {
  constexpr int group_size = 128;
  const int rows = device.size(2048, 32768);
  const int width = at_run_time(768);
  const int n = rows * width;
  const float* in = device.upload(random_values(n, -1.0f, 3.0f));
  const float* weight = device.upload(random_values(width, 0.5f, 1.5f));
  float* out = device.allocate<float>(n);
  const auto run = [=, &device] {
    device.queue.parallel_for(
        sycl::nd_range<1>(rows * group_size, group_size), [=](sycl::nd_item<1> item) {
          const int row = item.get_group(0);
          const int lane = item.get_local_id(0);
          const float* x = in + row * width;
          float sum = 0;
          for (int i = lane; i < width; i += group_size) sum += x[i];
          const float mean = sycl::reduce_over_group(item.get_group(), sum, sycl::plus<>{}) / width;
          float squares = 0;
          for (int i = lane; i < width; i += group_size) squares += (x[i] - mean) * (x[i] - mean);
          squares = sycl::reduce_over_group(item.get_group(), squares, sycl::plus<>{});
          const float scale = sycl::rsqrt(squares / width + 1e-5f);
          for (int i = lane; i < width; i += group_size)
            out[row * width + i] = (x[i] - mean) * scale * weight[i];
        });
  };
  return {{4.0 * n, 4.0 * n, 7.0 * n}, {1e-5}, device.output<float>(out, n), run, [=] {
            twin_layer_norm(out, in, weight, rows, width);
          }};
}

/// Scans each block in local memory, scans the blocks' totals, and adds those to the blocks.
Workload prefix_sum(Device& device) {
  constexpr int group_size = 256;
  const int n = at_run_time(1'000'003);
  const int groups = round_up(n, group_size) / group_size;
  const int* in = device.upload(random_values(n, 0, 100));
  int* out = device.allocate<int>(n);
  int* totals = device.allocate<int>(groups);
  int* offsets = device.allocate<int>(groups);
  const sycl::nd_range<1> blocks(groups * group_size, group_size);
  const auto run = [=, &device] {
    device.queue.submit([&](sycl::handler& handler) {
      const sycl::local_accessor<int> block{group_size, handler};
      handler.parallel_for(blocks, [=](sycl::nd_item<1> item) {
        const int lane = item.get_local_id(0);
        const int i = item.get_global_id(0);
        block[lane] = i < n ? in[i] : 0;
        for (int distance = 1; distance < group_size; distance *= 2) {
          sycl::group_barrier(item.get_group());
          const int before = lane >= distance ? block[lane - distance] : 0;
          sycl::group_barrier(item.get_group());
          block[lane] += before;
        }
        if (i < n) out[i] = block[lane];
        if (lane == group_size - 1) totals[item.get_group(0)] = block[lane];
      });
    });
    device.queue.parallel_for(
        sycl::nd_range<1>{group_size, group_size}, [=](sycl::nd_item<1> item) {
          sycl::joint_exclusive_scan(item.get_group(), totals, totals + groups, offsets,
                                     sycl::plus<int>{});
        });
    device.queue.parallel_for(blocks, [=](sycl::nd_item<1> item) {
      const int i = item.get_global_id(0);
      if (i < n) out[i] += offsets[item.get_group(0)];
    });
  };
  return {{8.0 * n, 8.0 * n, 9.0 * n, Arithmetic::int32}, {}, device.output<int>(out, n), run};
}

const Kind kind{
    "reductions",
    {{"dot", dot}, {"tree_sum", tree_sum}, {"layer_norm", layer_norm}, {"prefix_sum", prefix_sum}}};

}  // namespace
}  // namespace bench
