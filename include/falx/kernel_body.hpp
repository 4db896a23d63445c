// The `Body` of kernel_entry.hpp for each kind of launch, and the launch's shape.
#pragma once

#include <falx/builtins.hpp>
#include <falx/launch_shape.hpp>
#include <sycl/item.hpp>
#include <sycl/nd_item.hpp>

namespace falx {

/// Calls the function of a kernel over a range with the kind of item that it takes.
template <int Dimensions, typename F, typename... Reducers>
void call_with_item(const F& function, const sycl::id<Dimensions>& index,
                    const sycl::range<Dimensions>& extent, const sycl::id<Dimensions>& offset,
                    Reducers&... reducers) {
  constexpr bool with_offset = std::is_invocable_v<const F&, sycl::item<Dimensions>, Reducers&...>;
  function(sycl::item<Dimensions, with_offset>(sycl::detail::Internal{}, index, extent, offset),
           reducers...);
}

/// A loop that a compiler without the plugin can optimize.
template <int Dimensions, typename Visit>
void for_each_in_row(const sycl::id<Dimensions>& first, const Visit& visit) {
  Row& row = *__falx_row();
  for (std::size_t step = 0; step < static_cast<std::size_t>(row.length); ++step) {
    row.current = Row::Step{step};
    auto index = first;
    index[Dimensions - 1] += step;
    visit(index);
  }
}

template <typename F>
struct SingleTaskBody {
  using Function = F;
  F function;

  void operator()() const { function(); }
};

template <int Dimensions, typename F>
struct RangeBody {
  using Function = F;
  F function;

  void operator()() const {
    using sycl::detail::from_axes;
    call_with_item(function, from_axes<sycl::id<Dimensions>, __falx_global_id>(),
                   from_axes<sycl::range<Dimensions>, __falx_global_size>(),
                   from_axes<sycl::id<Dimensions>, __falx_global_offset>());
  }

  void run_row() const __restrict {
    using sycl::detail::from_axes;
    const auto first = from_axes<sycl::id<Dimensions>, __falx_global_id>();
    const auto extent = from_axes<sycl::range<Dimensions>, __falx_global_size>();
    const auto offset = from_axes<sycl::id<Dimensions>, __falx_global_offset>();
    for_each_in_row(first, [&](const sycl::id<Dimensions>& index) {
      call_with_item(function, index, extent, offset);
    });
  }
};

template <int Dimensions, typename F>
struct NdRangeBody {
  using Function = F;
  F function;

  void operator()() const { function(sycl::nd_item<Dimensions>(sycl::detail::Internal{})); }

  void run_row() const __restrict {
    for_each_in_row(sycl::detail::from_axes<sycl::id<Dimensions>, __falx_global_id>(),
                    [&](const sycl::id<Dimensions>& index) {
                      function(sycl::nd_item<Dimensions>(sycl::detail::Internal{}, index));
                    });
  }
};

/// The host's own copy has no work-items to share the work with: the leader does it all.
template <int Dimensions, typename F>
struct HierarchicalBody {
  using Function = F;
  F function;

  void operator()() const {
    __falx_group_scope();
    const sycl::group<Dimensions> group(sycl::detail::GroupScope{});
    if (__falx_is_outlined() || group.leader()) function(sycl::group<Dimensions>(group));
  }
};

template <int Dimensions>
LaunchShape shape_of(const sycl::range<Dimensions>& extent,
                     const sycl::id<Dimensions>& offset = {}) {
  LaunchShape shape;
  shape.kind = KernelKind::range;
  shape.dimensions = Dimensions;
  for (int axis = 0; axis < Dimensions; ++axis) {
    shape.global[axis] = extent[Dimensions - 1 - axis];
    shape.offset[axis] = offset[Dimensions - 1 - axis];
  }
  return shape;
}

template <int Dimensions>
LaunchShape shape_of(const sycl::nd_range<Dimensions>& extent) {
  LaunchShape shape = shape_of(extent.get_global_range(), extent.get_offset());
  shape.kind = KernelKind::nd_range;
  for (int axis = 0; axis < Dimensions; ++axis)
    shape.local[axis] = extent.get_local_range()[Dimensions - 1 - axis];
  return shape;
}

}  // namespace falx
