// Launches at the limits of a GPU's driver, which must not show.
#include "support/runtime.hpp"

#include <numeric>

using namespace falx::test;

namespace {

constexpr std::size_t past_a_grid = 66'000;

template <typename T>
bool all_are(const T* values, std::size_t count, auto expected) {
  for (std::size_t i = 0; i < count; ++i)
    if (values[i] != expected(i)) return false;
  return true;
}

}  // namespace

TEST_CASE("Any dimension can have many groups, and long ones", "[launch]") {
  sycl::queue queue;
  const auto longest = queue.get_device().get_info<sycl::info::device::max_work_item_sizes<3>>();
  const std::size_t deep = std::min<std::size_t>(longest[0], 128);
  const sycl::nd_range<3> shapes[] = {{{past_a_grid, 2, 3}, {1, 1, 3}},
                                      {{2, past_a_grid, 3}, {1, 1, 3}},
                                      {{2 * deep, 3, 4}, {deep, 1, 2}}};
  for (const sycl::nd_range<3>& shape : shapes) {
    const std::size_t count = shape.get_global_range().size();
    const auto seen = shared_array<std::size_t>(queue, count);
    queue
        .parallel_for(shape,
                      [out = seen.get()](sycl::nd_item<3> item) {
                        const sycl::range<3> size = item.get_global_range();
                        std::size_t place = 0;
                        for (int d = 0; d < 3; ++d)
                          place = place * size[d] + item.get_group(d) * item.get_local_range(d) +
                                  item.get_local_id(d);
                        out[item.get_global_linear_id()] += place + 1;
                      })
        .wait_and_throw();
    CHECK(all_are(seen.get(), count, [](std::size_t i) { return i + 1; }));
  }
}

TEST_CASE("One kernel serves many group sizes", "[launch][compiled]") {
  sycl::queue queue;
  // PoCL compiles for each size by itself, and slowly.
  if (queue.get_backend() != sycl::backend::ext_falx_host && queue.get_device().is_cpu()) return;
  const auto sums = shared_array<std::size_t>(queue, 3);
  for (std::size_t width = 1; width <= 23; width += 2) {
    queue
        .parallel_for(sycl::nd_range<2>{{15, width}, {5, width}},
                      [out = sums.get()](sycl::nd_item<2> item) {
                        const std::size_t own = item.get_local_id(0) * 100 + item.get_local_id(1);
                        const auto sum =
                            sycl::reduce_over_group(item.get_group(), own, sycl::plus{});
                        if (item.get_group().leader()) out[item.get_group(0)] = sum;
                      })
        .wait_and_throw();
    CAPTURE(width);
    CHECK(all_are(sums.get(), 3, [&](auto) { return 1000 * width + 5 * width * (width - 1) / 2; }));
  }
}

TEST_CASE("A kernel can have all the local memory that the device reports", "[launch]") {
  sycl::queue queue;
  const std::size_t count =
      queue.get_device().get_info<sycl::info::device::local_mem_size>() / sizeof(int);
  const auto sums = shared_array<std::size_t>(queue, 64);
  queue.submit([&](sycl::handler& handler) {
    const sycl::local_accessor<int> tile{count, handler};
    handler.parallel_for(sycl::nd_range<1>{64, 32}, [=, out = sums.get()](sycl::nd_item<1> item) {
      for (std::size_t i = item.get_local_id(0); i < count; i += 32) tile[i] = static_cast<int>(i);
      sycl::group_barrier(item.get_group());
      for (std::size_t i = item.get_local_id(0); i < count; i += 32)
        out[item.get_global_id(0)] += tile[count - 1 - i];
    });
  });
  queue.wait_and_throw();
  CHECK(std::accumulate(sums.get(), sums.get() + 64, std::size_t{0}) == count * (count - 1));
}

TEST_CASE("A closure can be larger than a driver's parameters", "[launch]") {
  sycl::queue queue;
  std::array<int, 10'000> table{};
  std::ranges::iota(table, 5);
  const auto copy = shared_array<int>(queue, table.size());
  queue.parallel_for(table.size(), [table, out = copy.get()](std::size_t i) { out[i] = table[i]; })
      .wait_and_throw();
  CHECK(std::ranges::equal(table, std::span{copy.get(), table.size()}));
}

TEST_CASE("A large launch stays right as its pointers move and come to overlap", "[launch]") {
  constexpr std::size_t count = 1'200'007;
  sycl::queue queue;
  const auto first = shared_array<int>(queue, count + 3);
  const auto second = shared_array<int>(queue, count + 3);
  const std::pair<int*, int*> pairs[] = {
      {first.get(), second.get()}, {first.get(), first.get()}, {first.get() + 1, second.get() + 3}};
  for (const auto& [in, out] : pairs) {
    for (int repeat = 0; repeat < 3; ++repeat) {
      std::iota(in, in + count, repeat);
      queue.prefetch(in, count * sizeof(int)).wait();
      queue
          .parallel_for(count,
                        [in, out](std::size_t i) {
                          out[i] = in[i] + 1;
                          out[i] += in[i];
                        })
          .wait_and_throw();
      const int seen_again = in == out ? 2 : 1;
      CHECK(all_are(out, count, [&](std::size_t i) {
        return 2 * (static_cast<int>(i) + repeat) + seen_again;
      }));
    }
  }
}
