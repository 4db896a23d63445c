// Shapes of kernel that a work-group compiler can get wrong. Arrays end at a guard page.
#include "support/catch.hpp"
#include "support/guarded_array.hpp"

#include <sycl/sycl.hpp>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <numeric>
#include <vector>

namespace {

using falx::test::GuardedArray;

/// An odd number of items leaves the last vector partly empty.
constexpr int odd_count = 333;

/// Requires that `function(i, in)` gives in a kernel what it gives here. `in[k]` is 7k + 1.
template <typename Function>
void compare_with_host(Function function, int count = odd_count) {
  sycl::queue queue;
  const GuardedArray<int> input{queue, static_cast<std::size_t>(count)};
  const GuardedArray<long> output{queue, input.size()};
  for (int k = 0; k < count; ++k) input[k] = (7 * k) + 1;
  const int* in = input.begin();
  long* out = output.begin();
  queue.parallel_for(input.size(), [=](sycl::id<1> i) { out[i] = function(int(i), in); })
      .wait_and_throw();
  for (int i = 0; i < count; ++i) {
    CAPTURE(i);
    REQUIRE(out[i] == function(i, in));
  }
}

/// A work-item of a group that shares an int for each of its members.
struct Member {
  sycl::nd_item<1> item;
  int* tile;
  int id = static_cast<int>(item.get_local_id(0));
  int size = static_cast<int>(item.get_local_range(0));
  int group = static_cast<int>(item.get_group(0));

  /// What the member `from` passed.
  [[gnu::noinline]] int exchange(int value, int from) const {
    tile[id] = value;
    sycl::group_barrier(item.get_group());
    const int result = tile[from];
    sycl::group_barrier(item.get_group());
    return result;
  }
  int from_next(int value) const { return exchange(value, (id + 1) % size); }
};

/// Requires that `function(member)` gives `expected(group, id)` in three groups of this size.
template <typename Function, typename Expected>
void check_groups(int size, Function function, Expected expected) {
  sycl::queue queue;
  const std::size_t local = size;
  const GuardedArray<int> output{queue, 3 * local};
  int* out = output.begin();
  queue
      .submit([&](sycl::handler& handler) {
        const sycl::local_accessor<int> tile{local, handler};
        handler.parallel_for(sycl::nd_range<1>{3 * local, local}, [=](sycl::nd_item<1> item) {
          out[item.get_global_id(0)] = function(Member{item, &tile[0]});
        });
      })
      .wait_and_throw();
  for (int i = 0; i < 3 * size; ++i) {
    CAPTURE(size, i);
    REQUIRE(out[i] == expected(i / size, i % size));
  }
}

}  // namespace

TEST_CASE("Barriers in nested loops whose lengths differ between groups", "[vectorizer][smoke]") {
  const int size = GENERATE(7, 100);
  check_groups(
      size,
      [](const Member& own) {
        int value = own.id;
        for (int outer = 0; outer <= own.group; ++outer)
          for (int inner = 0; inner <= outer; ++inner) value = own.from_next(value);
        return value;
      },
      [&](int group, int id) { return (id + ((group + 1) * (group + 2) / 2)) % size; });
}

TEST_CASE("Barriers in a called function, on both sides of a branch", "[vectorizer]") {
  check_groups(
      48,
      [](const Member& own) {
        if (own.group == 1) return own.exchange(own.id, own.size - 1 - own.id);
        return own.from_next(own.from_next(2 * own.id));
      },
      [](int group, int id) { return group == 1 ? 47 - id : 2 * ((id + 2) % 48); });
}

TEST_CASE("A loop with barriers ends on a value from local memory", "[vectorizer]") {
  check_groups(
      40,
      [](const Member& own) {
        int value = own.id;
        while (own.exchange(value, 0) != 5 + own.group) value = own.from_next(value);
        return value;
      },
      [](int group, int id) { return (id + 5 + group) % 40; });
}

