// Launches that are large enough to be shared among threads, a run of tiles each.
#include "support/catch.hpp"
#include "support/guarded_array.hpp"

#include <sycl/sycl.hpp>

#include <algorithm>

namespace {

using falx::test::GuardedArray;

template <typename T>
using Atomic = sycl::atomic_ref<T, sycl::memory_order::relaxed, sycl::memory_scope::device>;

/// The index of the first element that is not `expected(index)`, or the size.
template <typename T, typename Expected>
std::size_t first_wrong(const GuardedArray<T>& array, Expected expected) {
  std::size_t index = 0;
  while (index < array.size() && array[index] == expected(index)) ++index;
  return index;
}

}  // namespace

TEST_CASE("Each work-item of a large, odd range runs once", "[vectorizer]") {
  sycl::queue queue;
  const sycl::range<3> extent{67, 131, 45};
  const GuardedArray<int> cells{queue, extent.size()};
  // Memory runs along the middle dimension, which invites lanes there.
  queue
      .parallel_for(extent,
                    [data = cells.begin()](sycl::id<3> id) {
                      const std::size_t index = (((id[0] * 45) + id[2]) * 131) + id[1];
                      data[index] += static_cast<int>(index) + 1;
                    })
      .wait_and_throw();
  REQUIRE(first_wrong(cells, [](int index) { return index + 1; }) == cells.size());
}

TEST_CASE("A grid-stride loop visits each element once", "[vectorizer][smoke]") {
  sycl::queue queue;
  const std::size_t items = GENERATE(37, 5003);
  const GuardedArray<int> cells{queue, 300007};
  const GuardedArray<int> visits{queue, items};
  queue
      .parallel_for(
          items,
          [data = cells.begin(), size = cells.size(), out = visits.begin()](sycl::item<1> item) {
            int count = 0;
            for (std::size_t i = item[0]; i < size; i += item.get_range(0)) data[i] += ++count;
            out[item[0]] = count;
          })
      .wait_and_throw();
  REQUIRE(first_wrong(cells, [&](std::size_t i) { return static_cast<int>(i / items) + 1; }) ==
          cells.size());
  REQUIRE(first_wrong(visits, [&](std::size_t i) {
            return static_cast<int>((cells.size() - i + items - 1) / items);
          }) == items);
}

TEST_CASE("A barrier waits for every round of a grid-stride loop", "[vectorizer]") {
  sycl::queue queue;
  constexpr std::size_t group_size = 192;
  constexpr std::size_t items = 11 * group_size;
  const GuardedArray<int> ones{queue, (20 * items) + 70};
  const GuardedArray<int> counts{queue, items};
  std::fill(ones.begin(), ones.end(), 1);
  queue
      .submit([&](sycl::handler& handler) {
        const sycl::local_accessor<int> tile{group_size, handler};
        handler.parallel_for(
            sycl::nd_range<1>{items, group_size}, [=, data = ones.begin(), size = ones.size(),
                                                   out = counts.begin()](sycl::nd_item<1> item) {
              int sum = 0;
              for (std::size_t i = item.get_global_id(0); i < size; i += items) sum += data[i];
              tile[item.get_local_id(0)] = sum;
              sycl::group_barrier(item.get_group());
              out[item.get_global_id(0)] = tile[group_size - 1 - item.get_local_id(0)];
            });
      })
      .wait_and_throw();
  const auto expected = [](std::size_t i) {
    return i >= group_size - 70 && i < group_size ? 21 : 20;
  };
  REQUIRE(first_wrong(counts, expected) == items);
}

TEST_CASE("No atomic update is lost among many addresses", "[vectorizer][smoke]") {
  sycl::queue queue;
  constexpr int bins = 10007;
  constexpr int rounds = 30;
  const GuardedArray<int> counts{queue, bins};
  const GuardedArray<float> weights{queue, bins};
  const GuardedArray<long> latest{queue, 1};
  queue
      .parallel_for(bins * rounds,
                    [count = counts.begin(), weight = weights.begin(),
                     last = latest.begin()](sycl::id<1> id) {
                      const long i = static_cast<long>(id[0]);
                      const long bin = i * 4096 % bins;
                      Atomic<int>{count[bin]} += static_cast<int>(bin % 3);
                      Atomic<float>{weight[i / rounds]} += 0.5F;
                      Atomic<long>{*last}.fetch_max(i);
                    })
      .wait_and_throw();
  REQUIRE(first_wrong(counts, [](int bin) { return rounds * (bin % 3); }) == bins);
  REQUIRE(first_wrong(weights, [](int) { return rounds * 0.5F; }) == bins);
  REQUIRE(latest[0] == (bins * rounds) - 1);
}
