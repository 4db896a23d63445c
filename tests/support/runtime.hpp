// What the tests of the host side of the API share.
#pragma once

#include <sycl/sycl.hpp>

#include "support/catch.hpp"

#include <future>
#include <initializer_list>
#include <memory>
#include <string>

namespace falx::test {

/// Checks that `action` throws a sycl::exception with `code` and with each of `words` in its text.
template <typename Action>
void check_error(sycl::errc code, std::initializer_list<std::string> words, Action action) {
  try {
    action();
    FAIL("nothing was thrown");
  } catch (const sycl::exception& error) {
    INFO(error.what());
    CHECK(error.code() == code);
    for (const auto& word : words) CHECK_THAT(error.what(), ContainsSubstring(word));
  }
}

template <typename T>
auto shared_array(const sycl::queue& queue, std::size_t count) {
  T* memory = sycl::malloc_shared<T>(count, queue);
  REQUIRE(memory != nullptr);
  std::uninitialized_value_construct_n(memory, count);
  const auto release = [queue](T* freed) { sycl::free(freed, queue); };
  return std::unique_ptr<T[], decltype(release)>(memory, release);
}

inline bool is_complete(const sycl::event& event) {
  return event.get_info<sycl::info::event::command_execution_status>() ==
         sycl::info::event_command_status::complete;
}

/// A host task that does not complete until it is opened or destroyed.
class Gate {
public:
  explicit Gate(sycl::queue& queue)
      : event_(queue.submit([&](sycl::handler& h) {
          h.host_task([opened = opener_.get_future()] { opened.wait(); });
        })) {}

  const sycl::event& event() const { return event_; }
  void open() { opener_.set_value(); }

private:
  std::promise<void> opener_;
  sycl::event event_;
};

/// x = 3x + salt: the result tells the order in which steps ran.
constexpr unsigned stepped(unsigned value, unsigned salt) { return 3 * value + salt; }

inline sycl::event step(sycl::queue& queue, unsigned* value, unsigned salt,
                        const std::vector<sycl::event>& after = {}) {
  return queue.single_task(after, [=] { *value = stepped(*value, salt); });
}

/// Steps `count` elements from `first` on.
inline sycl::event step(sycl::queue& queue, sycl::buffer<unsigned>& buffer, std::size_t first,
                        std::size_t count, unsigned salt) {
  return queue.submit([&](sycl::handler& h) {
    sycl::accessor values(buffer, h, count, first);
    h.parallel_for(count, [=](sycl::id<1> i) { values[i] = stepped(values[i], salt); });
  });
}

inline sycl::event step(sycl::queue& queue, sycl::buffer<unsigned>& buffer, unsigned salt) {
  return step(queue, buffer, 0, buffer.size(), salt);
}

template <typename T, int Dimensions, typename Allocator>
auto contents(sycl::buffer<T, Dimensions, Allocator>& buffer) {
  const sycl::host_accessor values(buffer, sycl::read_only);
  return std::vector<std::remove_const_t<T>>(values.begin(), values.end());
}

}  // namespace falx::test