TEST_CASE("A tree reduction halves its active work-items", "[vectorizer][smoke]") {
  check_groups(
      128,
      [](const Member& own) {
        own.tile[own.id] = own.id + own.group;
        for (int half = own.size / 2; half > 0; half /= 2) {
          sycl::group_barrier(own.item.get_group());
          if (own.id < half) own.tile[own.id] += own.tile[own.id + half];
        }
        sycl::group_barrier(own.item.get_group());
        return own.tile[0];
      },
      [](int group, int) { return (127 * 64) + (128 * group); });
}

TEST_CASE("A private array keeps its contents across barriers", "[vectorizer]") {
  check_groups(
      70,
      [](const Member& own) {
        int kept[5] = {};
        for (int round = 0; round < 3 + own.group; ++round)
          kept[(own.id + round) % 5] = own.from_next((10 * own.id) + round);
        return kept[(own.id + 2) % 5] + kept[(own.id + 4) % 5];
      },
      [](int group, int id) {
        const int next = 10 * ((id + 1) % 70);
        return next + 2 + (group == 2 ? next + 4 : 0);
      });
}

TEST_CASE("A ticket from a local counter is kept across a barrier", "[vectorizer][smoke]") {
  check_groups(
      256,
      [](const Member& own) {
        const sycl::group<1> group = own.item.get_group();
        own.exchange(0, 0);
        const int ticket =
            sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::work_group> {
          own.tile[0]
        }
        ++;
        sycl::group_barrier(group);
        own.tile[ticket] = 1000 + ticket;
        sycl::group_barrier(group);
        return own.tile[own.id];
      },
      [](int, int id) { return 1000 + id; });
}

TEST_CASE("Local memory holds another type after a barrier", "[vectorizer]") {
  check_groups(
      16,
      [](const Member& own) {
        const int before = own.exchange(own.id + 5, 0);
        reinterpret_cast<float*>(own.tile)[own.id] = 1.0F;
        sycl::group_barrier(own.item.get_group());
        return before + own.tile[0];
      },
      [](int, int) { return 5 + sycl::bit_cast<int>(1.0F); });
}

TEST_CASE("A sub-group barrier orders local memory within the sub-group", "[vectorizer]") {
  check_groups(
      100,
      [](const Member& own) {
        const sycl::sub_group sub_group = own.item.get_sub_group();
        const int lane = static_cast<int>(sub_group.get_local_linear_id());
        const int lanes = static_cast<int>(sub_group.get_local_linear_range());
        own.tile[own.id] = lane;
        sycl::group_barrier(sub_group);
        const int mirrored = own.tile[own.id - lane + (lanes - 1 - lane)];
        sycl::group_barrier(sub_group);
        own.tile[own.id] = mirrored + lane - lanes + own.group;
        sycl::group_barrier(sub_group);
        return own.tile[own.id - lane];
      },
      [](int group, int) { return group - 1; });
}

TEST_CASE("One kernel runs with a dozen group sizes", "[vectorizer][host]") {
  const int size = GENERATE(1, 2, 3, 7, 16, 31, 32, 33, 64, 100, 256, 1024);
  check_groups(
      size, [](const Member& own) { return own.from_next(own.id * own.group) + own.id; },
      [&](int group, int id) { return ((id + 1) % size * group) + id; });
}

TEST_CASE("Work-items leave a loop at different times and by different ways",
          "[vectorizer][smoke]") {
  compare_with_host([](int i, const int* in) {
    int steps = 0;
    for (int value = in[i]; value != 1; ++steps) {
      if (value % 17 == 0) return -steps;
      if (steps == 40) break;
      if (value % 2 == 0) {
        value /= 2;
        continue;
      }
      value = (3 * value) + 1;
    }
    return steps;
  });
}

TEST_CASE("A work-item that returns from an inner loop stays out of it", "[vectorizer]") {
  compare_with_host([](int i, const int* in) {
    // With variables of their own, the loops would not share an exit.
    int row = 0;
    int column = 0;
    for (; row < 18; ++row)
      for (column = 0; column < 18; ++column)
        if (in[(18 * row) + column] > 5 * i) return (100 * row) + column + in[row];
    return -1;
  });
}

