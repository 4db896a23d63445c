// Integer hashes and counter-based random numbers.
#include "worker/benchmark.hpp"

namespace bench {
namespace {

std::uint32_t rotate_left(std::uint32_t x, int bits) { return x << bits | x >> (32 - bits); }

/// MurmurHash3's 32-bit mixing, over keys of several words that lie one after another.
Workload murmur(Device& device) {
  const unsigned n = device.size(500'009U, 8'000'009U);
  const unsigned words = at_run_time(8U);
  const std::uint32_t* keys = device.upload(random_values(n * words, 0U, ~0U));
  auto* hashes = device.allocate<std::uint32_t>(n);
  const auto run = [=, &device] {
    device.queue.parallel_for(sycl::nd_range<1>{round_up(n, 256), 256}, [=](sycl::nd_item<1> item) {
      const unsigned i = item.get_global_id(0);
      if (i >= n) return;
      std::uint32_t hash = 42;
      for (unsigned word = 0; word < words; ++word) {
        hash ^= rotate_left(keys[i * words + word] * 0xcc9e2d51, 15) * 0x1b873593;
        hash = rotate_left(hash, 13) * 5 + 0xe6546b64;
      }
      hash ^= words * 4;
      hash = (hash ^ hash >> 16) * 0x85ebca6b;
      hash = (hash ^ hash >> 13) * 0xc2b2ae35;
      hashes[i] = hash ^ hash >> 16;
    });
  };
  return {{4.0 * n * words, 4.0 * n, (7.0 * words + 9) * n, Arithmetic::int32},
          {},
          device.output<std::uint32_t>(hashes, n),
          run,
          [=] { twin_murmur(hashes, keys, words, n); }};
}

/// Philox 4x32 with ten rounds. Each work-item draws several blocks and keeps their xor.
Workload philox(Device& device) {
  const auto n = device.size<std::size_t>(65'536, 4'194'304);
  const unsigned draws = at_run_time(16U);
  const std::uint32_t seed = at_run_time(2024U);
  auto* out = device.allocate<std::uint32_t>(n);
  const auto run = [=, &device] {
    device.queue.parallel_for(sycl::range<1>{n}, [=](sycl::id<1> id) {
      std::uint32_t folded = 0;
      for (unsigned draw = 0; draw < draws; ++draw) {
        std::uint32_t counter[4] = {static_cast<std::uint32_t>(id[0]), draw, 0, 0};
        std::uint32_t key[2] = {seed, ~seed};
        for (int round = 0; round < 10; ++round) {
          const std::uint64_t first = std::uint64_t{0xd2511f53} * counter[0];
          const std::uint64_t second = std::uint64_t{0xcd9e8d57} * counter[2];
          counter[0] = static_cast<std::uint32_t>(second >> 32) ^ counter[1] ^ key[0];
          counter[1] = static_cast<std::uint32_t>(second);
          counter[2] = static_cast<std::uint32_t>(first >> 32) ^ counter[3] ^ key[1];
          counter[3] = static_cast<std::uint32_t>(first);
          key[0] += 0x9e3779b9;
          key[1] += 0xbb67ae85;
        }
        folded ^= counter[0] ^ counter[1] ^ counter[2] ^ counter[3];
      }
      out[id] = folded;
    });
  };
  return {{0, 4.0 * n, 84.0 * draws * n, Arithmetic::int32},
          {},
          device.output<std::uint32_t>(out, n),
          run,
          [=] { twin_philox(out, draws, seed, n); }};
}

const Kind kind{"hashing", {{"murmur", murmur}, {"philox", philox}}};

}  // namespace
}  // namespace bench
