#include "support/kernel_checks.hpp"

#include <CL/sycl.hpp>

using namespace falx::test;
using sycl::id, sycl::nd_range, sycl::range;

static_assert(std::is_same_v<cl::sycl::id<2>, id<2>>);

TEST_CASE("range and id compute element by element", "[index]") {
  check_on_host_and_device([](Checks& check, int one) {
    const range<3> extent(2 * one, 3, 4);
    check(extent.size() == 24);
    check(extent * 2 + extent == range(6, 9, 12));
    check(13 % extent == range(1, 1, 1));
    check((extent > 2) == range(0, 1, 1));
    check(id(extent) - id(1, 1, 1) == id(1, 2, 3));
    check(id<2>() == id(0, 0));

    id<2> index(one, 6);
    index <<= 1;
    index |= id(1, 1);
    check(index++ == id(3, 13));
    check(--index == id(3, 13));

    const id<1> single = 5 * one;
    const int narrowed = single;
    check(narrowed == 5 && single == 5 && 6 != single && single < 6 && single + 1 == 6U);
    check(nd_range<2>({8, 6}, {4, 2}).get_group_range() == range(2, 3));
  });
}

TEST_CASE("nd_item, group and sub_group agree on where a work-item is", "[index][smoke]") {
  sycl::queue queue;
  const nd_range<3> extent({4, 6, 10}, {2, 3, 5}, {1, 2, 3});
  check_each_item(queue, extent, [extent](Checks& check, sycl::nd_item<3> item) {
    const sycl::group<3> group = item.get_group();
    const id<3> local = item.get_local_id();
    check(item.get_nd_range() == extent);
    check(item.get_group_range() == range(2, 2, 2));
    check(item.get_global_id() == group.get_group_id() * id(2, 3, 5) + local + id(1, 2, 3));
    check(item.get_local_linear_id() == local[0] * 15 + local[1] * 5 + local[2]);
    check(item.get_group_linear_id() == group[0] * 4 + group[1] * 2 + group[2]);
    check(group.leader() == (local == id<3>()));
    for (int d = 0; d < 3; ++d) check(item.get_global_range(d) == extent.get_global_range()[d]);

    const sycl::sub_group lanes = item.get_sub_group();
    check(lanes.get_local_id() < lanes.get_local_range()[0]);
    check(lanes.get_local_range()[0] <= lanes.get_max_local_range()[0]);
    check(sycl::reduce_over_group(group, lanes.leader() ? lanes.get_local_linear_range() : 0,
                                  sycl::plus<>()) == 30);
    check(sycl::reduce_over_group(group, lanes.get_group_linear_id() + 1, sycl::maximum<>()) ==
          lanes.get_group_linear_range());
  });
}

TEST_CASE("multi_ptr converts and moves like a pointer", "[multi_ptr]") {
  using sycl::access::address_space, sycl::access::decorated;
  static_assert(!std::is_convertible_v<int*, sycl::raw_global_ptr<int>>);
  static_assert(!std::is_convertible_v<sycl::raw_generic_ptr<int>, sycl::raw_global_ptr<int>>);
  static_assert(
      !std::is_constructible_v<sycl::raw_global_ptr<int>, sycl::raw_global_ptr<const void>>);

  check_on_host_and_device([](Checks& check, int one) {
    int values[4] = {10, 11, 12, 13};
    auto pointer =
        sycl::address_space_cast<address_space::private_space, decorated::yes>(values + one);
    check(*pointer == 11 && pointer[2] == 13 && *(pointer - 1) == 10);
    check(*pointer++ == 11);
    check(*pointer == 12);

    const sycl::raw_generic_ptr<const int> generic = pointer;
    const sycl::raw_generic_ptr<const void> untyped = generic;
    check(static_cast<sycl::raw_generic_ptr<const int>>(untyped) == generic);
    check(*static_cast<sycl::raw_private_ptr<const int>>(generic) == 12);

    const sycl::private_ptr<int> legacy = values;
    check(legacy < pointer && pointer - legacy == 2 && legacy != nullptr);
    check(nullptr < legacy && !(untyped <= nullptr) && nullptr >= sycl::raw_local_ptr<int>());
  });
}

TEST_CASE("span views arrays, containers and pairs of iterators", "[span]") {
  static_assert(!std::is_constructible_v<sycl::span<int, 3>, std::array<int, 4>&>);
  static_assert(!std::is_constructible_v<sycl::span<int>, const std::vector<int>&>);

  std::vector<int> values{1, 2, 3, 4};
  const sycl::span middle(values.begin() + 1, values.end() - 1);
  CHECK(middle.data() == &values[1]);
  CHECK(middle.size() == 2);
  CHECK(sycl::span<const int, 3>(values.cbegin(), 3).last<1>()[0] == 3);
  CHECK(sycl::span(values.data(), 2).back() == 2);
}

TEST_CASE("async_work_group_copy gathers to and scatters from local memory", "[group]") {
  sycl::queue queue;
  constexpr int count = 21;
  auto source = shared_vector<int>(queue, 3 * count);
  auto target = shared_vector<int>(queue, 2 * count, -1);
  std::iota(source.begin(), source.end(), 0);

  queue
      .submit([&](sycl::handler& handler) {
        const sycl::local_accessor<int> tile(count, handler);
        const sycl::decorated_global_ptr<const int> from(source.data());
        const sycl::decorated_global_ptr<int> to(target.data());
        handler.parallel_for(nd_range<1>(8, 8), [=](sycl::nd_item<1> item) {
          const sycl::decorated_local_ptr<int> local = tile;
          item.async_work_group_copy(local, from, count, 3).wait();
          if (item.get_local_id(0) == 7) tile[0] = tile[count - 1];
          item.barrier(sycl::access::fence_space::local_space);
          item.wait_for(item.async_work_group_copy(to, local, count, 2));
        });
      })
      .wait_and_throw();

  CHECK(target[0] == 3 * (count - 1));
  for (int i = 1; i < 2 * count; ++i) CHECK(target[i] == (i % 2 == 0 ? i / 2 * 3 : -1));
}

TEST_CASE("span views arrays and containers", "[span]") {
  std::array values{1, 2, 3, 4, 5};
  const sycl::span whole(values);
  static_assert(decltype(whole.subspan<1>())::extent == 4);
  const sycl::span<const int> middle = whole.subspan<1, 3>();
  CHECK(std::vector(middle.rbegin(), middle.rend()) == std::vector{4, 3, 2});
  CHECK(whole.last(2).front() == 4);
  CHECK(sycl::span<int>(values.data(), 0).empty());
  CHECK(sycl::as_bytes(middle).size() == 3 * sizeof(int));
}
