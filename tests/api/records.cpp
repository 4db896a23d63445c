// Arrays of structs, whose stores a GPU's warp makes together.
#include "support/runtime.hpp"

#include <array>

using namespace falx::test;

namespace {

template <typename T, int Fields>
using Record = std::array<T, Fields>;

template <typename T, int Fields>
Record<T, Fields> numbered(std::size_t number) {
  Record<T, Fields> record;
  for (int field = 0; field < Fields; ++field) record[field] = T(number * 16 + field + 1);
  return record;
}

/// `store(i, out)` runs for 333 work-items, in a kernel and here.
template <typename T, int Fields>
void compare_with_host(auto store) {
  constexpr std::size_t items = 333;
  sycl::queue queue;
  std::vector<Record<T, Fields>> expected(2 * items);
  const auto records = shared_array<Record<T, Fields>>(queue, expected.size());
  std::ranges::copy(expected, records.get());
  queue.parallel_for(items, [store, out = records.get()](std::size_t i) { store(i, out); })
      .wait_and_throw();
  for (std::size_t i = 0; i < items; ++i) store(i, expected.data());
  CHECK(std::ranges::mismatch(expected, std::span{records.get(), expected.size()}).in1 -
            expected.begin() ==
        std::ssize(expected));
}

}  // namespace

TEST_CASE("Each work-item stores a record", "[smoke]") {
  compare_with_host<float, 7>([](std::size_t i, auto* out) { out[i] = numbered<float, 7>(i); });
  compare_with_host<int, 4>([](std::size_t i, auto* out) { out[i + 1] = numbered<int, 4>(i); });
  compare_with_host<long, 3>([](std::size_t i, auto* out) { out[i] = numbered<long, 3>(i); });
}

TEST_CASE("Work-items store records under conditions, out of line, or twice", "[smoke]") {
  compare_with_host<int, 3>([](std::size_t i, auto* out) {
    if (i != 40 && i % 100 != 99) out[i] = numbered<int, 3>(i);
  });
  compare_with_host<int, 3>([](std::size_t i, auto* out) {
    if (i < 200) out[static_cast<std::uint8_t>(i + 100)] = numbered<int, 3>(i);
  });
  compare_with_host<int, 5>([](std::size_t i, auto* out) {
    out[i] = numbered<int, 5>(i);
    out[i + 333] = numbered<int, 5>(out[i][i % 5]);
  });
}
