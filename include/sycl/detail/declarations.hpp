// The memory classes, for headers that name them without needing their members.
#pragma once

#include <sycl/access.hpp>

namespace sycl {

template <typename T, int Dimensions, typename AllocatorT>
class buffer;
template <int Dimensions, typename AllocatorT>
class unsampled_image;
template <int Dimensions, typename AllocatorT>
class sampled_image;
template <typename DataT, int Dimensions, access_mode AccessMode, target AccessTarget,
          access::placeholder IsPlaceholder>
class accessor;
template <typename DataT, int Dimensions, access_mode AccessMode>
class host_accessor;
template <typename DataT, int Dimensions>
class local_accessor;

}  // namespace sycl
