#include "runtime/error.hpp"
#include "runtime/rounding.hpp"

#include <falx/reduction_launch.hpp>

#include <algorithm>

namespace falx {
namespace {

struct Tuning {
  std::size_t group_size;
  std::size_t most_groups;
};

// The counts are fixed, not taken from the number of threads, so that results repeat.
constexpr Tuning cpu_tuning{.group_size = 32, .most_groups = 128};
constexpr Tuning gpu_tuning{.group_size = 256, .most_groups = 1024};

/// FALX_DEVICE_TYPE changes the type that a device reports, but not where its local memory lies.
bool is_really_cpu(const sycl::device& device) {
  return device.get_info<sycl::info::device::local_mem_type>() != sycl::info::local_mem_type::local;
}

}  // namespace

ReductionPlan plan_reduction(const sycl::device& device, std::size_t items) {
  const Tuning& tuning = is_really_cpu(device) ? cpu_tuning : gpu_tuning;
  const std::size_t size =
      std::min(tuning.group_size, device.get_info<sycl::info::device::max_work_item_sizes<1>>()[0]);
  const std::size_t rounds = std::max<std::size_t>(1, divide_up(items, size * tuning.most_groups));
  const std::size_t block = rounds * size;
  return {.groups = divide_up(items, block), .group_size = size, .block = block};
}

bool keeps_old_value(const sycl::property_list& properties, bool has_identity) {
  const bool resets = properties.has_property<sycl::property::reduction::initialize_to_identity>();
  if (resets && !has_identity)
    fail(sycl::errc::invalid,
         "a reduction has the property initialize_to_identity, but its operator has no known "
         "identity. Pass the identity to sycl::reduction, or drop the property.");
  return !resets;
}

void check_reduction_buffer(std::size_t size) {
  if (size != 1)
    fail(sycl::errc::invalid, text("the buffer of a reduction has ", size,
                                   " elements, and must have 1. Use a "
                                   "sub-buffer, or a sycl::span over USM for several variables."));
}

void check_reduction_pointer(const void* variable) {
  if (variable == nullptr)
    fail(sycl::errc::invalid,
         "the variable of a reduction is a null pointer. Pass a USM allocation, and check that "
         "allocating it succeeded.");
}

}  // namespace falx
