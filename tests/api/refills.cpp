// Loops that take items from a store and refill it now and then, which a GPU runs as two loops.
#include "support/runtime.hpp"

#include <array>

using namespace falx::test;

namespace {

struct Generator {
  static constexpr unsigned size = 24;

  unsigned next() {
    if (position >= size) {
#pragma unroll
      for (unsigned& each : store) each = state = state * 1664525 + (state >> 13) + 1;
      position = 0;
    }
    return store[position++];
  }

  unsigned state;
  unsigned position;
  std::array<unsigned, size> store{};
};

constexpr unsigned row = 100;

void draw(unsigned item, unsigned* out) {
  Generator generator{item, item % (Generator::size + 2)};
  unsigned sum = 0;
  for (unsigned at = 0; at < item % row; ++at) sum += out[item * row + at] ^= generator.next();
  out[item * row + row - 1] = sum + generator.position + generator.state;
}

}  // namespace

TEST_CASE("Work-items refill a store at different times, and stop anywhere", "[smoke]") {
  constexpr unsigned items = 230;
  sycl::queue queue;
  std::vector<unsigned> expected(std::size_t{items} * row, 5);
  const auto drawn = shared_array<unsigned>(queue, expected.size());
  std::ranges::copy(expected, drawn.get());
  queue.parallel_for(items, [out = drawn.get()](std::size_t i) { draw(i, out); }).wait_and_throw();
  for (unsigned item = 0; item < items; ++item) draw(item, expected.data());
  CHECK(std::ranges::equal(expected, std::span{drawn.get(), expected.size()}));
}
