#include "support/runtime.hpp"

using namespace falx::test;
using sycl::errc;
using sycl::usm::alloc;

TEST_CASE("each kind of USM is aligned, known and usable", "[usm][smoke]") {
  const alloc kind = GENERATE(alloc::device, alloc::host, alloc::shared);
  sycl::queue queue{sycl::property::queue::in_order()};
  const sycl::context context = queue.get_context();
  auto* memory = sycl::aligned_alloc<unsigned>(128, 3, queue, kind);
  REQUIRE(memory != nullptr);
  CHECK(reinterpret_cast<std::uintptr_t>(memory) % 128 == 0);
  CHECK(sycl::get_pointer_type(memory + 2, context) == kind);
  CHECK(sycl::get_pointer_type(memory + 3, context) == alloc::unknown);
  CHECK(sycl::get_pointer_type(memory, sycl::context()) == alloc::unknown);
  CHECK(sycl::get_pointer_device(memory, context) ==
        (kind == alloc::host ? context.get_devices()[0] : queue.get_device()));

  std::array<unsigned, 3> seen{};
  queue.fill(memory, 2U, 3);
  queue.memset(memory, 0x101, sizeof(unsigned));
  step(queue, memory + 2, 1);
  queue.memcpy(seen.data(), memory, sizeof seen).wait();
  CHECK(seen == std::array<unsigned, 3>{0x01010101, 2, 7});

  sycl::free(memory, context);
  CHECK(sycl::get_pointer_type(memory, context) == alloc::unknown);
  check_error(errc::invalid, {"not within"}, [&] { sycl::get_pointer_device(memory, context); });
}

TEST_CASE("each allocation function gives its kind", "[usm]") {
  const sycl::queue queue;
  const sycl::context context = queue.get_context();
  const sycl::device device = queue.get_device();
  const std::pair<void*, alloc> made[] = {
      {sycl::malloc_device(8, queue), alloc::device},
      {sycl::malloc_device<int>(2, device, context), alloc::device},
      {sycl::aligned_alloc_device(64, 8, queue), alloc::device},
      {sycl::malloc_host(8, context), alloc::host},
      {sycl::aligned_alloc_host<int>(64, 2, queue), alloc::host},
      {sycl::malloc_shared(8, device, context), alloc::shared},
      {sycl::aligned_alloc_shared<int>(64, 2, device, context), alloc::shared},
      {sycl::malloc<int>(2, device, context, alloc::shared), alloc::shared},
  };
  for (const auto& [memory, kind] : made) {
    CHECK(sycl::get_pointer_type(static_cast<char*>(memory) + 7, context) == kind);
    sycl::free(memory, queue);
  }
}

TEST_CASE("an allocation that cannot be made is null", "[usm][smoke]") {
  const sycl::queue queue;
  CHECK(sycl::malloc_device(0, queue) == nullptr);
  CHECK(sycl::malloc_device(SIZE_MAX, queue) == nullptr);
  CHECK(sycl::malloc_shared(std::size_t{1} << 50, queue) == nullptr);
  CHECK(sycl::malloc_host<double>(SIZE_MAX / 8 + 2, queue) == nullptr);
  CHECK(sycl::aligned_alloc_device(48, 8, queue) == nullptr);
  CHECK(sycl::malloc(8, queue, alloc::unknown) == nullptr);
  check_error(errc::memory_allocation, {"usm_allocator", "elements of 4 bytes"},
              [&] { sycl::usm_allocator<int, alloc::shared>(queue).allocate(SIZE_MAX / 2); });
}

TEST_CASE("bad pointers and sizes are refused", "[usm]") {
  sycl::queue queue;
  int local = 0;
  sycl::free(nullptr, queue);
  check_error(errc::invalid, {"free it once"}, [&] { sycl::free(&local, queue); });
  check_error(errc::invalid, {"destination", "4 bytes is null"},
              [&] { queue.memcpy(nullptr, &local, 4); });
  check_error(errc::invalid, {"source"}, [&] { queue.memcpy(&local, nullptr, 4); });
  check_error(errc::invalid, {"address space"}, [&] { queue.fill(&local, 1, SIZE_MAX / 2); });
  CHECK_NOTHROW(queue.memcpy(nullptr, nullptr, 0).wait());
}

TEST_CASE("fill takes a pattern of any size", "[usm]") {
  using Pattern = std::array<char, 7>;
  sycl::queue queue;
  const auto values = shared_array<Pattern>(queue, 4);
  const Pattern pattern{1, 2, 3, 4, 5, 6, 7};
  queue.fill(values.get(), pattern, 3).wait();
  CHECK(std::vector(values.get(), values.get() + 4) ==
        std::vector{pattern, pattern, pattern, Pattern{}});
}

TEST_CASE("freed memory stays until its commands are complete", "[usm]") {
  sycl::queue queue{sycl::property::queue::in_order()};
  constexpr std::size_t count = 1 << 20;
  std::vector<int> seen(count);
  const auto use_and_free = [&](int value) {
    int* memory = sycl::malloc_device<int>(count, queue);
    queue.fill(memory, value, count);
    queue.copy(memory, seen.data(), count);
    sycl::free(memory, queue);
  };

  use_and_free(1);
  CHECK(std::count(seen.begin(), seen.end(), 1) == count);

  Gate gate(queue);
  use_and_free(2);
  gate.open();
  queue.wait();
  CHECK(std::count(seen.begin(), seen.end(), 2) == count);
}

TEST_CASE("a host task may free memory", "[usm]") {
  sycl::queue queue;
  void* memory = sycl::malloc_device(64, queue);
  queue.submit([&](sycl::handler& h) { h.host_task([&] { sycl::free(memory, queue); }); });
  queue.wait_and_throw();
  CHECK(sycl::get_pointer_type(memory, queue.get_context()) == alloc::unknown);
}

TEST_CASE("usm_allocator serves a vector", "[usm]") {
  sycl::queue queue;
  using Allocator = sycl::usm_allocator<unsigned, alloc::shared>;
  std::vector<unsigned, Allocator> values(3, 1, Allocator(queue));
  step(queue, &values[1], 2).wait();
  const auto moved = std::move(values);
  CHECK(moved[1] == 5);
  CHECK(moved.get_allocator() == sycl::usm_allocator<char, alloc::shared>(queue));
  CHECK(moved.get_allocator() != sycl::usm_allocator<unsigned, alloc::host>(queue));
}