TEST_CASE("A loop has two ways in", "[vectorizer]") {
  compare_with_host([](int i, const int* in) {
    unsigned value = in[i];
    int left = i % 5;
    if (i % 3 == 0) goto middle;
  top:
    value = (value * 3) + in[left];
  middle:
    value ^= value >> 2;
    if (left-- > 0) goto top;
    return value;
  });
}

TEST_CASE("A guarded stencil reads nothing outside its array", "[vectorizer][smoke]") {
  // These fill a page, so both ends are guarded.
  const int count = 1024;
  compare_with_host(
      [](int i, const int* in) {
        int sum = in[sycl::max(i - 2, 0)] + in[sycl::min(i + 2, count - 1)] + in[count - 1 - i];
        if (i > 0) sum += in[i - 1];
        if (i + 1 < count) sum += in[i + 1];
        if (3 * i < count) sum += in[3 * i];
        return sum + in[(i + 5) % count];
      },
      count);
}

TEST_CASE("A narrow index wraps around in the middle of a vector", "[vectorizer]") {
  compare_with_host([](int i, const int* in) {
    const unsigned wrapped = i - 21U;
    return in[static_cast<std::uint8_t>(i + 250)] +
           (3 * (in + 128)[static_cast<std::int8_t>(i + 5)]) + (wrapped < 100 ? in[wrapped] : 0);
  });
}

TEST_CASE("A work-item that skips a division may have a divisor of zero", "[vectorizer]") {
  compare_with_host([](int i, const int* in) {
    const long divisor = (i % 7) - 3;
    if (divisor == 0) return 0L;
    const long large = static_cast<long>(in[i]) << (i % 50);
    return (large / divisor) + (-in[i] % static_cast<int>(divisor));
  });
}

TEST_CASE("A private array is reached through a stored pointer and as bytes", "[vectorizer]") {
  compare_with_host([](int i, const int* in) {
    int first[6];
    int second[6];
    std::iota(first, first + 6, in[i]);
    std::iota(second, second + 6, -i);
    int* const arrays[] = {first, second, first + 2};
    arrays[i % 3][i % 4] = 1000;
    short straddling = 0;
    std::memcpy(&straddling, reinterpret_cast<const char*>(first) + (i % 22), sizeof straddling);
    return straddling + arrays[in[i] % 3][i % 4];
  });
}

TEST_CASE("Work-items take turns at a spin lock", "[vectorizer][host]") {
  sycl::queue queue;
  const GuardedArray<int> words{queue, 2};
  queue
      .parallel_for(
          sycl::nd_range<1>{256, 64},
          [lock = words.begin(), sum = words.begin() + 1](sycl::nd_item<1> item) {
            const sycl::atomic_ref<int, sycl::memory_order::acq_rel, sycl::memory_scope::device>
                taken{*lock};
            while (taken.exchange(1) != 0) continue;
            *sum += static_cast<int>(item.get_global_id(0));
            taken.store(0);
          })
      .wait_and_throw();
  REQUIRE(words[1] == 255 * 128);
}

TEST_CASE("Each work-item sums a row of its own, up to the end of the array", "[vectorizer]") {
  for (const int length : {1, 7, 8, 19, 64}) {
    compare_with_host([length](int i, const int* in) {
      const int rows = odd_count / length;
      const int* row = in + odd_count - ((1 + (i % rows)) * length);
      long sum = 0;
      for (int j = 0; j < length; ++j) sum = (sum % 1009 * 3) + row[j];
      return sum;
    });
  }
}

TEST_CASE("Neighbouring indices are not neighbours where they wrap", "[vectorizer]") {
  compare_with_host([](int i, const int* in) {
    const auto at = static_cast<std::uint8_t>(in[i]);
    return in[at] + (3 * in[static_cast<std::uint8_t>(at + 1)]) + (5 * in[at + 2]);
  });
}

