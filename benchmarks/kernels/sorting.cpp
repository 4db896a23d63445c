// Sorting networks.
#include "worker/benchmark.hpp"

namespace bench {
namespace {

/// Sorts blocks of 512 keys in local memory, two keys to a work-item.
Workload bitonic_local(Device& device) {
  constexpr unsigned group_size = 256;
  constexpr unsigned block_size = 2 * group_size;
  const unsigned n = device.size(500U, 32'000U) * block_size;
  const unsigned* in = device.upload(random_values(n, 0U, ~0U));
  auto* out = device.allocate<unsigned>(n);
  const auto run = [=, &device] {
    device.queue.submit([&](sycl::handler& handler) {
      const sycl::local_accessor<unsigned> keys{block_size, handler};
      handler.parallel_for(sycl::nd_range<1>{n / 2, group_size}, [=](sycl::nd_item<1> item) {
        const unsigned lane = item.get_local_id(0);
        const unsigned first = item.get_group(0) * block_size + lane;
        keys[lane] = in[first];
        keys[lane + group_size] = in[first + group_size];
        for (unsigned size = 2; size <= block_size; size <<= 1) {
          const bool ascending = (lane & (size / 2)) == 0;
          for (unsigned stride = size / 2; stride > 0; stride >>= 1) {
            sycl::group_barrier(item.get_group());
            const unsigned low = 2 * lane - (lane & (stride - 1));
            const unsigned a = keys[low];
            const unsigned b = keys[low + stride];
            if ((a > b) == ascending) {
              keys[low] = b;
              keys[low + stride] = a;
            }
          }
        }
        sycl::group_barrier(item.get_group());
        out[first] = keys[lane];
        out[first + group_size] = keys[lane + group_size];
      });
    });
  };
  constexpr int stages = 45;
  return {{4.0 * n, 4.0 * n, 1.0 * stages * n, Arithmetic::int32},
          {},
          device.output<unsigned>(out, n),
          run,
          [=] { twin_bitonic_local(out, in, n); }};
}

/// Sorts a whole array, with a launch for each stage of the network.
Workload bitonic_global(Device& device) {
  const int bits = device.size(16, 24);
  const int n = 1 << bits;
  const float* in = device.upload(random_values(n, 0.0f, 1.0f));
  float* keys = device.allocate<float>(n);
  const auto run = [=, &device] {
    device.queue.memcpy(keys, in, n * sizeof(float));
    for (int size = 2; size <= n; size *= 2) {
      for (int stride = size / 2; stride > 0; stride /= 2) {
        device.queue.parallel_for(sycl::nd_range<1>(n, 256), [=](sycl::nd_item<1> item) {
          const int i = item.get_global_id(0);
          const int partner = i ^ stride;
          if (partner <= i) return;
          const float a = keys[i];
          const float b = keys[partner];
          if ((i & size) == 0 ? a > b : a < b) {
            keys[i] = b;
            keys[partner] = a;
          }
        });
      }
    }
  };
  const double visits = 0.5 * bits * (bits + 1) * n;
  return {{4 * visits, 2 * visits, visits}, {}, device.output<float>(keys, n), run, [=] {
            twin_bitonic_global(keys, in, n);
          }};
}

const Kind kind{"sorting", {{"bitonic_local", bitonic_local}, {"bitonic_global", bitonic_global}}};

}  // namespace
}  // namespace bench
