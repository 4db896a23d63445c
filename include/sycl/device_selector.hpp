#pragma once

#include <sycl/device.hpp>

#include <vector>

namespace sycl {
namespace detail {

template <info::device_type Type>
struct SelectorOf : TypeSelector {
  constexpr SelectorOf() : TypeSelector(Type) {}
};

struct FALX_API AspectSelector {
  std::vector<aspect> wanted;
  std::vector<aspect> denied;

  int operator()(const device& candidate) const;
};

}  // namespace detail

using default_selector = detail::SelectorOf<info::device_type::automatic>;
using cpu_selector = detail::SelectorOf<info::device_type::cpu>;
using gpu_selector = detail::SelectorOf<info::device_type::gpu>;
using accelerator_selector = detail::SelectorOf<info::device_type::accelerator>;

inline constexpr default_selector default_selector_v;
inline constexpr cpu_selector cpu_selector_v;
inline constexpr gpu_selector gpu_selector_v;
inline constexpr accelerator_selector accelerator_selector_v;

FALX_API detail::AspectSelector aspect_selector(const std::vector<aspect>& aspectList);
FALX_API detail::AspectSelector aspect_selector(const std::vector<aspect>& aspectList,
                                                const std::vector<aspect>& denyList);
template <typename... AspectList, detail::When<(std::is_same_v<AspectList, aspect> && ...)> = 0>
detail::AspectSelector aspect_selector(aspect first, AspectList... rest) {
  return {{first, rest...}, {}};
}
template <aspect... AspectList>
detail::AspectSelector aspect_selector() {
  return {{AspectList...}, {}};
}

}  // namespace sycl
