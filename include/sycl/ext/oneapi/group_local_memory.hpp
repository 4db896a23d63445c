// sycl_ext_oneapi_local_memory: local memory that a kernel declares itself.
#pragma once

#include <sycl/group.hpp>
#include <sycl/multi_ptr.hpp>

#include <new>

namespace sycl {
namespace detail {

template <typename T, int Dimensions>
T* group_variable(group<Dimensions>) {
  static_assert(std::is_trivially_destructible_v<T>,
                "a type in local memory must be trivially destructible");
  return static_cast<T*>(__falx_group_variable(sizeof(T), alignof(T)));
}

}  // namespace detail

namespace ext::oneapi {

template <typename T, typename Group, typename... Args>
local_ptr<T> group_local_memory(Group g, Args&&... args) {
  T* variable = detail::group_variable<T>(g);
  if (g.leader()) {
    if constexpr (std::is_constructible_v<T, Args...> && !std::is_array_v<T>)
      ::new (static_cast<void*>(variable)) T(std::forward<Args>(args)...);
    else
      ::new (static_cast<void*>(variable)) T{std::forward<Args>(args)...};
  }
  group_barrier(g);
  return variable;
}

template <typename T, typename Group>
local_ptr<T> group_local_memory_for_overwrite(Group g) {
  T* variable = detail::group_variable<T>(g);
  if constexpr (!std::is_trivially_default_constructible_v<T>) {
    if (g.leader()) ::new (static_cast<void*>(variable)) T;
    group_barrier(g);
  }
  return variable;
}

}  // namespace ext::oneapi
}  // namespace sycl
