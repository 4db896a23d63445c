// C++ whose IR no device takes as it is. Each kernel must compute what the host does.
#include "support/catch.hpp"

#include <sycl/sycl.hpp>

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <random>
#include <vector>

namespace {

using Word = std::uint64_t;
using Wide = unsigned __int128;

/// Compares `function(a, b)` on the device and on the host, over edge values and random ones.
template <typename Function>
void compare_with_host(Function function) {
  using Result = decltype(function(Word{}, Word{}));
  const std::vector<Word> edges = {0, 1, 2, 63, 64, 127, 0xffff'ffff, ~Word{0}, Word{1} << 63};
  std::vector<Word> words;
  for (const Word a : edges)
    for (const Word b : edges) words.insert(words.end(), {a, b});
  std::mt19937_64 random{5};
  while (words.size() < 1000) {
    const Word bits = random();
    words.push_back(bits >> random() % 64);
  }

  const std::size_t count = words.size() / 2;
  std::vector<Result> results(count);
  {
    sycl::buffer inputs{words};
    sycl::buffer outputs{results};
    sycl::queue{}.submit([&](sycl::handler& handler) {
      const sycl::accessor in{inputs, handler, sycl::read_only};
      const sycl::accessor out{outputs, handler, sycl::write_only};
      handler.parallel_for(sycl::range{count},
                           [=](std::size_t i) { out[i] = function(in[2 * i], in[2 * i + 1]); });
    });
  }
  for (std::size_t i = 0; i < count; ++i) {
    CAPTURE(words[2 * i], words[2 * i + 1]);
    REQUIRE(results[i] == function(words[2 * i], words[2 * i + 1]));
  }
}

Word fold(Wide value) { return static_cast<Word>(value) * 31 + static_cast<Word>(value >> 64); }

struct Colour {
  std::uint8_t red, green, blue;
};

Colour rotate(Colour colour) { return {colour.green, colour.blue, colour.red}; }

struct Entry {
  char tag;
  const char* name;
  const Entry* next;
};

extern const Entry ring[3];
constexpr Entry ring[3] = {
    {'a', "first", &ring[2]}, {'b', "second", ring}, {'c', "third", &ring[1]}};

constexpr auto squares = [] {
  std::array<std::uint32_t, 20'000> table{};
  for (std::uint32_t i = 0; i < table.size(); ++i) table[i] = i * i;
  return table;
}();

}  // namespace

TEST_CASE("128-bit integers", "[types][smoke]") {
  compare_with_host([](Word a, Word b) {
    const Wide x = Wide{a} << 64 | b;
    const Wide y = Wide{b} * (a | 1) + 1;
    const auto negative = static_cast<__int128>(x);
    return std::array<Word, 10>{fold(x + y),
                                fold(x - y),
                                fold(x * y),
                                fold(x / y),
                                fold(negative % static_cast<__int128>(b | 2)),
                                fold(x << b % 128),
                                fold(x >> b % 128),
                                fold(negative >> b % 128),
                                x < y,
                                negative <= static_cast<__int128>(y)};
  });
}

TEST_CASE("128-bit integers convert to and from floating point", "[types]") {
  compare_with_host([](Word a, Word b) {
    const Wide x = Wide{a} << 63 | b;
    const auto real = static_cast<float>(-static_cast<__int128>(x >> 1));
    return std::array<Word, 3>{sycl::bit_cast<std::uint32_t>(static_cast<float>(x)),
                               sycl::bit_cast<std::uint32_t>(real),
                               fold(static_cast<__int128>(real))};
  });
}

TEST_CASE("Overflow checks, rotations and bit counts", "[types]") {
  compare_with_host([](Word a, Word b) {
    Word product = 0;
    std::int64_t signed_product = 0;
    std::int16_t sum = 0;
    const bool wrapped = __builtin_mul_overflow(a, b, &product);
    const bool signed_wrapped = __builtin_mul_overflow(
        static_cast<std::int64_t>(a), static_cast<std::int64_t>(b), &signed_product);
    const bool narrowed = __builtin_add_overflow(a, static_cast<std::int64_t>(b), &sum);
    const auto byte = static_cast<std::uint8_t>(a);
    return std::array<Word, 8>{product + wrapped,
                               static_cast<Word>(signed_product) + signed_wrapped,
                               static_cast<Word>(sum + narrowed),
                               std::rotl(a, static_cast<int>(b % 200)),
                               __builtin_bswap64(a),
                               static_cast<Word>(std::countl_zero(byte)),
                               static_cast<Word>(std::countr_zero(a) + std::popcount(b)),
                               a > b ? a - b : 0};
  });
}

TEST_CASE("A sum whose closed form needs 65 bits", "[types]") {
  compare_with_host([](Word a, Word b) {
    Word sum = b;
    for (Word i = 0; i < a % 5000; ++i) sum += i * i;
    return sum;
  });
}

#ifdef __clang__
TEST_CASE("Vectors of odd lengths", "[types][plugin]") {
  compare_with_host([](Word a, Word b) {
    using Five = std::uint16_t __attribute__((ext_vector_type(5)));
    using Bytes = std::uint8_t __attribute__((ext_vector_type(8)));
    Five lanes = static_cast<std::uint16_t>(a);
    lanes *= Five{1, 2, 3, 4, 5};
    lanes[b % 5] = 7;
    const Bytes bytes = __builtin_bit_cast(Bytes, a) + __builtin_bit_cast(Bytes, b);
    return std::array<Word, 3>{lanes[a % 5], __builtin_reduce_max(lanes),
                               __builtin_bit_cast(Word, bytes)};
  });
}
#endif

TEST_CASE("memcpy, memmove and memset of any length", "[types]") {
  compare_with_host([](Word a, Word b) {
    std::array<unsigned char, 300> bytes{};
    std::memset(bytes.data() + a % 7, static_cast<int>(b), b % 200);
    std::memcpy(bytes.data() + b % 50, &a, 1 + b % 8);
    std::memmove(bytes.data() + a % 40, bytes.data() + b % 40, a % 250);
    return bytes;
  });
}

TEST_CASE("A work-item may have a large array", "[types][opencl]") {
  compare_with_host([](Word a, Word b) {
    std::array<Word, 40'000> sums;
    sums[0] = a;
    for (Word i = 1; i < sums.size(); ++i) sums[i] = sums[b % i] + i;
    return sums[a % sums.size()];
  });
}

TEST_CASE("Constant tables may be large and may hold addresses", "[types][smoke]") {
  compare_with_host([](Word a, Word b) {
    const Entry* entry = &ring[a % 3];
    for (Word step = 0; step < b % 5; ++step) entry = entry->next;
    return std::array<Word, 3>{static_cast<Word>(entry->tag), static_cast<Word>(entry->name[b % 5]),
                               squares[a % squares.size()]};
  });
}

TEST_CASE("A switch may jump into a loop", "[types]") {
  compare_with_host([](Word a, Word b) {
    Word rounds = b % 9;
    switch (a % 3) {
      case 0:
        do {
          a = a * 3 + 1;
          [[fallthrough]];
          case 1: a ^= a >> 7; [[fallthrough]];
          default: a += b;
        } while (rounds-- > 0);
    }
    return a;
  });
}

TEST_CASE("Storing three bytes leaves the fourth alone", "[types]") {
  constexpr std::size_t count = 64;
  std::vector<Colour> colours(count, {1, 2, 3});
  {
    sycl::buffer buffer{colours};
    sycl::queue{}.submit([&](sycl::handler& handler) {
      const sycl::accessor data{buffer, handler};
      handler.parallel_for(sycl::range{count / 2},
                           [=](std::size_t i) { data[2 * i] = rotate(data[2 * i]); });
    });
  }
  for (std::size_t i = 0; i < count; ++i) REQUIRE(colours[i].red == (i % 2 == 0 ? 2 : 1));
}
