#include "harness.hpp"

#include "support/catch.hpp"
#include "support/guarded_array.hpp"

#include <algorithm>
#include <random>

namespace falx::differential {
namespace {

using Words = test::GuardedArray<std::uint64_t>;

/// The host backend may specialize a kernel that keeps coming with the same values.
constexpr int repeats = 4;
constexpr int value_sets = 3;

sycl::queue fiber_queue() {
  const auto on_host = [](const sycl::device& device) {
    return device.get_backend() == sycl::backend::ext_falx_host ? 1 : -1;
  };
  return sycl::queue{on_host, sycl::ext::falx::property::queue::fiber_executor{}};
}

/// One queue's copy of all arrays.
class Memory {
public:
  Memory(const sycl::queue& queue, std::size_t items, unsigned seed) : queue_{queue} {
    std::mt19937_64 random{seed};
    const auto any = [&] { return random(); };
    const auto real = [&] { return static_cast<int>(random() % 2001 - 1000) / 37.0; };
    const void* inputs[] = {add_input<std::uint8_t>(any), add_input<short>(any),
                            add_input<int>(any),          add_input<std::size_t>(any),
                            add_input<float>(real),       add_input<double>(real)};
    std::ranges::copy(inputs, ends_.inputs);
    for (void*& output : ends_.outputs) output = add_output((items + spare_records) * max_fields);
    ends_.results = add_output(items);
    ends_.tallies = add_output(tally_rows * tally_length);
  }

  void run(Submit submit, const Launch& launch, unsigned seed) {
    for (Words& output : outputs_) std::ranges::fill(output, 0);
    std::mt19937 random{seed};
    Data data = ends_;
    for (int& small : data.small) small = 1 + static_cast<int>(random() % max_small);
    for (int& trips : data.trips) trips = 2 + static_cast<int>(random() % (max_trips - 2));
    data.shift = static_cast<int>(random() % (max_shift + 1));
    data.length = input_length;
    data.near_wrap = (random() % 2 << 31) - 1 - data.small[0];
    queue_.submit([&](sycl::handler& handler) { submit(handler, data, launch); }).wait_and_throw();
  }

  void require_same(const Memory& reference) const {
    for (std::size_t output = 0; output < outputs_.size(); ++output) {
      const Words& own = outputs_[output];
      const auto [got, wanted] = std::ranges::mismatch(own, reference.outputs_[output]);
      if (got == own.end()) continue;
      const auto word = got - own.begin();
      CAPTURE(output, word, own.size());
      REQUIRE(*got == *wanted);
    }
    SUCCEED();
  }

private:
  template <typename T>
  const void* add_input(auto draw) {
    Words& words = inputs_.emplace_back(queue_, input_length * sizeof(T) / sizeof(std::uint64_t));
    std::generate_n(last<T>(static_cast<void*>(words.end()), input_length), input_length, draw);
    return words.end();
  }
  void* add_output(std::size_t words) { return outputs_.emplace_back(queue_, words).end(); }

  sycl::queue queue_;
  std::vector<Words> inputs_;
  std::vector<Words> outputs_;
  Data ends_{};
};

}  // namespace

void compare_executors(unsigned seed, const std::vector<Launch>& launches, Submit submit) {
  for (const Launch& launch : launches) {
    const std::size_t items = Launch::range<3>(launch.global).size();
    Memory reference{fiber_queue(), items, seed};
    Memory tested{sycl::queue{}, items, seed};
    for (unsigned values = seed; values < seed + value_sets; ++values) {
      reference.run(submit, launch, values);
      for (int repeat = 0; repeat < repeats; ++repeat) {
        CAPTURE(launch.global, launch.local, launch.offset, values, repeat);
        tested.run(submit, launch, values);
        tested.require_same(reference);
      }
    }
  }
}

}  // namespace falx::differential
