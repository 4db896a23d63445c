// What reaches a kernel: its closure, the memory behind its pointers, and its range.
#include "support/catch.hpp"

#include <sycl/sycl.hpp>

#include <array>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

namespace {

struct Node {
  int value;
  Node* next;
};

}  // namespace

TEST_CASE("A kernel walks a linked list that the host built", "[usm][smoke]") {
  sycl::queue queue;
  Node* head = nullptr;
  for (int value = 1; value <= 100; ++value) {
    const auto kind = value % 2 == 0 ? sycl::usm::alloc::shared : sycl::usm::alloc::host;
    head = new (sycl::malloc<Node>(1, queue, kind)) Node{value, head};
  }
  queue
      .single_task([=] {
        for (Node* node = head; node->next; node = node->next) node->next->value += node->value;
      })
      .wait();

  int sum = 0;
  for (int value = 100; value >= 1; --value) {
    sum += value;
    REQUIRE(head->value == sum);
    sycl::free(std::exchange(head, head->next), queue);
  }
}

TEST_CASE("Each launch in flight keeps its own large closure", "[launch][smoke]") {
  constexpr int launches = 50;
  sycl::queue queue{sycl::property::queue::in_order{}};
  int* sums = sycl::malloc_shared<int>(launches, queue);
  std::array<int, 3000> table{};
  for (int launch = 0; launch < launches; ++launch) {
    table.fill(launch);
    queue.single_task([=] { sums[launch] = std::accumulate(table.begin(), table.end(), 0); });
  }
  queue.wait();
  for (int launch = 0; launch < launches; ++launch) REQUIRE(sums[launch] == 3000 * launch);
  sycl::free(sums, queue);
}

TEST_CASE("A range of primes runs each item once and knows its size", "[launch]") {
  const sycl::range<3> range{3, 7, 131};
  std::vector<std::size_t> seen(range.size() + 1000);
  {
    sycl::buffer buffer{seen};
    sycl::queue{}.submit([&](sycl::handler& handler) {
      const sycl::accessor out{buffer, handler};
      handler.parallel_for(
          range, [=](sycl::item<3> item) { out[item.get_linear_id()] += item.get_range().size(); });
    });
  }
  for (std::size_t i = 0; i < seen.size(); ++i)
    REQUIRE(seen[i] == (i < range.size() ? range.size() : 0));
}

TEST_CASE("A trap fails its own launch and no other", "[launch][plugin]") {
  std::vector<std::string> errors;
  const auto collect = [&](const sycl::exception_list& list) {
    for (const std::exception_ptr& error : list) {
      try {
        std::rethrow_exception(error);
      } catch (const sycl::exception& thrown) {
        errors.emplace_back(thrown.what());
      }
    }
  };
  sycl::queue queue{collect};
  int* values = sycl::malloc_shared<int>(16, queue);
  for (const std::size_t bad_item : {99, 5, 99}) {
    errors.clear();
    queue.parallel_for<class Picky>(sycl::nd_range<1>{16, 8}, [=](sycl::nd_item<1> item) {
      if (item.get_global_id(0) == bad_item) __falx_trap();
      sycl::group_barrier(item.get_group());
      values[item.get_global_id(0)] = 1;
    });
    queue.wait_and_throw();
    REQUIRE(errors.size() == (bad_item == 5 ? 1 : 0));
    for (const std::string& error : errors)
      CHECK_THAT(error, ContainsSubstring("Picky") && ContainsSubstring("trapped"));
  }
  sycl::free(values, queue);
}
