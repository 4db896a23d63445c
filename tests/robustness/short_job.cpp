// Prints "right", "wrong", or what Falx said when it could not do the work.
#include <sycl/sycl.hpp>

#include <ranges>

namespace {

constexpr std::size_t count = 1024;
/// So large that freeing it reaches the driver, where a leak shows.
constexpr std::size_t room = 17 << 20;

/// False if an allocation was refused.
bool work(std::vector<int>& values, const sycl::async_handler& handler) {
  sycl::queue queue{handler, sycl::property::queue::in_order{}};
  const auto release = [&](int* memory) { sycl::free(memory, queue); };
  const std::unique_ptr<int, decltype(release)> owner{sycl::malloc_device<int>(room, queue),
                                                      release};
  int* usm = owner.get();
  if (usm == nullptr) return false;
  queue.fill(usm, 20, count);
  {
    sycl::buffer buffer{values};
    for (int round = 0; round < 2; ++round)
      queue.submit([&](sycl::handler& h) {
        const sycl::accessor sums{buffer, h};
        h.parallel_for(count, [=](sycl::id<1> i) { sums[i] += usm[i]; });
      });
  }
  queue.wait_and_throw();
  return true;
}

}  // namespace

int main() {
  std::vector<int> values(room, 2);
  std::string errors;
  const auto note = [&](const std::exception_ptr& error) {
    try {
      std::rethrow_exception(error);
    } catch (const sycl::exception& known) {
      errors += known.what();
    }
  };
  try {
    if (!work(values, [&](const sycl::exception_list& all) { std::ranges::for_each(all, note); }))
      errors += "falx: null";
  } catch (...) {
    note(std::current_exception());
  }
  const bool is_right =
      std::ranges::count(values | std::views::take(count), 42) == count && values.back() == 2;
  std::puts(!errors.empty() ? errors.c_str() : is_right ? "right" : "wrong");
}
