// Preloaded, it stands between Falx and any driver, and makes calls fail.
//
// FALX_TEST_FAIL=N fails the Nth call, and N+ all from there on, as with a lost device. At the end
// it prints how many calls there were, and how many objects of a queue and large blocks of device
// memory were never released.
#include <dlfcn.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <tuple>
#include <utility>

namespace {

/// No function of these drivers takes more than eleven arguments, or a floating-point one.
using Word = std::uintptr_t;
using Arguments = std::array<Word, 11>;
using Function = Word (*)(Word, Word, Word, Word, Word, Word, Word, Word, Word, Word, Word);

/// OpenCL's functions that return an object, and the argument that gets their status.
constexpr std::pair<std::string_view, int> makers[] = {
    {"clCreateContext", 5},       {"clCreateCommandQueueWithProperties", 3},
    {"clCreateProgramWithIL", 3}, {"clCreateProgramWithBinary", 6},
    {"clCreateKernel", 2},        {"clHostMemAllocINTEL", 4},
    {"clDeviceMemAllocINTEL", 5}, {"clSharedMemAllocINTEL", 5}};

/// The start of the name of what makes such an object, and of what ends it.
constexpr std::pair<std::string_view, std::string_view> lifetimes[] = {
    {"clCreateCommandQueue", "clReleaseCommandQueue"},
    {"clEnqueue", "clReleaseEvent"},
    {"zeCommandListCreate", "zeCommandListDestroy"},
    {"cuStreamCreate", "cuStreamDestroy"}};

/// A function that allocates device memory, and its arguments for the size and the address.
struct Allocator {
  static constexpr int returned = -1;
  std::string_view name;
  int size;
  int address;
};
constexpr Allocator allocators[] = {{"clDeviceMemAllocINTEL", 3, Allocator::returned},
                                    {"zeMemAllocDevice", 2, 5},
                                    {"cuMemAlloc_v2", 1, 0}};

/// Falx's pools keep smaller ones for later.
constexpr Word largest_kept = 64 << 20;

/// Those that are not yet freed. It has no destructor, since the count is printed last.
class LargeBlocks {
public:
  void note_result(std::string_view name, const Arguments& arguments, Word result) {
    const auto* known = std::ranges::find(allocators, name, &Allocator::name);
    if (known == std::end(allocators) || arguments[known->size] <= largest_kept) return;
    addresses_.at(made_++) = known->address == Allocator::returned
                                 ? result
                                 : *std::bit_cast<const Word*>(arguments[known->address]);
  }

  void note_call(std::string_view name, const Arguments& arguments) {
    if (!name.contains("Free")) return;
    for (auto& address : addresses_)
      if (address == arguments[name.starts_with("cu") ? 0 : 1]) address = 0;
  }

  int made() const { return made_; }
  long left() const {
    return std::ssize(addresses_) - std::count(addresses_.begin(), addresses_.end(), Word{});
  }

private:
  std::array<std::atomic<Word>, 16> addresses_{};
  std::atomic<int> made_ = 0;
};

struct Slot {
  std::string_view name;
  Function real;
};

constexpr std::size_t slot_count = 200;
std::array<Slot, slot_count> slots;
std::atomic<std::size_t> slots_used = 0;
std::atomic<long> calls = 0;
std::atomic<long> alive = 0;
LargeBlocks large_blocks;

const char* plan() { return std::getenv("FALX_TEST_FAIL"); }
bool loses_device() { return std::strchr(plan(), '+') != nullptr; }

bool must_fail(std::string_view name) {
  const long number = ++calls;
  const long first = std::strtol(plan(), nullptr, 10);
  const bool fails = number == first || (number > first && loses_device());
  if (number == first) std::fprintf(stderr, "failing %s\n", std::string{name}.c_str());
  return fails;
}

Word failure_of(std::string_view name, const Arguments& arguments) {
  constexpr int out_of_resources = -5;
  constexpr Word level_zero_device_lost = 0x70000001;
  constexpr Word cuda_unknown_error = 999;
  if (name.starts_with("ze")) return level_zero_device_lost;
  if (name.starts_with("cu")) return cuda_unknown_error;
  const auto* maker = std::ranges::find(makers, name, &std::pair<std::string_view, int>::first);
  if (maker == std::end(makers)) return out_of_resources;
  if (auto* status = std::bit_cast<int*>(arguments[maker->second])) *status = out_of_resources;
  return 0;
}

void* wrap(const char* name, void* real);

Word call(const Slot& slot, const Arguments& arguments) {
  const auto [name, real] = slot;
  if (name == "clGetExtensionFunctionAddressForPlatform") {
    void* extension = std::bit_cast<void*>(std::apply(real, arguments));
    return std::bit_cast<Word>(wrap(std::bit_cast<const char*>(arguments[1]), extension));
  }
  for (const auto& [maker, ender] : lifetimes)
    if (name.starts_with(ender)) --alive;
  large_blocks.note_call(name, arguments);
  if (must_fail(name)) {
    // A device that is really lost would run nothing more, and this one is still at work.
    const bool waits = name.contains("Synchronize") || name == "clFinish";
    if (waits && loses_device()) std::apply(real, arguments);
    return failure_of(name, arguments);
  }
  const Word result = std::apply(real, arguments);
  large_blocks.note_result(name, arguments, result);
  const bool succeeded = name.starts_with("clCreate") ? result != 0 : static_cast<int>(result) == 0;
  for (const auto& [maker, ender] : lifetimes)
    if (succeeded && name.starts_with(maker)) ++alive;
  return result;
}

template <std::size_t Index>
Word stand_in(Word a, Word b, Word c, Word d, Word e, Word f, Word g, Word h, Word i, Word j,
              Word k) {
  return call(slots[Index], {a, b, c, d, e, f, g, h, i, j, k});
}

void* wrap(const char* name, void* real) {
  static constexpr auto stand_ins = []<std::size_t... Index>(std::index_sequence<Index...>) {
    return std::array<Function, slot_count>{stand_in<Index>...};
  }(std::make_index_sequence<slot_count>{});
  if (real == nullptr) return nullptr;
  const std::size_t index = slots_used++;
  slots.at(index) = {strdup(name), reinterpret_cast<Function>(real)};
  return reinterpret_cast<void*>(stand_ins[index]);
}

[[gnu::destructor]] void print_counts() {
  if (calls != 0)
    std::fprintf(stderr, "calls %ld, blocks %d, leaked %ld\n", calls.load(), large_blocks.made(),
                 alive + large_blocks.left());
}

}  // namespace

/// Falx's backends find each function of a driver so.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): glibc's are reserved.
extern "C" [[gnu::visibility("default")]] void* dlsym(void* library, const char* name) noexcept {
  static const auto real_dlsym =
      reinterpret_cast<decltype(&dlsym)>(dlvsym(RTLD_NEXT, "dlsym", "GLIBC_2.34"));
  Dl_info caller{};
  dladdr(__builtin_return_address(0), &caller);
  const std::string_view file = caller.dli_fname;
  void* found = real_dlsym(library, name);
  return file.contains("/falx/libfalx-") ? wrap(name, found) : found;
}
