#include "support/kernel_checks.hpp"

using namespace falx::test;
namespace khr = sycl::khr;

TEST_CASE("The khr queries and groups agree with the nd_item", "[index]") {
  sycl::queue queue;
  const sycl::nd_range<2> extent({6, 40}, {3, 20});
  check_each_item(queue, extent, [](Checks& check, sycl::nd_item<2> item) {
    check(khr::this_nd_item<2>() == item);
    check(khr::this_group<2>() == item.get_group());
    check(khr::this_sub_group() == item.get_sub_group());

    const khr::work_group group = item.get_group();
    check(group.id() == item.get_group().get_group_id() && group.range() == sycl::range(2, 2));
    check(group.linear_id() == item.get_group_linear_id() && group.size() == 60);
    check(sycl::group<2>(group) == item.get_group() && group == khr::work_group<2>(group));

    const khr::member_item member = get_member_item(group);
    check(member.id() == item.get_local_id() && member.range() == sycl::range(3, 20));
    check(member.linear_id() == item.get_local_linear_id() && member.size() == 1);
    check(khr::leader_of(group) == (member.linear_id() == 0) && khr::leader_of(member));

    const khr::sub_group lanes = item.get_sub_group();
    const std::uint32_t lane = get_member_item(lanes).linear_id();
    check(lane == item.get_sub_group().get_local_linear_id() && lane < lanes.size());
    check(lanes.size() <= lanes.max_size() && lanes.linear_id() < lanes.range()[0]);
    check(khr::leader_of(lanes) == (lane == 0));
  });
}

TEST_CASE("Items and groups are values, which outlive their work-item", "[index]") {
  struct Place {
    sycl::nd_item<1> item;
    sycl::group<1> group;
    sycl::sub_group lanes;
  };
  sycl::queue queue;
  auto* places = sycl::malloc_shared<Place>(4, queue);
  queue
      .parallel_for(sycl::nd_range<1>(4, 2),
                    [=](sycl::nd_item<1> item) {
                      places[item.get_global_id(0)] = {item, item.get_group(),
                                                       item.get_sub_group()};
                    })
      .wait_and_throw();

  CHECK((places[0].item != places[1].item));
  CHECK((places[0].group == places[1].group && places[1].group != places[2].group));
  CHECK((places[0].lanes == places[1].lanes && places[0].lanes != places[2].lanes));
  CHECK(places[3].group.get_group_linear_id() == 1);
  CHECK(places[3].group.get_global_range(0) == 4);
  sycl::free(places, queue);
}
