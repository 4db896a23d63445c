#include "support/kernel_checks.hpp"
#include "support/runtime.hpp"

using namespace falx::test;
namespace oneapi = sycl::ext::oneapi::experimental;

namespace {

struct InEights {
  std::size_t* size;

  void operator()(sycl::nd_item<1> item) const {
    if (item.get_global_id(0) == 0) *size = item.get_local_range(0);
  }
  static auto get(oneapi::properties_tag) { return oneapi::properties{oneapi::work_group_size<8>}; }
};

}  // namespace

TEST_CASE("A barrier orders an out-of-order queue", "[smoke]") {
  sycl::queue queue;
  const auto value = shared_array<unsigned>(queue, 1);
  Gate gate(queue);
  step(queue, value.get(), 1, {gate.event()});
  const sycl::event barrier = queue.ext_oneapi_submit_barrier();
  step(queue, value.get(), 2);
  queue.ext_oneapi_submit_barrier();
  queue.submit([&](sycl::handler& h) { h.host_task([&] { value[0] = stepped(value[0], 3); }); });
  CHECK_FALSE(is_complete(barrier));
  CHECK_FALSE(queue.ext_oneapi_empty());
  gate.open();
  queue.wait();
  CHECK(value[0] == stepped(stepped(1, 2), 3));
}

TEST_CASE("A barrier with a list waits for that alone") {
  sycl::queue queue;
  sycl::queue other;
  const auto value = shared_array<unsigned>(queue, 1);
  const Gate unrelated(queue);
  Gate gate(other);
  queue.ext_oneapi_submit_barrier({step(other, value.get(), 1, {gate.event()})});
  sycl::event last = step(queue, value.get(), 2);
  CHECK_FALSE(is_complete(last));
  gate.open();
  last.wait();
  CHECK(value[0] == stepped(1, 2));
}

TEST_CASE("Rectangles are copied and filled", "[smoke]") {
  sycl::queue queue;
  auto grid = shared_vector<short>(queue, 12);
  const short source[] = {1, 2, 3, 4, 5, 6};
  sycl::event last = queue.ext_oneapi_fill2d(grid.data(), 4, short{9}, 3, 3);
  last = queue.ext_oneapi_copy2d(source, 3, &grid[1], 4, 2, 2, last);
  queue.ext_oneapi_memset2d(&grid[8], 2, 1, 2, 2, {last}).wait();
  CHECK(std::ranges::equal(grid, std::array{9, 1, 2, 0, 9, 4, 5, 0, 0x101, 0x101, 9, 0}));

  queue.ext_oneapi_memcpy2d(grid.data(), 4, source, 4, 4, 3).wait();
  CHECK(std::equal(source, source + 6, grid.begin()));
  queue.ext_oneapi_memcpy2d(nullptr, 0, nullptr, 0, 0, 5).wait();
  check_error(sycl::errc::invalid, {"5 wide", "4 apart"},
              [&] { queue.ext_oneapi_copy2d(source, 5, grid.data(), 4, 5, 1); });
}

TEST_CASE("The enqueue functions take a queue or a handler") {
  sycl::queue queue{
      {sycl::property::queue::in_order{}, sycl::ext::oneapi::property::queue::discard_events{}}};
  auto memory = shared_vector<int>(queue, 9);
  int* values = memory.data();
  oneapi::fill(queue, values, 1, 8);
  oneapi::parallel_for(queue, sycl::range<1>(8), [=](sycl::id<1> i) { values[i] += i; });
  oneapi::submit(queue, [&](sycl::handler& h) { oneapi::single_task(h, [=] { values[0] = 11; }); });
  oneapi::nd_launch(
      queue, oneapi::launch_config{sycl::nd_range<1>(8, 4)},
      [=](sycl::nd_item<1> item, auto& sum) { sum += values[item.get_global_id(0)]; },
      sycl::reduction(values + 8, sycl::plus<>()));
  oneapi::submit_with_event(queue, [](sycl::handler& h) { oneapi::barrier(h); }).wait();
  CHECK(values[8] == 46);
}

TEST_CASE("A list of properties has one type in any order") {
  constexpr oneapi::properties list{oneapi::sub_group_size<8>, oneapi::work_group_size<2, 3>};
  STATIC_REQUIRE(std::is_same_v<decltype(list),
                                const decltype(oneapi::properties{oneapi::work_group_size<2, 3>,
                                                                  oneapi::sub_group_size<8>})>);
  STATIC_REQUIRE(list.get_property<oneapi::sub_group_size_key>().value == 8);
  STATIC_REQUIRE(list.get_property<oneapi::work_group_size_key>()[1] == 3);
  STATIC_REQUIRE(!list.has_property<oneapi::device_has_key>());
}

TEST_CASE("Kernel properties act as attributes do", "[plugin]") {
  sycl::queue queue;
  const auto result = shared_array<std::size_t>(queue, 2);
  std::size_t* size = result.get();
  queue.parallel_for(sycl::nd_range<1>(8, 8), InEights{size}).wait();
  CHECK(*size == 8);
  check_error(sycl::errc::nd_range, {"InEights"},
              [&] { queue.parallel_for(sycl::nd_range<1>(8, 4), InEights{size}); });
  check_error(sycl::errc::nd_range, {"InEights"}, [&] {
    queue.parallel_for(sycl::nd_range<1>(8, 4), oneapi::properties{oneapi::work_group_size_hint<4>},
                       InEights{size});
  });
  check_error(sycl::errc::kernel_not_supported, {"aspect::custom"}, [&] {
    queue.single_task(oneapi::properties{oneapi::device_has<sycl::aspect::custom>}, [] {});
  });

  if (!std::ranges::contains(queue.get_device().get_info<sycl::info::device::sub_group_sizes>(), 8))
    return;
  queue
      .parallel_for(sycl::nd_range<1>(32, 32), oneapi::properties{oneapi::sub_group_size<8>},
                    sycl::reduction(size + 1, sycl::maximum<>()),
                    [](sycl::nd_item<1> item, auto& most) [[intel::kernel_args_restrict]] {
                      most.combine(item.get_sub_group().get_local_linear_range());
                    })
      .wait();
  CHECK(size[1] == 8);
}

TEST_CASE("The extensions' device queries agree with SYCL's, or name the missing aspect") {
  const sycl::device device;
  CHECK(device.get_info<sycl::ext::oneapi::info::device::num_compute_units>() ==
        device.get_info<sycl::info::device::max_compute_units>());
  CHECK(device.get_info<oneapi::info::device::max_work_groups<2>>()[1] ==
        device.get_info<sycl::khr::info::device::max_work_group_range<2>>()[1]);
  CHECK_FALSE(device.has(sycl::aspect::ext_intel_free_memory));
  check_error(sycl::errc::feature_not_supported, {"aspect::ext_intel_free_memory"},
              [&] { device.get_info<sycl::ext::intel::info::device::free_memory>(); });
}

TEST_CASE("A backend can be printed") {
  CHECK((std::ostringstream{} << sycl::backend::ext_oneapi_level_zero).str() == "level-zero");
}
