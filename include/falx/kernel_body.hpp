// The `Body` of kernel_entry.hpp for each kind of launch, and the launch's shape.
#pragma once

#include <falx/builtins.hpp>
#include <falx/launch_shape.hpp>
#include <sycl/item.hpp>
#include <sycl/nd_item.hpp>

#include <limits>
#include <utility>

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

/// A loop that a compiler without the plugin can optimize. False, with nothing run, if `Counter`
/// cannot hold the ids.
template <typename Counter, int Dimensions, typename Visit>
bool for_each_in_row(const Visit& visit) {
  Row& row = *__falx_row();
  sycl::id<Dimensions> index;
  for (int axis = 0; axis < Dimensions; ++axis) index[Dimensions - 1 - axis] = row.first_id[axis];
  constexpr std::size_t most = std::numeric_limits<Counter>::max();
  if (index[Dimensions - 1] + static_cast<std::size_t>(row.length) > most) return false;
  const auto first = static_cast<Counter>(index[Dimensions - 1]);
  Counter id = first;
  do {
    index[Dimensions - 1] = static_cast<std::size_t>(id);
    visit(std::as_const(index));
    // GCC moves this out of a loop with conditional stores only if it comes last.
    row.current = static_cast<Row::Step>(++id - first);
  } while (id < first + static_cast<Counter>(row.length));
  row.current = static_cast<Row::Step>(id - first - 1);
  return true;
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

  template <typename Counter>
  bool run_row() const __restrict {
    using sycl::detail::from_axes;
    const auto extent = from_axes<sycl::range<Dimensions>, __falx_global_size>();
    const auto offset = from_axes<sycl::id<Dimensions>, __falx_global_offset>();
    return for_each_in_row<Counter, Dimensions>([&](const sycl::id<Dimensions>& index) {
      call_with_item(function, index, extent, offset);
    });
  }
};

template <int Dimensions, typename F>
struct NdRangeBody {
  using Function = F;
  F function;

  void operator()() const { function(sycl::nd_item<Dimensions>(sycl::detail::Internal{})); }

  template <typename Counter>
  bool run_row() const __restrict {
    return for_each_in_row<Counter, Dimensions>([&](const sycl::id<Dimensions>& index) {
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
