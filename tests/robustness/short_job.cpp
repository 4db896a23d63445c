// Prints "right", "wrong", or what Falx said when it could not do the work.
#include <sycl/sycl.hpp>

namespace {

constexpr std::size_t count = 1024;

/// False if an allocation was refused.
bool work(std::vector<int>& values, const sycl::async_handler& handler) {
  sycl::queue queue{handler, sycl::property::queue::in_order{}};
  const auto release = [&](int* memory) { sycl::free(memory, queue); };
  const std::unique_ptr<int, decltype(release)> owner{sycl::malloc_device<int>(count, queue),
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
  std::vector<int> values(count, 2);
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
  const bool is_right = values == std::vector<int>(count, 42);
  std::puts(!errors.empty() ? errors.c_str() : is_right ? "right" : "wrong");
}
