// The SYCL_EXTERNAL functions that run_externals.cpp calls.
#include "externals.hpp"

#ifdef IN_LIBRARY
int from_library(int value) {
  static constexpr int table[] = {10, 20, 30, 40};
  return table[value];
}

void for_accelerators() {}

int counts_calls() {
  static int calls = 0;
  return ++calls;
}
#else
constexpr sycl::specialization_id<long> own_constant{7};

Pair from_constants(int value, sycl::kernel_handler kernel) {
  return {from_library(value) + kernel.get_specialization_constant<shared_constant>(),
          {0, 0, kernel.get_specialization_constant<own_constant>()}};
}

int from_group(sycl::nd_item<1> item) {
  return sycl::reduce_over_group(item.get_group(), from_library(item.get_local_id(0)),
                                 sycl::plus<>());
}
#endif
