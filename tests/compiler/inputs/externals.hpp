#pragma once

#include <sycl/sycl.hpp>

inline constexpr sycl::specialization_id<int> shared_constant{100};

struct Pair {
  int first;
  long second[3];
};

SYCL_EXTERNAL Pair from_constants(int value, sycl::kernel_handler kernel);
SYCL_EXTERNAL int from_group(sycl::nd_item<1> item);
extern "C" SYCL_EXTERNAL int from_library(int value);
SYCL_EXTERNAL [[sycl::device_has(sycl::aspect::accelerator)]] void for_accelerators();
SYCL_EXTERNAL int counts_calls();