TEST_CASE("The partners of a butterfly are read and written at every distance", "[vectorizer]") {
  struct Pair {
    float first, second;
  };
  constexpr int pairs = 300;
  sycl::queue queue;
  for (int distance = 1; distance <= 128; distance *= 2) {
    CAPTURE(distance);
    const auto low = [distance](int i) { return (2 * i) - (i & (distance - 1)); };
    const std::size_t size = low(pairs - 1) + distance + 1;
    const GuardedArray<int> keys{queue, size};
    const GuardedArray<Pair> points{queue, size};
    std::iota(keys.begin(), keys.end(), 0);
    std::vector<int> expected(keys.begin(), keys.end());
    std::vector<float> sums(size);
    queue
        .parallel_for(pairs,
                      [=, keys = keys.begin(), points = points.begin()](sycl::id<1> id) {
                        const int i = static_cast<int>(id);
                        const int at = low(i);
                        if (i % 3 != 0) std::swap(keys[at], keys[at + distance]);
                        points[at + distance] = {static_cast<float>(i), 0.5F};
                      })
        .wait_and_throw();
    for (int i = 0; i < pairs; ++i) {
      if (i % 3 != 0) std::swap(expected[low(i)], expected[low(i) + distance]);
      sums[low(i) + distance] = static_cast<float>(i) - 0.5F;
    }
    REQUIRE(std::vector<int>(keys.begin(), keys.end()) == expected);
    for (std::size_t at = 0; at < size; ++at)
      REQUIRE(points[at].first - points[at].second == sums[at]);
  }
}

TEST_CASE("Atomic updates arrive, however few or many places they go to", "[vectorizer]") {
  using Atomic = sycl::atomic_ref<float, sycl::memory_order::relaxed, sycl::memory_scope::device>;
  constexpr std::size_t updates = 100'003;
  sycl::queue queue;
  for (const std::size_t cells : {1, 21, 5'000, 300'001}) {
    const GuardedArray<float> sums{queue, cells};
    const auto cell_of = [cells](std::size_t i) { return i * 7919 % cells; };
    queue
        .parallel_for(updates,
                      [=, sums = sums.begin()](sycl::id<1> i) {
                        Atomic{sums[cell_of(i)]} += static_cast<float>(i[0] % 3);
                      })
        .wait_and_throw();
    std::vector<float> expected(cells);
    for (std::size_t i = 0; i < updates; ++i) expected[cell_of(i)] += static_cast<float>(i % 3);
    CAPTURE(cells);
    REQUIRE(std::ranges::equal(sums, expected));
  }
}

TEST_CASE("A shuffle sees the zeros that a condition put in a load's place", "[vectorizer][host]") {
  constexpr int size = 16;
  sycl::queue queue;
  const GuardedArray<int> input{queue, size};
  const GuardedArray<int> keeps{queue, size};
  const GuardedArray<int> output{queue, size};
  std::iota(input.begin(), input.end(), 1);
  for (int i = 0; i < size; ++i) keeps[i] = i % 3;
  const auto swap_kept = [in = input.begin(), keep = keeps.begin(), out = output.begin()](
                             sycl::nd_item<1> item) [[sycl::reqd_sub_group_size(size)]] {
    const std::size_t i = item.get_global_id(0);
    const int own = in[i];
    const bool is_kept = keep[i] > 0;
    const int other = permute_group_by_xor(item.get_sub_group(), is_kept ? own : 0, 1);
    out[i] = is_kept ? other : 0;
  };
  queue.parallel_for(sycl::nd_range<1>{size, size}, swap_kept).wait_and_throw();
  for (int i = 0; i < size; ++i)
    REQUIRE(output[i] == (keeps[i] != 0 && keeps[i ^ 1] != 0 ? input[i ^ 1] : 0));
}

