#include "support/runtime.hpp"

using namespace falx::test;
using sycl::errc;
namespace device_info = sycl::info::device;

namespace {

struct CountItems {
  int* counts;

  template <typename Item>
  void operator()(Item item) const {
    ++counts[item.get_linear_id()];
  }
};

struct MarkGroups {
  int* marks;

  void operator()(sycl::nd_item<2> item) const { marks[item.get_global_linear_id()] += 1; }
};

void use_local_memory(sycl::queue& queue, std::size_t count) {
  queue.submit([&](sycl::handler& h) {
    sycl::local_accessor<int> tile(count, h);
    h.parallel_for(sycl::nd_range<1>(1, 1), [=](sycl::nd_item<1>) { tile[0] = 1; });
  });
}

}  // namespace

TEST_CASE("parallel_for takes a number, a braced list and events", "[launch][smoke]") {
  sycl::queue queue;
  const auto counts = shared_array<int>(queue, 7);
  const CountItems kernel{counts.get()};
  std::vector<sycl::event> events{queue.parallel_for(6, kernel)};
  sycl::event last = queue.parallel_for({2, 3}, events, kernel);
  last = queue.parallel_for(sycl::range(1, 2, 3), last, kernel);
  last = queue.parallel_for({6}, {last, events[0]}, kernel);
  queue
      .submit([&](sycl::handler& h) {
        h.depends_on(last);
        h.parallel_for(3, kernel);
      })
      .wait();
  CHECK(std::vector(counts.get(), counts.get() + 7) == std::vector{5, 5, 5, 4, 4, 4, 0});
}

TEST_CASE("parallel_for takes an offset", "[launch]") {
  sycl::queue queue;
  const auto marks = shared_array<int>(queue, 4);
  queue
      .submit([&, out = marks.get()](sycl::handler& h) {
        h.parallel_for<class WithOffset>(sycl::range(2), sycl::id(1),
                                         [=](sycl::id<1> i) { out[i] = 1; });
      })
      .wait();
  CHECK(std::vector(marks.get(), marks.get() + 4) == std::vector{0, 1, 1, 0});
}

TEST_CASE("an empty range runs nothing, in its turn", "[launch]") {
  sycl::queue queue;
  Gate gate(queue);
  sycl::event end = queue.parallel_for({5, 0}, gate.event(), CountItems{nullptr});
  end = queue.parallel_for(sycl::nd_range<2>({0, 5}, {0, 3}), end, MarkGroups{nullptr});
  CHECK(!is_complete(end));
  gate.open();
  end.wait();
  CHECK(is_complete(gate.event()));
}

TEST_CASE("a wrong nd_range is refused with its numbers", "[launch][smoke]") {
  sycl::queue queue;
  const auto limit = queue.get_device().get_info<device_info::max_work_group_size>();
  const auto launch = [&](sycl::range<2> global, sycl::range<2> local) {
    return [=, &queue] { queue.parallel_for(sycl::nd_range(global, local), MarkGroups{nullptr}); };
  };
  check_error(errc::nd_range, {"8 x 10", "not a multiple", "4 x 3"}, launch({8, 10}, {4, 3}));
  check_error(errc::nd_range, {"4 x 0", "is empty"}, launch({8, 10}, {4, 0}));
  check_error(errc::nd_range,
              {std::to_string(2 * limit) + " items", "allows " + std::to_string(limit)},
              launch({2, limit}, {2, limit}));
  const std::size_t huge = std::size_t{1} << 32;
  check_error(errc::nd_range, {"more work-items"}, launch({huge, huge}, {1, 1}));
  check_error(errc::nd_range, {"negative"}, [&] { queue.parallel_for(-1, CountItems{nullptr}); });
}

TEST_CASE("local memory is checked", "[launch]") {
  sycl::queue queue;
  const auto limit = queue.get_device().get_info<device_info::local_mem_size>();
  check_error(errc::memory_allocation, {std::to_string(4 * limit), "local_mem_size"},
              [&] { use_local_memory(queue, limit); });
  check_error(errc::memory_allocation, {"local accessors"},
              [&] { use_local_memory(queue, std::size_t{1} << 62); });
  check_error(errc::kernel_argument, {"local_accessor", "nd_range"}, [&] {
    queue.submit([](sycl::handler& h) {
      sycl::local_accessor<int> tile(4, h);
      h.parallel_for(4, [=](sycl::id<1> i) { tile[i] = 1; });
    });
  });
}

#ifdef __SYCL_SINGLE_SOURCE__
TEST_CASE("a launch must meet its kernel's attributes", "[launch][plugin]") {
  sycl::queue queue;
  check_error(errc::nd_range, {"FixedGroup", "is 4 x 2", "reqd_work_group_size is 2 x 4"}, [&] {
    queue.parallel_for<class FixedGroup>(sycl::nd_range<2>({4, 4}, {4, 2}),
                                         [](sycl::nd_item<2>)
                                             [[sycl::reqd_work_group_size(2, 4)]] {});
  });
  check_error(errc::kernel_not_supported, {"reqd_work_group_size is 1048576"}, [&] {
    queue.parallel_for(sycl::nd_range<1>(4, 4),
                       [](sycl::nd_item<1>) [[sycl::reqd_work_group_size(1 << 20)]] {});
  });
  check_error(errc::kernel_not_supported, {"reqd_sub_group_size(512)"}, [&] {
    queue.parallel_for(sycl::nd_range<1>(4, 4),
                       [](sycl::nd_item<1>) [[sycl::reqd_sub_group_size(512)]] {});
  });
  check_error(errc::kernel_not_supported, {"aspect::custom"},
              [&] { queue.single_task([]() [[sycl::device_has(sycl::aspect::custom)]] {}); });
}
#endif
