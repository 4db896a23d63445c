// SPIR-V files among SYCL kernels.
#include "test_drivers.hpp"

using namespace falx::test;
namespace syclex = sycl::ext::oneapi::experimental;

namespace {

auto build(const sycl::queue& queue, const std::vector<std::byte>& bytes) {
  return syclex::build(syclex::create_kernel_bundle_from_source(
      queue.get_context(), syclex::source_language::spirv, bytes));
}

}  // namespace

TEST_CASE("any entry point of a module runs on accessors and on USM", "[spirv]") {
  std::vector<std::byte> bytes = module_bytes();
  if (GENERATE(false, true))
    for (auto word = bytes.begin(); word != bytes.end(); word += 4) std::reverse(word, word + 4);
  sycl::queue queue{sycl::property::queue::in_order{}};
  const auto bundle = build(queue, bytes);
  CHECK(!bundle.ext_oneapi_has_kernel("divide"));

  std::vector<unsigned> data{1, 2, 3};
  sycl::buffer buffer(data);
  step(queue, buffer, 1);
  queue.submit([&](sycl::handler& h) {
    h.set_args(sycl::accessor(buffer, h), 10U);
    h.parallel_for(sycl::range<1>(3), bundle.ext_oneapi_get_kernel("multiply"));
  });
  step(queue, buffer, 0);
  CHECK(contents(buffer) == std::vector{120U, 210U, 300U});

  auto* memory = sycl::malloc_device<unsigned>(3, queue);
  queue.fill(memory, 5U, 3);
  queue.submit([&](sycl::handler& h) {
    h.set_args(memory + 1, 2U);
    h.parallel_for(sycl::nd_range<1>(2, 2), bundle.ext_oneapi_get_kernel("add"));
  });
  queue.copy(memory, data.data(), 3).wait();
  CHECK(data == std::vector{5U, 7U, 7U});
  sycl::free(memory, queue);
}

TEST_CASE("a file that is not a whole module is refused", "[spirv]") {
  const sycl::queue queue;
  std::vector<std::byte> bytes = module_bytes();
  check_error(sycl::errc::invalid, {"not a SPIR-V module", "magic number"},
              [&] { build(queue, std::vector<std::byte>(GENERATE(0, 3, 64), std::byte{'x'})); });
  bytes.resize(bytes.size() - GENERATE(1, 4, 22, 200));
  check_error(sycl::errc::invalid, {"cut short"}, [&] { build(queue, bytes); });
}
