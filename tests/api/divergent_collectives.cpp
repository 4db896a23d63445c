// Barriers and shuffles that only a part of the work-group reaches.
#include "support/kernel_checks.hpp"

#include <sycl/sycl.hpp>

#include <vector>

namespace {

/// What `function(item, tile)` returns for each work-item; `tile` has an int for each of a group.
template <typename Function>
std::vector<int> run_groups(std::size_t groups, std::size_t group_size, Function function) {
  std::vector<int> results(groups * group_size);
  sycl::buffer buffer{results};
  sycl::queue{}.submit([&](sycl::handler& handler) {
    const sycl::accessor out{buffer, handler, sycl::write_only};
    const sycl::local_accessor<int> tile{group_size, handler};
    handler.parallel_for(sycl::nd_range<1>{results.size(), group_size}, [=](sycl::nd_item<1> item) {
      out[item.get_global_id()] = function(item, tile);
    });
  });
  const sycl::host_accessor done{buffer, sycl::read_only};
  return {done.begin(), done.end()};
}

}  // namespace

TEST_CASE("Work-items that return early do not hold up a barrier", "[groups][smoke][undefined]") {
  const auto results = run_groups(2, 48, [](sycl::nd_item<1> item, const auto& tile) {
    const int id = static_cast<int>(item.get_local_id(0));
    if (id % 3 == 0) return -1;
    int value = id;
    for (std::size_t round = 0; round <= item.get_group(0); ++round) {
      tile[id] = value;
      sycl::group_barrier(item.get_group());
      value = 100 + tile[id % 3 == 1 ? id + 1 : id - 1];
      sycl::group_barrier(item.get_group());
    }
    return value;
  });
  for (int id = 0; id < 48; ++id) {
    CAPTURE(id);
    const int partner = id % 3 == 1 ? id + 1 : id - 1;
    REQUIRE(results[id] == (id % 3 == 0 ? -1 : 100 + partner));
    REQUIRE(results[48 + id] == (id % 3 == 0 ? -1 : 200 + id));
  }
}

TEST_CASE("Local memory can be read in descending order", "[groups]") {
  constexpr int size = 64;
  sycl::queue queue;
  sycl::buffer<int> reversed{2 * size};
  queue.submit([&](sycl::handler& h) {
    const sycl::accessor out{reversed, h};
    const sycl::local_accessor<int> tile{size, h};
    h.parallel_for(sycl::nd_range<1>{2 * size, size}, [=](sycl::nd_item<1> item) {
      tile[item.get_local_id(0)] = static_cast<int>(item.get_global_id(0));
      item.barrier();
      out[item.get_global_id(0)] = tile[size - 1 - item.get_local_id(0)];
    });
  });
  const sycl::host_accessor seen{reversed};
  for (int i = 0; i < 2 * size; ++i) CHECK(seen[i] == i / size * size + size - 1 - i % size);
}

TEST_CASE("Sub-groups shuffle different numbers of times before a barrier", "[groups]") {
  // Each sub-group rotates its lanes once more than the one before it. The result is the distance
  // from what that should give, as seen by the mirrored work-item.
  const auto errors = run_groups(3, 100, [](sycl::nd_item<1> item, const auto& tile) {
    const sycl::sub_group sub_group = item.get_sub_group();
    const int lane = static_cast<int>(sub_group.get_local_linear_id());
    const int lanes = static_cast<int>(sub_group.get_local_linear_range());
    const int turns = static_cast<int>(sub_group.get_group_linear_id());
    int value = lane;
    for (int turn = 0; turn < turns; ++turn)
      value = sycl::select_from_group(sub_group, value, (lane + 1) % lanes);
    const std::size_t id = item.get_local_id(0);
    tile[id] = 1000 * static_cast<int>(id) + value - (lane + turns) % lanes;
    sycl::group_barrier(item.get_group());
    return tile[99 - id];
  });
  for (std::size_t i = 0; i < errors.size(); ++i)
    REQUIRE(errors[i] == 1000 * (99 - static_cast<int>(i % 100)));
}

TEST_CASE("A value read before a barrier outlives the memory that it came from", "[groups]") {
  const auto results = run_groups(1, 64, [](sycl::nd_item<1> item, const auto& tile) {
    const std::size_t id = item.get_local_id(0);
    tile[id] = static_cast<int>(id);
    sycl::group_barrier(item.get_group());
    const int mirrored = tile[63 - id];
    sycl::group_barrier(item.get_group());
    tile[id] = 1000;
    sycl::group_barrier(item.get_group());
    return mirrored + tile[id ^ 1];
  });
  for (int id = 0; id < 64; ++id) REQUIRE(results[id] == 1063 - id);
}

#pragma clang diagnostic ignored "-Wsometimes-uninitialized"
TEST_CASE("A value that only the leader has set can be broadcast", "[compiled][plugin]") {
  sycl::queue queue;
  auto counts = falx::test::shared_vector<int>(queue, 2);
  queue
      .parallel_for(
          sycl::nd_range<1>(64, 64),
          [counts = counts.data()](sycl::nd_item<1> item) {
            using Counter =
                sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::device>;
            const sycl::sub_group lanes = item.get_sub_group();
            int ticket;
            if (lanes.leader()) ticket = Counter {
                counts[0]
              }
            ++;
            ticket = sycl::group_broadcast(lanes, ticket);  // NOLINT(clang-analyzer-*)
            if (ticket == 0 && lanes.leader()) counts[1] = lanes.get_group_linear_range();
          })
      .wait_and_throw();
  CHECK(counts[0] == counts[1]);
}
