#pragma once

#include <falx/builtins.hpp>
#include <sycl/detail/traits.hpp>

#include <utility>

namespace sycl {

template <typename T>
class specialization_id {
public:
  using value_type = T;

  template <class... Args, detail::When<std::is_constructible_v<T, Args...>> = 0>
  explicit constexpr specialization_id(Args&&... args) : default_(std::forward<Args>(args)...) {}

  specialization_id(const specialization_id&) = delete;
  specialization_id& operator=(const specialization_id&) = delete;

private:
  T default_;  ///< The only member, so libfalx finds it at the id's address.
};

namespace detail {
template <auto& SpecName>
using ConstantOf = typename std::remove_reference_t<decltype(SpecName)>::value_type;
}

class kernel_handler {
public:
  kernel_handler(detail::Internal, const falx::SpecializationValues* values) noexcept
      : values_(values) {}

  template <auto& SpecName>
  detail::ConstantOf<SpecName> get_specialization_constant() const {
    using T = detail::ConstantOf<SpecName>;
    return *static_cast<const T*>(
        __falx_specialization_constant(values_, &SpecName, sizeof(T), alignof(T)));
  }

private:
  const falx::SpecializationValues* values_;
};

}  // namespace sycl

namespace falx {

/// The plain call is tried first: a generic lambda must not be instantiated for the wrong one.
template <typename F, typename... Arguments>
constexpr bool takes_kernel_handler() {
  if constexpr (std::is_invocable_v<const F&, Arguments...>) {
    return false;
  } else {
    return std::is_invocable_v<const F&, Arguments..., sycl::kernel_handler>;
  }
}

/// Passes a kernel_handler to `function`, after the arguments that it is called with.
template <typename F>
struct WithKernelHandler {
  F function;
  const SpecializationValues* values;

  template <typename... Arguments>
  void operator()(Arguments&&... arguments) const {
    function(std::forward<Arguments>(arguments)...,
             sycl::kernel_handler(sycl::detail::Internal{}, values));
  }
};

}  // namespace falx
