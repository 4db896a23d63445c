// Programs that use device allocations and buffers alone, which is all that some devices have.
#include "support/output.hpp"
#include "support/runtime.hpp"

#include <deque>
#include <random>

using namespace falx::test;

namespace {

struct Node {
  const Node* next;
  std::uint64_t value;
};

template <typename T>
std::vector<T> download(sycl::queue& queue, const T* memory, std::size_t count) {
  std::vector<T> values(count);
  queue.copy(memory, values.data(), count).wait();
  return values;
}

std::uint64_t sum_of_list(sycl::queue& queue, const Node* first) {
  sycl::buffer<std::uint64_t> result(1);
  queue.submit([&](sycl::handler& h) {
    const sycl::accessor sum(result, h, sycl::no_init);
    h.single_task([=] {
      sum[0] = 0;
      for (const Node* node = first; node != nullptr; node = node->next) sum[0] += node->value;
    });
  });
  return contents(result)[0];
}

}  // namespace

TEST_CASE("a kernel follows pointers through ten thousand allocations", "[smoke]") {
  sycl::queue queue{sycl::property::queue::in_order{}};
  std::deque<Node> on_host;
  std::vector<Node*> nodes{nullptr};
  // The kernel runs between the allocations, and some are larger than any that came before.
  for (const std::size_t count : {1, 10, 10'000}) {
    while (nodes.size() <= count) {
      const std::size_t length = nodes.size() % 2500 == 0 ? 100 * nodes.size() : 1;
      on_host.push_back({nodes.back(), nodes.size()});
      nodes.push_back(sycl::malloc_device<Node>(length, queue));
      queue.copy(&on_host.back(), nodes.back(), 1);
    }
    CHECK(sum_of_list(queue, nodes.back()) == count * (count + 1) / 2);
  }
  while (nodes.size() > 11) {
    sycl::free(nodes.back(), queue);
    nodes.pop_back();
  }
  CHECK(sum_of_list(queue, nodes.back()) == 55);
  for (Node* node : nodes) sycl::free(node, queue);
}

TEST_CASE("allocations of random sizes and alignments never overlap", "[smoke]") {
  struct Held {
    std::uint8_t* memory;
    std::size_t bytes;
    std::uint8_t mark;
  };
  sycl::queue queue{sycl::property::queue::in_order{}};
  std::mt19937 random(5);  // NOLINT(bugprone-random-generator-seed): a test repeats.
  std::vector<Held> held;
  const auto check_and_free = [&](std::size_t index) {
    std::swap(held[index], held.back());
    const auto [memory, bytes, mark] = held.back();
    CHECK(std::ranges::count(download(queue, memory, bytes), mark) == std::ptrdiff_t(bytes));
    sycl::free(memory, queue);
    held.pop_back();
  };
  for (int round = 0; round < 600; ++round) {
    const std::size_t bytes = 1 + random() % (std::size_t{1} << random() % 23);
    const std::size_t alignment = std::size_t{1} << random() % 17;
    auto* memory = sycl::aligned_alloc_device<std::uint8_t>(alignment, bytes, queue);
    REQUIRE(memory != nullptr);
    REQUIRE(reinterpret_cast<std::uintptr_t>(memory) % alignment == 0);
    held.push_back({memory, bytes, static_cast<std::uint8_t>(round)});
    queue.fill(memory, held.back().mark, bytes);
    if (random() % 3 != 0) check_and_free(random() % held.size());
  }
  while (!held.empty()) check_and_free(0);
}

TEST_CASE("fills and copies work within device memory, and within the host's", "[smoke]") {
  sycl::queue queue{sycl::property::queue::in_order{}};
  using Triple = std::array<std::uint8_t, 3>;
  constexpr std::size_t count = 50'001;
  auto* memory = sycl::malloc_device<Triple>(2 * count, queue);
  queue.fill(memory, Triple{1, 2, 3}, count);
  queue.copy(memory, memory + count, count);
  queue.memset(memory + count, 9, sizeof(Triple));
  std::vector<Triple> expected(2 * count, {1, 2, 3});
  expected[count] = {9, 9, 9};
  CHECK(download(queue, memory, 2 * count) == expected);
  CHECK(download(queue, expected.data(), expected.size()) == expected);
  sycl::free(memory, queue);
}

TEST_CASE("a large closure and a failed assertion need no shared memory", "[smoke][compiled]") {
  std::vector<std::exception_ptr> errors;
  sycl::queue queue(
      [&](const sycl::exception_list& list) { errors.assign(list.begin(), list.end()); });
  std::array<int, 1000> table{};
  std::iota(table.begin(), table.end(), 0);
  int* result = sycl::malloc_device<int>(1, queue);
  const auto look_up = [&](std::size_t index) {
    queue.single_task([=] { *result = table.at(index); });
    queue.wait_and_throw();
  };
  look_up(999);
  CHECK(download(queue, result, 1) == std::vector{999});
  CHECK(errors.empty());
  look_up(1000);
  REQUIRE(errors.size() == 1);
  check_error(sycl::errc::kernel, {"trapped"}, [&] { std::rethrow_exception(errors[0]); });
  sycl::free(result, queue);
}

TEST_CASE("a reduction and a stream need no shared memory", "[smoke]") {
  sycl::queue queue;
  sycl::buffer<int> total(1);
  const std::string printed = written_to(stdout, [&] {
    queue.submit([&](sycl::handler& h) {
      const sycl::stream out(256, 64, h);
      const auto sum = sycl::reduction(total, h, sycl::plus<>(),
                                       sycl::property::reduction::initialize_to_identity{});
      h.parallel_for(100, sum, [=](sycl::id<1> i, auto& partial) {
        partial += static_cast<int>(i);
        if (i == 42) out << "item " << i[0];
      });
    });
    queue.wait();
  });
  CHECK(printed == "item 42");
  CHECK(contents(total) == std::vector{4950});
}

TEST_CASE("a device gives the kinds of memory that it reports, and refuses others", "[smoke]") {
  const sycl::queue queue;
  const auto [kind, aspect] =
      GENERATE(std::pair{sycl::usm::alloc::host, sycl::aspect::usm_host_allocations},
               std::pair{sycl::usm::alloc::shared, sycl::aspect::usm_shared_allocations});
  if (!queue.get_device().has(aspect)) {
    check_error(sycl::errc::feature_not_supported, {"malloc_device"},
                [&] { sycl::malloc<int>(1, queue, kind); });
    return;
  }
  auto* value = sycl::malloc<unsigned>(1, queue, kind);
  *value = 5;
  sycl::queue same = queue;
  step(same, value, 1).wait();
  CHECK(*value == stepped(5, 1));
  sycl::free(value, queue);
}
