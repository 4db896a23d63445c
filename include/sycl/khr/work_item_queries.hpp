// sycl_khr_work_item_queries: the calling work-item, in any function of a kernel over an nd_range.
#pragma once

#include <sycl/khr/split_headers/version.hpp>
#include <sycl/nd_item.hpp>

namespace sycl::khr {

template <int Dimensions>
nd_item<Dimensions> this_nd_item() {
  return nd_item<Dimensions>(detail::Internal{});
}

template <int Dimensions>
group<Dimensions> this_group() {
  return group<Dimensions>(detail::Internal{});
}

inline sycl::sub_group this_sub_group() { return sycl::sub_group(detail::Internal{}); }

}  // namespace sycl::khr
