// The host's part of a reduction: it describes the variables and adds the two kernels.
#pragma once

#include <falx/last_argument.hpp>
#include <falx/reduction_kernels.hpp>
#include <sycl/accessor.hpp>
#include <sycl/buffer.hpp>
#include <sycl/span.hpp>

namespace falx {

/// The name of the second kernel, in messages.
class FinishReduction;
template <>
inline constexpr bool is_internal_kernel<FinishReduction> = true;

/// What sycl::reduction returns. `Variables` is a pointer or an accessor.
template <typename State, typename Variables>
struct Reduction {
  using Reducer = typename State::Reducer;

  State state;
  Variables variables;
  bool keeps_old_value;

  auto* first_variable() const {
    if constexpr (std::is_pointer_v<Variables>)
      return variables;
    else
      return variables.get_pointer().get();
  }
};

/// The nd_range that runs a reduction over a range: it depends only on the size and the device.
struct ReductionPlan {
  std::size_t groups;
  std::size_t group_size;
  std::size_t block;  ///< How many items each group takes.
};
FALX_API ReductionPlan plan_reduction(const sycl::device& device, std::size_t items);

/// Without the plugin a group's work-items run one after another, so one is the fastest. This is
/// static, since both kinds of file may be in one program.
static inline ReductionPlan plan_in_this_file(const sycl::device& device, std::size_t items) {
  ReductionPlan plan = plan_reduction(device, items);
#ifndef __SYCL_SINGLE_SOURCE__
  plan.group_size = 1;
#endif
  return plan;
}

// These three throw errc::invalid for a reduction that SYCL does not allow.
FALX_API bool keeps_old_value(const sycl::property_list& properties, bool has_identity);
FALX_API void check_reduction_buffer(std::size_t size);
FALX_API void check_reduction_pointer(const void* variable);

template <int Dimensions, std::size_t Count, typename Variables, typename Fold>
Reduction<ReductionState<Fold, Dimensions, Count>, Variables> make_reduction(
    const Variables& variables, const Fold& fold, const sycl::property_list& properties) {
  static_assert(Count != sycl::dynamic_extent && Count > 0,
                "the span of a reduction needs a static extent above 0");
  if constexpr (std::is_pointer_v<Variables>) check_reduction_pointer(variables);
  return {{fold}, variables, keeps_old_value(properties, Fold::has_identity)};
}

template <typename T, int Dimensions, typename Allocator>
sycl::accessor<T, Dimensions> reduction_accessor(sycl::buffer<T, Dimensions, Allocator>& variable,
                                                 sycl::handler& handler) {
  check_reduction_buffer(variable.size());
  return {variable, handler};
}

template <typename State>
void allocate_group_results(CommandGroup& group, std::size_t groups, State& state) {
  using Results = typename State::Private;
  if (groups == 0) return;
  state.group_results = static_cast<typename State::Partial*>(
      group.scratch_memory(groups * sizeof(Results), alignof(Results)));
}

template <typename... Reductions>
void add_finishing_kernel(CommandGroup& group, std::size_t groups,
                          const Reductions&... reductions) {
  const std::size_t size = plan_in_this_file(group.device(), groups).group_size;
  group.add_kernel<FinishReduction, KernelKind::nd_range, 1>(
      shape_of(sycl::nd_range<1>(size, size)), falx::finishing_body(groups, reductions...));
}

template <typename Name, int Dimensions, typename F, typename... Reductions>
void add_reduction_kernels(CommandGroup& group, const sycl::range<Dimensions>& extent,
                           const F& function, Reductions... reductions) {
  const ReductionPlan plan = plan_in_this_file(group.device(), extent.size());
  (falx::allocate_group_results(group, plan.groups, reductions.state), ...);
  const auto& supplied =
      group.adapt_kernel<sycl::item<Dimensions>, typename Reductions::Reducer&...>(function);
  group.add_kernel<Name, KernelKind::nd_range, 1>(
      shape_of(sycl::nd_range<1>(plan.groups * plan.group_size, plan.group_size)),
      falx::range_reduction_body(extent, plan.block, supplied, reductions.state...));
  falx::add_finishing_kernel(group, plan.groups, reductions...);
}

template <typename Name, int Dimensions, typename F, typename... Reductions>
void add_reduction_kernels(CommandGroup& group, const sycl::nd_range<Dimensions>& extent,
                           const F& function, Reductions... reductions) {
  const std::size_t groups = extent.get_group_range().size();
  (falx::allocate_group_results(group, groups, reductions.state), ...);
  const auto& supplied =
      group.adapt_kernel<sycl::nd_item<Dimensions>, typename Reductions::Reducer&...>(function);
  group.add_kernel<Name, KernelKind::nd_range, Dimensions>(
      shape_of(extent), falx::nd_range_reduction_body<Dimensions>(supplied, reductions.state...));
  falx::add_finishing_kernel(group, groups, reductions...);
}

template <typename Name, typename Range, typename... Rest>
void launch_with_reductions(CommandGroup& group, const Range& extent, Rest&&... rest) {
  falx::split_off_last(
      [&](auto&... moved) { falx::add_reduction_kernels<Name>(group, extent, moved...); }, rest...);
}

}  // namespace falx
