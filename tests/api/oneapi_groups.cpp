#include "support/kernel_checks.hpp"

using namespace falx::test;
namespace oneapi = sycl::ext::oneapi;
namespace experimental = oneapi::experimental;

namespace {

struct Preset {
  int value = 17;
};

}  // namespace

TEST_CASE("Each group_local_memory is apart from all other local memory", "[smoke]") {
  sycl::queue queue;
  auto results = shared_vector<int>(queue, 96);
  queue
      .submit([&](sycl::handler& h) {
        const sycl::local_accessor<int> accessed(48, h);
        h.parallel_for(sycl::nd_range<1>(96, 48), [=, out = results.data()](sycl::nd_item<1> item) {
          const auto group = item.get_group();
          const int own = item.get_local_id(0);
          auto& first = *oneapi::group_local_memory_for_overwrite<int[48]>(group);
          auto& second = *oneapi::group_local_memory_for_overwrite<int[48]>(group);
          auto& zeros = *oneapi::group_local_memory<char[3]>(group);
          const auto number = oneapi::group_local_memory<long>(group, item.get_group(0));
          const auto preset = oneapi::group_local_memory_for_overwrite<Preset>(group);
          first[own] = own;
          second[own] = 100 * own;
          accessed[own] = 10000 * own;
          const int size = sycl::reduce_over_group(group, 1, oneapi::plus<>());
          out[item.get_global_id(0)] = first[47 - own] + second[47 - own] + accessed[47 - own] +
                                       zeros[own % 3] + *number + preset->value + size;
        });
      })
      .wait_and_throw();
  for (int i = 0; i < 96; ++i) CHECK(results[i] == 10101 * (47 - i % 48) + i / 48 + 17 + 48);
}

TEST_CASE("A ballot has a bit for each work-item of the sub-group", "[smoke]") {
  sycl::queue queue;
  check_each_item(queue, sycl::nd_range<1>(140, 70), [](Checks& check, sycl::nd_item<1> item) {
    const sycl::sub_group lanes = oneapi::this_work_item::get_sub_group();
    check(oneapi::this_work_item::get_nd_item<1>() == item);
    check(oneapi::this_work_item::get_work_group<1>() == item.get_group());
    const unsigned lane = lanes.get_local_linear_id();
    const unsigned size = lanes.get_local_linear_range();
    const oneapi::sub_group_mask thirds = oneapi::group_ballot(lanes, lane % 3 == 0);
    const oneapi::sub_group_mask present = oneapi::group_ballot(lanes);
    check(thirds.size() == lanes.get_max_local_range()[0] && present.count() == size);
    check(thirds[lane] == (lane % 3 == 0) && thirds.count() == (size + 2) / 3);
    check(thirds.find_low() == 0 && thirds.find_high() == (size - 1) / 3 * 3);
    check((~thirds & thirds).none() && (~thirds | thirds).all() && (thirds << 64).none());

    oneapi::sub_group_mask edited = thirds;
    edited.reset_low();
    edited[0] = !edited[0];
    check(edited == thirds);
    edited.insert_bits(std::uint8_t{0xff}, edited.size() - 1);
    sycl::marray<std::uint8_t, 2> bytes;
    edited.extract_bits(bytes, edited.size() - 1);
    check(bytes[0] == 1 && bytes[1] == 0);
  });
}

TEST_CASE("A group loads and stores blocks and stripes") {
  sycl::queue queue;
  auto in = shared_vector<short>(queue, 12);
  auto out = shared_vector<int>(queue, 12);
  std::ranges::iota(in, 0);
  check_each_item(queue, sycl::nd_range<1>(3, 3),
                  [in = in.data(), out = out.data()](Checks& check, sycl::nd_item<1> item) {
                    const int own = item.get_local_id(0);
                    sycl::int4 block;
                    int one = 0;
                    experimental::group_load(item.get_group(), in, block);
                    experimental::group_load(item.get_group(), in + 5, one);
                    check(block[0] == 4 * own && block[3] == 4 * own + 3 && one == 5 + own);
                    experimental::group_store(
                        item.get_group(), block, out,
                        experimental::properties{experimental::full_group,
                                                 experimental::data_placement_striped});
                  });
  CHECK(std::ranges::equal(out, std::array{0, 4, 8, 1, 5, 9, 2, 6, 10, 3, 7, 11}));
}

TEST_CASE("An opportunistic group works where only some work-items come") {
  sycl::queue queue;
  auto taken = shared_vector<int>(queue, 23);
  queue
      .parallel_for(
          sycl::nd_range<1>(64, 32),
          [slots = taken.data()](sycl::nd_item<1> item) {
            if (item.get_global_id(0) % 3 != 0) return;
            const auto group = experimental::this_kernel::get_opportunistic_group();
            const int members = sycl::reduce_over_group(group, 1, sycl::plus<>());
            const sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::device>
                next{slots[22]};
            const int first =
                sycl::group_broadcast(group, group.leader() ? next.fetch_add(members) : 0);
            slots[first + sycl::exclusive_scan_over_group(group, 1, sycl::plus<>())] += 1;
          })
      .wait_and_throw();
  CHECK(std::ranges::count(taken, 1) == 22);
  CHECK(taken[22] == 22);
}
