// The host backend's threads and memory, as a program sees them.
#include "support/catch.hpp"

#include <sycl/sycl.hpp>

#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <future>
#include <random>
#include <set>
#include <thread>
#include <vector>

namespace {

using Flag = sycl::atomic_ref<int, sycl::memory_order::seq_cst, sycl::memory_scope::system>;

sycl::queue in_order_queue() { return sycl::queue{sycl::property::queue::in_order{}}; }

sycl::event increment(sycl::queue& queue, int* counts, std::size_t size) {
  return queue.parallel_for(sycl::range{size}, [=](sycl::id<1> i) { ++counts[i]; });
}

bool all_equal(const std::vector<int>& values, int expected) {
  return std::ranges::count(values, expected) == std::ssize(values);
}

}  // namespace

TEST_CASE("Tiny and large launches in one stream each run once, in order", "[host][smoke]") {
  auto queue = in_order_queue();
  std::vector<unsigned> actual(50'000), expected(actual.size());
  std::minstd_rand random{1};
  for (unsigned launch = 0; launch < 600; ++launch) {
    const std::size_t size = 1 + random() % (launch % 50 == 0 ? actual.size() : 300);
    queue.parallel_for(sycl::range{size}, [=, data = actual.data()](sycl::id<1> i) {
      data[i] = 3 * data[i] + launch;
    });
    for (std::size_t i = 0; i < size; ++i) expected[i] = 3 * expected[i] + launch;
    if (random() % 20 == 0) queue.wait();
  }
  queue.wait();
  CHECK(std::ranges::equal(actual, expected));
}

TEST_CASE("A kernel that has been tiny may turn out long", "[host]") {
  auto queue = in_order_queue();
  std::vector<unsigned> values(2048);
  const auto advance = [&](unsigned steps) {
    queue.parallel_for(sycl::nd_range<1>{values.size(), 256},
                       [=, data = values.data()](sycl::nd_item<1> item) {
                         unsigned& value = data[item.get_global_id(0)];
                         for (unsigned step = 0; step < steps; ++step) value = 5 * value + 1;
                       });
    queue.wait();
  };
  for (int launch = 0; launch < 20; ++launch) advance(0);
  advance(3000);

  unsigned expected = 0;
  for (int step = 0; step < 3000; ++step) expected = 5 * expected + 1;
  CHECK(std::ranges::count(values, expected) == 2048);
}

TEST_CASE("Work advances while nobody waits for it", "[host]") {
  auto queue = in_order_queue();
  std::vector<int> counts(100'000);
  sycl::event last;
  for (int launch = 0; launch < 10; ++launch) last = increment(queue, counts.data(), counts.size());
  while (last.get_info<sycl::info::event::command_execution_status>() !=
         sycl::info::event_command_status::complete)
    std::this_thread::yield();
  CHECK(all_equal(counts, 10));
}

TEST_CASE("A kernel may wait for the thread that submitted it", "[host]") {
  auto queue = in_order_queue();
  // The first rounds find the flag set, so that the kernel is measured as tiny.
  for (int round = 0; round < 20; ++round) {
    int flag = round < 10 ? 1 : 0;
    queue.single_task([pointer = &flag] {
      while (Flag{*pointer}.load() == 0) continue;
      Flag{*pointer}.store(2);
    });
    int unset = 0;
    std::atomic_ref{flag}.compare_exchange_strong(unset, 1);
    queue.wait();
    REQUIRE(flag == 2);
  }
}

TEST_CASE("Launches that were held back together end one by one", "[host]") {
  auto queue = in_order_queue();
  int flag = 0;
  int count = 0;
  std::promise<void> gate;
  queue.submit(
      [&](sycl::handler& h) { h.host_task([opened = gate.get_future()] { opened.wait(); }); });
  std::vector<sycl::event> events(600);
  for (sycl::event& event : events) event = queue.single_task([pointer = &count] { ++*pointer; });
  sycl::event last = queue.single_task([pointer = &flag] {
    while (Flag{*pointer}.load() == 0) continue;
  });
  CHECK(std::ranges::adjacent_find(events) == events.end());
  gate.set_value();
  events.back().wait();
  CHECK(count == 600);
  CHECK(last.get_info<sycl::info::event::command_execution_status>() !=
        sycl::info::event_command_status::complete);
  std::atomic_ref{flag}.store(1);
  last.wait();
}

TEST_CASE("A group may wait for the group before it", "[host]") {
  auto queue = in_order_queue();
  std::vector<int> totals(200);
  queue.parallel_for(sycl::nd_range<1>{totals.size(), 1},
                     [data = totals.data()](sycl::nd_item<1> item) {
                       const std::size_t group = item.get_group(0);
                       int before = 0;
                       while (group > 0 && before == 0) before = Flag{data[group - 1]}.load();
                       Flag{data[group]}.store(before + 1);
                     });
  queue.wait();
  CHECK(totals.back() == 200);
}

TEST_CASE("Threads with queues of their own share the pool", "[host]") {
  std::vector<std::vector<int>> counts;
  for (const std::size_t size : {1, 500, 3000, 20'000}) counts.emplace_back(size);
  {
    std::vector<std::jthread> threads;
    threads.reserve(counts.size());
    for (auto& own : counts)
      threads.emplace_back([&own] {
        for (int round = 0; round < 10; ++round) {
          auto queue = in_order_queue();
          for (int launch = 0; launch < 10; ++launch) increment(queue, own.data(), own.size());
          queue.wait();
        }
      });
  }
  for (const auto& own : counts) CHECK(all_equal(own, 100));
}

TEST_CASE("A forked child runs kernels that its parent never compiled", "[host]") {
  auto queue = in_order_queue();
  std::vector<int> counts(100'000);
  increment(queue, counts.data(), counts.size()).wait();

  const pid_t child = fork();
  if (child == 0) {
    queue.parallel_for(sycl::range{counts.size()},
                       [data = counts.data()](sycl::id<1> i) { data[i] *= 41; });
    increment(queue, counts.data(), counts.size()).wait();
    _exit(all_equal(counts, 42) ? 0 : 1);
  }
  int status = -1;
  waitpid(child, &status, 0);
  CHECK(status == 0);

  increment(queue, counts.data(), counts.size()).wait();
  CHECK(all_equal(counts, 2));
}

TEST_CASE("A kernel is right with more group sizes than it is specialized on", "[host]") {
  auto queue = in_order_queue();
  for (std::size_t size = 1; size <= 11; ++size) {
    std::vector<std::size_t> ids(3 * size);
    queue.parallel_for(sycl::nd_range<1>{ids.size(), size},
                       [data = ids.data()](sycl::nd_item<1> item) {
                         data[item.get_global_id(0)] = item.get_local_id(0);
                       });
    queue.wait();
    for (std::size_t i = 0; i < ids.size(); ++i) REQUIRE(ids[i] == i % size);
  }
}

TEST_CASE("Large fills and copies stop at the last byte", "[host]") {
  using Pattern = std::array<unsigned char, 7>;
  const Pattern pattern{1, 2, 3, 4, 5, 6, 7};
  const std::size_t count = GENERATE(1, 2341, 2342, 300'001);
  std::vector<Pattern> filled(count + 1), copied(count + 1, Pattern{9});

  auto queue = in_order_queue();
  queue.fill(filled.data(), pattern, count);
  queue.copy(filled.data(), copied.data(), count).wait();
  CHECK(static_cast<std::size_t>(std::ranges::count(copied, pattern)) == count);
  CHECK(filled.back() == Pattern{});
  CHECK(copied.back() == Pattern{9});
}

TEST_CASE("Host allocations are aligned, and large ones are staggered", "[host]") {
  sycl::queue queue;
  const auto address = [](void* memory) { return reinterpret_cast<std::uintptr_t>(memory); };
  for (const std::size_t bytes : {1, 1000, 70'000, 5'000'000}) {
    void* plain = sycl::malloc_device(bytes, queue);
    void* aligned = sycl::aligned_alloc_device(1 << 16, bytes, queue);
    CHECK(address(plain) % 128 == 0);
    CHECK(address(aligned) % (1 << 16) == 0);
    sycl::free(plain, queue);
    sycl::free(aligned, queue);
  }

  std::array<void*, 4> arrays{};
  std::set<std::uintptr_t> places_in_page;
  for (void*& array : arrays) {
    array = sycl::malloc_device(9 << 20, queue);
    places_in_page.insert(address(array) % 4096);
  }
  CHECK(places_in_page.size() == arrays.size());
  for (void* array : arrays) sycl::free(array, queue);
}

TEST_CASE("On fibers, work-items that have returned do not hold up a barrier", "[host]") {
  sycl::queue queue{sycl::ext::falx::property::queue::fiber_executor{}};
  std::vector<int> written(100), seen(100);
  queue.parallel_for(sycl::nd_range<1>{100, 100},
                     [written = written.data(), seen = seen.data()](sycl::nd_item<1> item) {
                       const std::size_t id = item.get_local_id(0);
                       written[id] = 1;
                       if (id % 2 == 1) return;
                       sycl::group_barrier(item.get_sub_group());
                       sycl::group_barrier(item.get_group());
                       seen[id] = written[99 - id];
                     });
  queue.wait();
  CHECK(std::ranges::count(seen, 1) == 50);
}

TEST_CASE("A trap fails its launch once, and the stream goes on", "[host][smoke][plugin]") {
  std::vector<std::string> messages;
  const auto collect = [&](const sycl::exception_list& errors) {
    for (const auto& error : errors) {
      try {
        std::rethrow_exception(error);
      } catch (const sycl::exception& thrown) {
        CHECK(thrown.code() == sycl::errc::kernel);
        messages.emplace_back(thrown.what());
      }
    }
  };
  sycl::queue queue{collect, sycl::property::queue::in_order{}};
  queue.parallel_for<class Trapping>(sycl::nd_range<1>{4096, 64}, [](sycl::nd_item<1> item) {
    if (item.get_local_id(0) == 5) __falx_trap();
    sycl::group_barrier(item.get_group());
  });
  std::vector<int> counts(10);
  increment(queue, counts.data(), counts.size());
  queue.wait_and_throw();

  REQUIRE(messages.size() == 1);
  CHECK_THAT(messages[0], ContainsSubstring("Trapping' trapped"));
  CHECK(all_equal(counts, 1));
}

TEST_CASE("A copy that is larger than the cache may start and end anywhere", "[host]") {
  sycl::queue queue;
  const std::size_t bytes =
      queue.get_device().get_info<sycl::info::device::global_mem_cache_size>() + 1001;
  std::vector<char> from(bytes + 5);
  for (std::size_t i = 0; i < from.size(); ++i) from[i] = static_cast<char>(i % 101 + 1);
  std::vector<char> to(bytes + 4);
  queue.memcpy(&to[3], &from[5], bytes).wait();
  CHECK(std::equal(from.begin() + 5, from.end(), to.begin() + 3));
  CHECK(to[2] == 0);
  CHECK(to.back() == 0);
}
