// What the tests ask of tests/drivers, and the module that they share.
#pragma once

#include "support/runtime.hpp"

#include <dlfcn.h>

namespace falx::test {

inline constexpr char checking_layer[] = FALX_TEST_DRIVER_DIRECTORY "/libfalx-checking-layer.so";
inline constexpr char level_zero_driver[] =
    FALX_TEST_DRIVER_DIRECTORY "/libfalx-level-zero-driver.so";

template <typename Function>
Function* function_of(const char* driver, const char* name) {
  void* library = dlopen(driver, RTLD_NOW | RTLD_NOLOAD);
  REQUIRE(library != nullptr);
  return reinterpret_cast<Function*>(dlsym(library, name));
}

/// How much a count of `driver` grows during `action`.
template <typename Action>
std::size_t count_during(const char* driver, const char* what, Action action) {
  const auto count = function_of<std::size_t(const char*)>(driver, "falx_test_count");
  const std::size_t before = count(what);
  action();
  return count(what) - before;
}

/// Of kernels.spvasm.
inline std::vector<std::byte> module_bytes() {
  std::ifstream file(FALX_TEST_MODULE, std::ios::binary);
  std::vector<std::byte> bytes;
  for (char each = 0; file.get(each);) bytes.push_back(static_cast<std::byte>(each));
  return bytes;
}

}  // namespace falx::test