TEST_CASE("Two lanes shuffle 64-bit values by 32-bit indices", "[vectorizer][host][smoke]") {
  constexpr unsigned size = 16;
  sycl::queue queue;
  const GuardedArray<unsigned> picks{queue, size};
  const GuardedArray<std::size_t> values{queue, size};
  std::iota(values.begin(), values.end(), 0);
  for (unsigned i = 0; i < size; ++i) picks[i] = 9 * i + (i + 1) % 2 * (i % 3 % 2);
  const auto exchange = [pick = picks.begin(), value = values.begin()](
                            sycl::nd_item<1> item) [[sycl::reqd_sub_group_size(2)]] {
    const std::size_t i = item.get_global_id(0);
    value[i] = shift_group_left(item.get_sub_group(), value[i], pick[i] % 9);
  };
  queue.parallel_for(sycl::nd_range<1>{size, size}, exchange).wait_and_throw();
  for (unsigned i = 0; i < size; ++i) REQUIRE(values[i] == i + picks[i] % 9);
}

TEST_CASE("Output larger than the cache arrives, aligned or not", "[vectorizer][host][compiled]") {
  sycl::queue queue;
  const std::size_t cache =
      queue.get_device().get_info<sycl::info::device::global_mem_cache_size>();
  const std::size_t size = cache / sizeof(std::size_t) + 37;
  std::size_t* const memory = sycl::aligned_alloc_shared<std::size_t>(64, size + 2, queue);
  for (const std::size_t shift : {0, 1}) {
    std::size_t* const out = memory + shift;
    out[size] = 5;
    queue.parallel_for(size, [=](sycl::id<1> i) { out[i] = 3 * i[0] + shift; }).wait_and_throw();
    std::size_t right = 0;
    while (right < size && out[right] == 3 * right + shift) ++right;
    CHECK(right == size);
    CHECK(out[size] == 5);
  }
  sycl::free(memory, queue);
}

TEST_CASE("A chosen variable is read as it is at the time", "[vectorizer][smoke]") {
  compare_with_host([](int i, const int* in) {
    const int row[] = {in[i] % 11, in[i] % 13, in[i] % 5, in[i] % 17, in[i] % 9};
    const auto [low, high] = std::minmax_element(row, row + 5);
    return *high * 100 + *low;
  });
  compare_with_host([](int i, const int* in) {
    struct Triple {
      int x, y, z;
    };
    Triple a{in[i] % 5, 1, 2};
    Triple b{in[i] % 3, 3, 4};
    const Triple* current = &a;
    long sum = 0;
    for (int round = 0; round < i % 6; ++round) {
      current = current->x > round % 3 ? &b : &a;
      a.y += round;
      b.x += a.y;
      const Triple copy = *current;
      sum = sum * 7 + copy.x + 2 * copy.y + 3 * copy.z;
    }
    return sum;
  });
}

TEST_CASE("64-bit integers and reals convert as on the host", "[vectorizer][smoke]") {
  // Three bits at all distances make ties, and values just beside them.
  const auto bits = [](int i) {
    const std::uint64_t top = std::uint64_t{1} << 63;
    const std::uint64_t value = (top | top >> (i / 64 % 3 == 0 ? 24 : 53) | i / 192 % 2) >> i % 64;
    return i / 384 % 2 == 0 ? value : ~value + i / 768;
  };
  const auto check = [&](auto integer, auto real) {
    using Integer = decltype(integer);
    using Real = decltype(real);
    using Bits = std::conditional_t<sizeof(Real) == 4, int, long>;
    constexpr int count = 1536;
    compare_with_host(
        [=](int i, const int*) { return sycl::bit_cast<Bits>(Real(Integer(bits(i)))); }, count);
    compare_with_host(
        [=](int i, const int*) { return long(Integer(Real(Integer(bits(i))) * Real(0.75))); },
        count);
  };
  check(std::int64_t{}, float{});
  check(std::int64_t{}, double{});
  check(std::uint64_t{}, float{});
  check(std::uint64_t{}, double{});
}
