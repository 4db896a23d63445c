// sycl_ext_oneapi_num_compute_units and sycl_ext_oneapi_max_work_group_query.
#pragma once

#include <sycl/device_info.hpp>
#include <sycl/id.hpp>

namespace sycl::ext::oneapi {

namespace info::device {
struct num_compute_units : sycl::info::device::max_compute_units {
  using return_type = std::size_t;
};
}  // namespace info::device

namespace experimental::info::device {

struct max_global_work_groups : khr::info::device::max_work_group_range_size {};

template <int Dimensions>
struct max_work_groups : khr::info::device::max_work_group_range<Dimensions> {
  using return_type = id<Dimensions>;
};

}  // namespace experimental::info::device
}  // namespace sycl::ext::oneapi
