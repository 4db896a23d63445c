// Counts bytes with atomics. Each work-group counts its part in local memory, where atomics are
// cheap, and then adds its counts to the global ones.
#include "example.hpp"

#include <array>
#include <cstdint>

namespace {

constexpr std::size_t byte_count = 16'000'000;
constexpr std::size_t bin_count = 256;  // Also the group size: each work-item looks after one bin.
constexpr std::size_t bytes_per_group = 64 * bin_count;

template <sycl::memory_scope Scope>
using Counter = sycl::atomic_ref<std::uint32_t, sycl::memory_order::relaxed, Scope>;

void count_bytes(sycl::queue& queue, const std::uint8_t* bytes, std::uint32_t* bins) {
  const std::size_t groups = (byte_count + bytes_per_group - 1) / bytes_per_group;
  queue.fill(bins, 0U, bin_count);
  queue.submit([&](sycl::handler& handler) {
    const sycl::local_accessor<std::uint32_t> own{bin_count, handler};
    handler.parallel_for(
        sycl::nd_range<1>{groups * bin_count, bin_count}, [=](sycl::nd_item<1> item) {
          const std::size_t lane = item.get_local_id(0);
          own[lane] = 0;
          sycl::group_barrier(item.get_group());

          const std::size_t first = item.get_group(0) * bytes_per_group;
          const std::size_t last = sycl::min(first + bytes_per_group, std::size_t{byte_count});
          for (std::size_t i = first + lane; i < last; i += bin_count)
            ++Counter<sycl::memory_scope::work_group>{own[bytes[i]]};
          sycl::group_barrier(item.get_group());

          Counter<sycl::memory_scope::device>{bins[lane]} += own[lane];
        });
  });
}

bool histogram(sycl::queue& queue) {
  auto* bytes = sycl::malloc_shared<std::uint8_t>(byte_count, queue);
  auto* bins = sycl::malloc_shared<std::uint32_t>(bin_count, queue);
  std::array<std::uint32_t, bin_count> expected{};
  const std::vector<float> values = random_floats(byte_count, 1);
  for (std::size_t i = 0; i < byte_count; ++i) {
    bytes[i] = values[i] * values[i] * (bin_count - 1);
    ++expected[bytes[i]];
  }

  const double seconds = best_seconds(queue, [&] { count_bytes(queue, bytes, bins); });
  std::printf("Histogram: %zu bytes in %.1f ms, %.2f GB/s\n", byte_count, seconds * 1e3,
              byte_count / seconds / 1e9);

  const bool right = std::equal(expected.begin(), expected.end(), bins);
  sycl::free(bytes, queue);
  sycl::free(bins, queue);
  return right;
}

}  // namespace

int main() { return run_example(histogram); }
