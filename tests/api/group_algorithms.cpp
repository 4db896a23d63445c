#include "support/kernel_checks.hpp"

#include <thread>

using namespace falx::test;

namespace {

/// Two work-groups. The shapes give one lane, partial sub-groups and odd sub-group sizes.
sycl::nd_range<2> two_groups(sycl::range<2> local) { return {{2 * local[0], local[1]}, local}; }

auto group_shapes() {
  return Catch::Generators::values<sycl::range<2>>({{1, 1}, {5, 1}, {3, 7}, {1, 64}, {2, 35}});
}

int sum_below(int n) { return n * (n - 1) / 2; }

/// Has an odd size and no default constructor.
struct Tag {
  explicit Tag(int key)
      : bytes{char(key), char(key + 1), char(key + 2), char(key + 3), char(key + 4)} {}
  bool is(int key) const { return bytes[0] == char(key) && bytes[4] == char(key + 4); }
  char bytes[5];
};

template <typename Group>
void check_over_group(Checks& check, Group group) {
  const int me = group.get_local_linear_id(), size = group.get_local_linear_range();
  check(sycl::reduce_over_group(group, me, sycl::plus<>()) == sum_below(size));
  check(sycl::reduce_over_group(group, me + 1.5F, 99.0F, sycl::minimum<float>()) == 1.5F);
  check(sycl::inclusive_scan_over_group(group, me, std::plus<>(), 7LL) == 7 + sum_below(me + 1));
  check(sycl::exclusive_scan_over_group(group, me, sycl::plus<int>()) == sum_below(me));
  check(sycl::group_broadcast(group, Tag(me), size / 2).is(size / 2));
  check(sycl::any_of_group(group, me == size - 1));
  check(sycl::all_of_group(group, me, [](int x) { return x < 4; }) == (size <= 4));
}

}  // namespace

static_assert(sycl::known_identity_v<sycl::minimum<>, float> == INFINITY);
static_assert(sycl::known_identity_v<sycl::maximum<int>, int> == INT_MIN);
static_assert(sycl::known_identity_v<sycl::bit_and<>, std::uint8_t> == 255);
static_assert(sycl::known_identity_v<sycl::multiplies<>, sycl::half> == 1);
static_assert(sycl::known_identity_v<sycl::logical_and<>, bool>);
static_assert(!sycl::has_known_identity_v<sycl::bit_or<>, float>);

TEST_CASE("work-groups reduce, scan, broadcast and vote back to back", "[group][smoke]") {
  const sycl::range<2> local = GENERATE(group_shapes());
  CAPTURE(local[0], local[1]);
  sycl::queue queue;
  check_each_item(queue, two_groups(local), [](Checks& check, sycl::nd_item<2> item) {
    check_over_group(check, item.get_group());
  });
}

TEST_CASE("sub-groups reduce, scan, vote and exchange any type", "[group][smoke]") {
  const sycl::range<2> local = GENERATE(group_shapes());
  CAPTURE(local[0], local[1]);
  sycl::queue queue;
  check_each_item(queue, two_groups(local), [](Checks& check, sycl::nd_item<2> item) {
    const sycl::sub_group lanes = item.get_sub_group();
    check_over_group(check, lanes);

    const int me = lanes.get_local_linear_id(), size = lanes.get_local_linear_range();
    const Tag above = sycl::shift_group_left(lanes, Tag(me), 2);
    const sycl::long2 below = sycl::shift_group_right(lanes, sycl::long2(me, -me));
    const short partner = sycl::permute_group_by_xor(lanes, short(me), 3);
    check(me + 2 >= size || above.is(me + 2));
    check(me == 0 || holds(below, me - 1, 1 - me));
    check((me ^ 3) >= size || partner == (me ^ 3));
    check(sycl::select_from_group(lanes, me, size - 1 - me) == size - 1 - me);
  });
}

TEST_CASE("joint algorithms cover ranges shorter and longer than the group", "[group]") {
  const int count = GENERATE(0, 3, 40, 101);
  CAPTURE(count);
  sycl::queue queue;
  auto input = shared_vector<int>(queue, 101);
  auto output = shared_vector<int>(queue, 3 * 101);
  std::iota(input.begin(), input.end(), 5);

  check_each_item(
      queue, sycl::nd_range<1>(40, 40),
      [count, in = input.data(), out = output.data()](Checks& check, sycl::nd_item<1> item) {
        const sycl::group<1> group = item.get_group();
        const int sum = sum_below(count) + 5 * count;
        check(sycl::joint_reduce(group, in, in + count, sycl::plus<>()) == sum);
        check(sycl::joint_reduce(item.get_sub_group(), in, in + count, 9, sycl::minimum<>()) ==
              (count == 0 ? 9 : 5));
        check(sycl::joint_all_of(group, in, in + count, [](int x) { return x != 105; }) ==
              (count < 101));
        check(sycl::joint_inclusive_scan(group, in, in + count, out, sycl::plus<>()) ==
              out + count);
        sycl::joint_inclusive_scan(group, in, in + count, out + count, sycl::maximum<>(), 50);
        sycl::joint_exclusive_scan(group, in, in + count, out + 2 * count, sycl::plus<>());
      });

  std::vector<int> expected(output.size());
  const auto first = input.begin(), last = first + count;
  std::inclusive_scan(first, last, expected.begin());
  std::inclusive_scan(first, last, expected.begin() + count, sycl::maximum<>(), 50);
  std::exclusive_scan(first, last, expected.begin() + 2 * count, 0);
  CHECK(std::vector(output.begin(), output.end()) == expected);
}

TEST_CASE("groups change their shape and their thread between launches", "[group][smoke]") {
  sycl::queue queue;
  auto sums = shared_vector<std::size_t>(queue, 64);
  const auto scan = [&, out = sums.data()](sycl::range<2> group) {
    queue.parallel_for(sycl::nd_range<2>{{4, 16}, group}, [=](sycl::nd_item<2> item) {
      out[item.get_global_linear_id()] =
          sycl::inclusive_scan_over_group(item.get_group(), item.get_local_id(1), sycl::plus<>{});
    });
    queue.wait();
  };
  for (const sycl::range<2> group : {sycl::range<2>{1, 16}, {4, 4}, {2, 16}, {2, 2}, {1, 16}}) {
    scan(group);
    std::thread{scan, group}.join();
    for (std::size_t id = 0; id < sums.size(); ++id) {
      const std::size_t row = id / 16 % group[0];
      const std::size_t column = id % group[1];
      REQUIRE(sums[id] == row * group[1] * (group[1] - 1) / 2 + column * (column + 1) / 2);
    }
  }
}
