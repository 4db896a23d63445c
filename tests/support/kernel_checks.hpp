// Lets one kernel make many checks: building a kernel costs far more than running it.
#pragma once

#include "support/catch.hpp"

#include <sycl/sycl.hpp>

#include <vector>

namespace falx::test {

template <typename T>
using SharedVector = std::vector<T, sycl::usm_allocator<T, sycl::usm::alloc::shared>>;

template <typename T>
SharedVector<T> shared_vector(const sycl::queue& queue, std::size_t size, const T& value = T()) {
  return SharedVector<T>(size, value, sycl::usm_allocator<T, sycl::usm::alloc::shared>(queue));
}

/// What a work-item made of its checks.
struct Checks {
  int made = 0;
  int first_failed_line = 0;

  void operator()(bool holds, int line = __builtin_LINE()) {
    ++made;
    if (!holds && first_failed_line == 0) first_failed_line = line;
  }
};

inline void require_passed(const Checks& checks) {
  REQUIRE(checks.made > 0);
  REQUIRE(checks.first_failed_line == 0);
}

/// Runs `body(check, one)` on the host and in a kernel. `one` is a 1 that no compiler can fold.
template <typename Body>
void check_on_host_and_device(Body body) {
  Checks on_host;
  body(on_host, 1);
  require_passed(on_host);

  sycl::queue queue;
  auto on_device = shared_vector<Checks>(queue, 1);
  queue
      .single_task([body, one = 1, result = on_device.data()] {
        Checks checks;
        body(checks, one);
        *result = checks;
      })
      .wait_and_throw();
  require_passed(on_device[0]);
}

/// Runs `body(check, item)` in each work-item.
template <int Dimensions, typename Body>
void check_each_item(sycl::queue& queue, sycl::nd_range<Dimensions> extent, Body body) {
  auto results = shared_vector<Checks>(queue, extent.get_global_range().size());
  queue
      .parallel_for(extent,
                    [body, out = results.data()](sycl::nd_item<Dimensions> item) {
                      Checks checks;
                      body(checks, item);
                      out[item.get_global_linear_id()] = checks;
                    })
      .wait_and_throw();
  for (std::size_t item = 0; item < results.size(); ++item) {
    CAPTURE(item);
    require_passed(results[item]);
  }
}

/// Whether an array holds exactly these elements.
template <typename Array, typename... Elements>
bool holds(const Array& array, Elements... elements) {
  static_assert(Array::size() == sizeof...(Elements));
  int index = 0;
  return ((array[index++] == elements) && ...);
}

}  // namespace falx::test
