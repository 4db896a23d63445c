// Kernels that use the standard library and unusual layouts, checked against the host.

#include "support/runtime.hpp"

#include <bit>
#include <optional>
#include <string_view>
#include <tuple>
#include <variant>

namespace {

constexpr int items = 37;

template <typename Function>
void compare_with_host(Function function) {
  sycl::queue queue;
  const auto results = falx::test::shared_array<decltype(function(0))>(queue, items);
  queue.parallel_for(items, [function, to = results.get()](sycl::id<1> i) { to[i] = function(i); });
  queue.wait_and_throw();
  for (int i = 0; i < items; ++i) REQUIRE(results[i] == function(i));
}

struct Fields {
  int low : 3;
  unsigned middle : 13;
  long long high : 41;
};

struct [[gnu::packed]] Packed {
  char tag;
  double value;
  short count;
};

struct alignas(256) Aligned {
  int values[3];
};

}  // namespace

TEST_CASE("A kernel uses optional, variant, tuple, string_view and <bit>", "[standard_library]") {
  compare_with_host([](int i) {
    const std::optional<int> odd = i % 2 != 0 ? std::optional(i) : std::nullopt;
    std::variant<int, float> number = i;
    if (i % 3 == 0) number = 0.5F * i;
    const auto [quotient, rest] = std::tuple(i / 5, i % 5);
    constexpr std::string_view words = "the quick brown fox jumps over the lazy dog";
    const auto bits = static_cast<unsigned>(i) * 2654435761U;
    return std::array<long, 7>{
        odd.value_or(-1),
        std::visit([](auto value) { return static_cast<long>(2.0 * value); }, number),
        std::tie(quotient, rest) < std::tuple(3, 2),
        static_cast<long>(words.substr(i).find("the")),
        std::popcount(bits) + 100 * std::countl_zero(bits),
        std::rotl(bits, i) ^ std::bit_ceil(bits / 2),
        std::bit_cast<int>(static_cast<float>(i))};
  });
}

TEST_CASE("A kernel uses the algorithms that neither recurse nor allocate", "[standard_library]") {
  compare_with_host([](int i) {
    std::array<int, 11> values{};
    std::iota(values.begin(), values.end(), i);
    for (int& value : values) value = value * value % 23;
    std::rotate(values.begin(), values.begin() + i % 11, values.end());
    std::next_permutation(values.begin(), values.end());
    std::nth_element(values.begin(), values.begin() + 5, values.end());
    const int median = values[5];
    std::make_heap(values.begin(), values.end());
    std::sort_heap(values.begin(), values.end());
    const auto end = std::unique(values.begin(), values.end());
    return std::array<long, 3>{median, std::lower_bound(values.begin(), end, 9) - values.begin(),
                               std::accumulate(values.begin(), end, 0)};
  });
}

TEST_CASE("A kernel uses bit-fields, and packed and over-aligned types", "[types]") {
  const Fields fields{-3, 5000, -(1LL << 39)};
  const std::array<Packed, 2> packed{{{'a', 1.5, 7}, {'b', 2.5, -9}}};
  const Aligned aligned{{4, 5, 6}};
  compare_with_host([=](int i) {
    Fields changed = fields;
    changed.middle += 400 * i;
    changed.high += i;
    std::array<Packed, 2> copies = packed;
    copies[i % 2].value *= i;
    Aligned own = aligned;
    own.values[i % 3] = i;
    const volatile auto address = reinterpret_cast<std::uintptr_t>(&own);
    return std::array<long long, 4>{
        changed.low + changed.middle + changed.high,
        static_cast<long long>(2 * copies[1].value) + copies[i % 2].count,
        own.values[0] + own.values[2], static_cast<long long>(address % 256)};
  });
}

TEST_CASE("The standard library's throws fail the launch like an assert", "[plugin][compiled]") {
  int failures = 0;
  sycl::queue queue([&](const sycl::exception_list& errors) { failures += errors.size(); });
  const auto reached = falx::test::shared_array<int>(queue, 1);
  for (int way = 0; way < 5; ++way) {
    queue.single_task([way, to = reached.get()] {
      const std::optional<int> nothing = way == 0 ? std::nullopt : std::optional(1);
      const std::array<int, 1> one{1};
      if (way == 2) std::abort();
      if (way == 3) std::terminate();
      *to += nothing.value() * one.at(way == 1);  // NOLINT(bugprone-unchecked-optional-access)
    });
    queue.wait_and_throw();
  }
  CHECK(failures == 4);
  CHECK(reached[0] == 1);
}
