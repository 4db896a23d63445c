// What handler::set_arg passes to a kernel that is not written in SYCL.
#pragma once

#include <falx/command_group.hpp>
#include <sycl/backend_traits.hpp>
#include <sycl/image_sampler.hpp>

namespace sycl {

template <typename DataT, int Dimensions, access_mode AccessMode, image_target AccessTarget>
class unsampled_image_accessor;

namespace detail {

template <typename T>
void set_argument(falx::CommandGroup& group, int index, const T& value) {
  static_assert(std::is_trivially_copyable_v<T>,
                "set_arg takes an accessor, a pointer or a trivially copyable value");
  constexpr bool is_handle = std::is_same_v<T, _cl_mem*> || std::is_same_v<T, _cl_sampler*>;
  if constexpr (std::is_pointer_v<T> && !is_handle) {
    group.set_pointer_argument(index, value);
  } else {
    group.set_value_argument(index, std::addressof(value), sizeof value);
  }
}

template <typename T, int D>
void set_argument(falx::CommandGroup& group, int index, const local_accessor<T, D>& acc) {
  group.set_local_argument(index, acc.byte_size());
}

template <typename T, int D, access_mode Mode, target Target, access::placeholder P>
void set_argument(falx::CommandGroup& group, int index,
                  const accessor<T, D, Mode, Target, P>& acc) {
  if constexpr (Target == target::local) {
    group.set_local_argument(index, acc.byte_size());
  } else {
    group.set_memory_argument(index, Private::state(acc));
  }
}

template <typename T, int D, access_mode Mode, image_target Target>
void set_argument(falx::CommandGroup& group, int index,
                  const unsampled_image_accessor<T, D, Mode, Target>& acc) {
  group.set_memory_argument(index, Private::state(acc));
}

}  // namespace detail
}  // namespace sycl
