#include "support/runtime.hpp"

namespace {

using falx::test::shared_array;
using Group = sycl::group<1>;
using Item = sycl::h_item<1>;

constexpr std::size_t groups = 3;
constexpr std::size_t group_size = 40;

/// Runs `kernel(group, results)`, and returns the `count` results.
template <typename Kernel>
std::vector<int> run(std::size_t count, Kernel kernel) {
  sycl::queue queue;
  const auto results = shared_array<int>(queue, count);
  queue.submit([&](sycl::handler& h) {
    h.parallel_for_work_group(sycl::range{groups}, sycl::range{group_size},
                              [kernel, to = results.get()](Group group) { kernel(group, to); });
  });
  queue.wait_and_throw();
  return {&results[0], &results[count]};
}

int add(int& to, int value) {
  return sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::device>(to)
      .fetch_add(value);
}

struct Counted {
  int value = 5;
  int* destroyed = nullptr;
  ~Counted() { add(*destroyed, 1); }
};

}  // namespace

TEST_CASE("The group's scope runs once, and its work-items see what it did", "[smoke]") {
  const auto results = run(1 + 2 * groups, [](Group group, int* to) {
    const int ticket = add(to[0], 1);
    to[1 + ticket] += 1;
    group.parallel_for_work_item([&](Item) { add(to[1 + groups + ticket], to[1 + ticket]); });
    to[1 + ticket] += 10;
  });
  CHECK(results == std::vector{3, 11, 11, 11, 40, 40, 40});
}

TEST_CASE("Work-items share the variables of their group", "[smoke]") {
  const auto results = run(3 * groups, [](Group group, int* to) {
    const int number = group.get_group_id(0);
    int chosen = -1;
    int count = 0;
    int values[group_size];
    group.parallel_for_work_item([&](Item item) {
      const int i = item.get_local_id(0);
      if (i == 17 + number) chosen = i;
      add(count, 1);
      values[i] = i * number;
    });
    for (std::size_t step = 32; step > 0; step /= 2) {
      group.parallel_for_work_item(sycl::range{step}, [&](Item item) {
        const std::size_t i = item.get_local_id(0);
        if (i + step < group_size) values[i] += values[i + step];
      });
    }
    to[3 * number] = chosen;
    to[3 * number + 1] = count;
    to[3 * number + 2] = values[0];
  });
  CHECK(results == std::vector{17, 40, 0, 18, 40, 780, 19, 40, 1560});
}

TEST_CASE("The group's control flow may depend on what its work-items wrote") {
  const auto results = run(2 * groups, [](Group group, int* to) {
    const int number = group.get_group_id(0);
    if (number == 1) return;
    int left[group_size];
    for (std::size_t i = 0; i < group_size; ++i) left[i] = i % 5 + number;
    int rounds = 0;
    for (bool busy = true; busy; ++rounds) {
      busy = false;
      group.parallel_for_work_item([&](Item item) {
        if (--left[item.get_local_id(0)] > 0 && item.get_local_id(0) == 4) busy = true;
      });
    }
    std::size_t first_zero = 0;
    for (; first_zero < group_size; ++first_zero)
      if (left[first_zero] == 0) break;
    to[2 * number] = rounds;
    to[2 * number + 1] = first_zero;
  });
  CHECK(results == std::vector{4, 4, 0, 0, 6, 4});
}

TEST_CASE("private_memory lasts from one parallel_for_work_item to the next", "[smoke]") {
  const auto results = run(1 + groups * group_size, [](Group group, int* to) {
    sycl::private_memory<Counted> counted(group);
    sycl::private_memory<int[3]> row(group);
    const std::array<int, 2> table{100, 200};
    group.parallel_for_work_item([&](Item item) {
      counted(item).value += item.get_global_id(0);
      counted(item).destroyed = to;
      row(item)[item.get_local_id(0) % 3] = 1000;
    });
    group.parallel_for_work_item([&, table](Item item) {
      const std::size_t i = item.get_global_id(0);
      to[1 + i] = counted(item).value + row(item)[item.get_local_id(0) % 3] + table[i % 2];
    });
  });
  CHECK(results[0] == groups * group_size);
  for (int i = 0; i < results[0]; ++i) REQUIRE(results[1 + i] == 1105 + i + i % 2 * 100);
}

TEST_CASE("A logical range is shared out among the work-items") {
  sycl::queue queue;
  const auto visits = shared_array<int>(queue, 2 * 5 * 70);
  const auto kernel = [to = visits.get()](sycl::group<2> group) {
    group.parallel_for_work_item(sycl::range{5, 70}, [&](sycl::h_item<2> item) {
      const bool is_mine = item.get_local_id() % sycl::id(item.get_physical_local_range()) ==
                           item.get_physical_local_id();
      to[group.get_group_linear_id() * 5 * 70 + item.get_local().get_linear_id()] += is_mine;
    });
  };
  queue
      .submit(
          [&](sycl::handler& h) { h.parallel_for_work_group({1, 2}, sycl::range{3, 4}, kernel); })
      .wait();
  queue.submit([&](sycl::handler& h) { h.parallel_for_work_group(sycl::range{2, 1}, kernel); })
      .wait();
  CHECK(std::count(&visits[0], &visits[2 * 5 * 70], 2) == 2 * 5 * 70);
}

TEST_CASE("Without a group size, a kernel that uses global ids has one work-item in a group",
          "[plugin]") {
  sycl::queue queue;
  const auto seen = shared_array<std::size_t>(queue, 2 * groups);
  const auto run_with = [&](auto observe) {
    queue.submit([&](sycl::handler& h) {
      h.parallel_for_work_group(sycl::range{groups}, [observe, to = seen.get()](Group group) {
        group.parallel_for_work_item(sycl::range{2}, [&](Item item) {
          to[group.get_group_id(0) * 2 + item.get_local_id(0)] = observe(item);
        });
      });
    });
    queue.wait_and_throw();
    return std::vector<std::size_t>(&seen[0], &seen[2 * groups]);
  };
  using Sizes = std::vector<std::size_t>;
  CHECK(run_with([](Item item) { return item.get_global_id(0); }) == Sizes{0, 0, 1, 1, 2, 2});
  CHECK(run_with([](Item item) { return item.get_global_range(0); }) == Sizes(6, groups));
  CHECK(run_with([](Item item) { return item.get_physical_local_range(0); }) == Sizes(6, 32));
}

TEST_CASE("Local accessors and group copies work beside the group's variables") {
  sycl::queue queue;
  std::vector<int> numbers(64);
  std::iota(numbers.begin(), numbers.end(), 0);
  sycl::buffer buffer(numbers);
  queue.submit([&](sycl::handler& h) {
    const sycl::accessor data(buffer, h);
    const sycl::local_accessor<int> tile(64, h);
    h.parallel_for_work_group(sycl::range{1}, sycl::range{64}, [=](Group group) {
      constexpr auto yes = sycl::access::decorated::yes;
      int doubled[64];
      group.wait_for(
          group.async_work_group_copy(tile.get_multi_ptr<yes>(), data.get_multi_ptr<yes>(), 64));
      group.parallel_for_work_item(
          [&](Item i) { doubled[i.get_local()] = 2 * tile[i.get_local()]; });
      group.parallel_for_work_item([&](Item i) {
        data[i.get_local()] = doubled[63 - i.get_local_id(0)] + tile[i.get_local()];
      });
    });
  });
  const auto results = falx::test::contents(buffer);
  for (int i = 0; i < 64; ++i) REQUIRE(results[i] == 126 - i);
}
