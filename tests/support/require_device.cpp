// Linked into a test program, this ends it before any test if the environment selects no device.
// CTest then reports a skip or a failure, as the configuration says.
#include <sycl/device.hpp>
#include <sycl/exception.hpp>

#include <cstdio>
#include <cstdlib>

namespace {

constexpr int no_device_status = 77;

[[gnu::constructor]] void require_device() {
  try {
    const sycl::device selected;
  } catch (const sycl::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    std::_Exit(no_device_status);
  }
}

}  // namespace
