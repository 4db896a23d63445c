#pragma once

#include <falx/command_group.hpp>
#include <falx/kernel_body.hpp>
#include <falx/last_argument.hpp>
#include <sycl/detail/native_arguments.hpp>
#include <sycl/interop_handle.hpp>
#include <sycl/nd_range.hpp>

#include <memory>
#include <vector>

namespace falx {

/// `rest` is one or more reductions, then the kernel. Defined in sycl/reduction.hpp.
template <typename Name, typename Range, typename... Rest>
void launch_with_reductions(CommandGroup& group, const Range& extent, Rest&&... rest);

}  // namespace falx

namespace sycl {

enum class bundle_state { input, object, executable, ext_oneapi_source };
template <bundle_state State>
class kernel_bundle;
class kernel;

namespace ext::oneapi::experimental {
template <typename T, typename PropertyListT>
class device_global;
}

namespace detail {

template <typename T, typename PropertyListT>
using DeviceGlobal = ext::oneapi::experimental::device_global<T, PropertyListT>;
/// What a copy to or from a device_global counts in.
template <typename T>
using Innermost = std::remove_const_t<std::remove_all_extents_t<T>>;
template <typename T>
inline constexpr std::size_t innermost_count =
    sizeof(T) / sizeof(Innermost<T>);  // NOLINT(bugprone-sizeof-expression)

template <typename Function>
class HostTaskOf final : public falx::HostTask {
public:
  template <typename F>
  HostTaskOf(Internal, F&& function) : function_(std::forward<F>(function)) {}

  void run(const interop_handle& handle) override {
    if constexpr (std::is_invocable_v<Function&, interop_handle>) {
      function_(interop_handle(handle));
    } else {
      function_();
    }
  }

private:
  Function function_;
};

template <typename T>
inline constexpr bool is_id = false;
template <int Dimensions>
inline constexpr bool is_id<id<Dimensions>> = true;

}  // namespace detail

class handler {
public:
  handler(const handler&) = delete;
  handler& operator=(const handler&) = delete;

  template <typename T, int Dims, access_mode Mode, target Tgt, access::placeholder P>
  void require(const accessor<T, Dims, Mode, Tgt, P>& acc) {
    state_.require(handle_of(acc));
  }

  void depends_on(const event& depEvent) { state_.depend_on(depEvent); }
  FALX_API void depends_on(const std::vector<event>& depEvents);

  // Kernels

  template <typename KernelName = falx::Unnamed, typename KernelType>
  void single_task(const KernelType& kernelFunc) {
    state_.begin_action("single_task");
    const auto& function = state_.adapt_kernel<>(kernelFunc);
    state_.add_kernel<KernelName, falx::KernelKind::single_task, 1>(
        {}, falx::SingleTaskBody<std::decay_t<decltype(function)>>{function});
  }

  template <typename KernelName = falx::Unnamed, typename KernelType, typename Values>
  void single_task(detail::Properties<Values> properties, const KernelType& kernelFunc) {
    single_task<KernelName>(falx::with_properties(properties, kernelFunc));
  }

  // One overload for each dimension, so that a number or a braced list can stand for the range.
  template <typename KernelName = falx::Unnamed, typename... Rest>
  void parallel_for(range<1> numWorkItems, Rest&&... rest) {
    launch<KernelName>(numWorkItems, std::forward<Rest>(rest)...);
  }
  template <typename KernelName = falx::Unnamed, typename... Rest>
  void parallel_for(range<2> numWorkItems, Rest&&... rest) {
    launch<KernelName>(numWorkItems, std::forward<Rest>(rest)...);
  }
  template <typename KernelName = falx::Unnamed, typename... Rest>
  void parallel_for(range<3> numWorkItems, Rest&&... rest) {
    launch<KernelName>(numWorkItems, std::forward<Rest>(rest)...);
  }
  template <typename KernelName = falx::Unnamed, int Dimensions, typename... Rest>
  void parallel_for(nd_range<Dimensions> executionRange, Rest&&... rest) {
    launch<KernelName>(executionRange, std::forward<Rest>(rest)...);
  }

  template <typename KernelName = falx::Unnamed, typename WorkgroupFunctionType, int Dimensions>
  void parallel_for_work_group(range<Dimensions> numWorkGroups,
                               const WorkgroupFunctionType& kernelFunc) {
    launch_groups<KernelName, Dimensions>(numWorkGroups, nullptr, kernelFunc);
  }
  template <typename KernelName = falx::Unnamed, typename WorkgroupFunctionType, int Dimensions>
  void parallel_for_work_group(range<Dimensions> numWorkGroups, range<Dimensions> workGroupSize,
                               const WorkgroupFunctionType& kernelFunc) {
    launch_groups<KernelName, Dimensions>(numWorkGroups, &workGroupSize, kernelFunc);
  }

  template <typename KernelName = falx::Unnamed, typename F, int Dimensions, typename Values>
  void parallel_for_work_group(range<Dimensions> numWorkGroups,
                               detail::Properties<Values> properties, const F& kernelFunc) {
    parallel_for_work_group<KernelName>(numWorkGroups,
                                        falx::with_properties(properties, kernelFunc));
  }
  template <typename KernelName = falx::Unnamed, typename F, int Dimensions, typename Values>
  void parallel_for_work_group(range<Dimensions> numWorkGroups, range<Dimensions> workGroupSize,
                               detail::Properties<Values> properties, const F& kernelFunc) {
    parallel_for_work_group<KernelName>(numWorkGroups, workGroupSize,
                                        falx::with_properties(properties, kernelFunc));
  }

  template <typename T>
  void set_arg(int argIndex, T&& arg) {
    detail::set_argument(state_, argIndex, arg);
  }
  template <typename... Ts>
  void set_args(Ts&&... args) {
    [[maybe_unused]] int index = 0;
    (set_arg(index++, args), ...);
  }

  void single_task(const kernel& kernelObject) { launch_object(kernelObject, {}); }

  FALX_API void use_kernel_bundle(const kernel_bundle<bundle_state::executable>& execBundle);

  template <auto& SpecName>
  void set_specialization_constant(detail::ConstantOf<SpecName> value) {
    state_.set_constant(&SpecName, std::addressof(value), sizeof value, alignof(decltype(value)));
  }
  template <auto& SpecName>
  detail::ConstantOf<SpecName> get_specialization_constant() {
    return *static_cast<const detail::ConstantOf<SpecName>*>(state_.constant(&SpecName));
  }

  template <typename T>
  void host_task(T&& hostTaskCallable) {
    state_.begin_action("host_task");
    state_.add_host_task<detail::HostTaskOf<std::decay_t<T>>>(detail::Internal(),
                                                              std::forward<T>(hostTaskCallable));
  }

  // USM

  void memcpy(void* dest, const void* src, std::size_t numBytes) {
    state_.begin_action("memcpy");
    state_.add_copy(dest, src, numBytes, 1);
  }
  template <typename T>
  void copy(const T* src, T* dest, std::size_t count) {
    state_.begin_action("copy");
    state_.add_copy(dest, src, count, sizeof(T));
  }
  void memset(void* ptr, int value, std::size_t numBytes) {
    state_.begin_action("memset");
    const auto byte = static_cast<unsigned char>(value);
    state_.add_fill(ptr, &byte, 1, numBytes);
  }
  template <typename T>
  void fill(void* ptr, const T& pattern, std::size_t count) {
    state_.begin_action("fill");
    state_.add_fill(ptr, std::addressof(pattern), sizeof(T), count);
  }
  // These two are hints. They take their place among the commands and move no data.
  void prefetch(const void* ptr, std::size_t numBytes) {
    state_.begin_action("prefetch");
    state_.add_prefetch(ptr, numBytes);
  }
  void mem_advise(const void*, std::size_t, int) { state_.begin_action("mem_advise"); }

  // Explicit operations on accessors

  template <typename SrcT, int Dims, access_mode Mode, target Tgt, access::placeholder P,
            typename DestT>
  void copy(const accessor<SrcT, Dims, Mode, Tgt, P>& src, DestT* dest) {
    state_.begin_action("copy");
    state_.add_copy(dest, source(src));
  }
  template <typename SrcT, typename DestT, int Dims, access_mode Mode, target Tgt,
            access::placeholder P>
  void copy(const SrcT* src, const accessor<DestT, Dims, Mode, Tgt, P>& dest) {
    state_.begin_action("copy");
    state_.add_copy(destination(dest), src);
  }
  template <typename SrcT, int Dims, access_mode Mode, target Tgt, access::placeholder P,
            typename DestT>
  void copy(const accessor<SrcT, Dims, Mode, Tgt, P>& src, std::shared_ptr<DestT> dest) {
    copy(src, dest.get());
    state_.keep_alive(std::move(dest));
  }
  template <typename SrcT, typename DestT, int Dims, access_mode Mode, target Tgt,
            access::placeholder P>
  void copy(std::shared_ptr<SrcT> src, const accessor<DestT, Dims, Mode, Tgt, P>& dest) {
    copy(src.get(), dest);
    state_.keep_alive(std::move(src));
  }
  template <typename SrcT, int SrcDims, access_mode SrcMode, target SrcTgt,
            access::placeholder SrcP, typename DestT, int DestDims, access_mode DestMode,
            target DestTgt, access::placeholder DestP>
  void copy(const accessor<SrcT, SrcDims, SrcMode, SrcTgt, SrcP>& src,
            const accessor<DestT, DestDims, DestMode, DestTgt, DestP>& dest) {
    state_.begin_action("copy");
    state_.add_copy(destination(dest), source(src));
  }
  template <typename T, int Dims, access_mode Mode, target Tgt, access::placeholder P>
  void fill(const accessor<T, Dims, Mode, Tgt, P>& dest, const std::remove_const_t<T>& src) {
    state_.begin_action("fill");
    state_.add_fill(destination(dest), std::addressof(src));
  }
  template <typename T, int Dims, access_mode Mode, target Tgt, access::placeholder P>
  void update_host(const accessor<T, Dims, Mode, Tgt, P>& acc) {
    state_.begin_action("update_host");
    state_.add_update_host(handle_of(acc));
  }

  // sycl_ext_oneapi_enqueue_barrier

  void ext_oneapi_barrier() {
    state_.begin_action("ext_oneapi_barrier");
    state_.add_barrier(true);
  }
  void ext_oneapi_barrier(const std::vector<event>& waitList) {
    state_.begin_action("ext_oneapi_barrier");
    depends_on(waitList);
    state_.add_barrier(false);
  }

  // sycl_ext_oneapi_memcpy2d

  void ext_oneapi_memcpy2d(void* dest, std::size_t destPitch, const void* src, std::size_t srcPitch,
                           std::size_t width, std::size_t height) {
    state_.begin_action("ext_oneapi_memcpy2d");
    state_.add_copy({dest, destPitch}, {src, srcPitch}, width, height, 1);
  }
  template <typename T>
  void ext_oneapi_copy2d(const T* src, std::size_t srcPitch, T* dest, std::size_t destPitch,
                         std::size_t width, std::size_t height) {
    state_.begin_action("ext_oneapi_copy2d");
    state_.add_copy({dest, destPitch}, {src, srcPitch}, width, height, sizeof(T));
  }
  void ext_oneapi_memset2d(void* dest, std::size_t destPitch, int value, std::size_t width,
                           std::size_t height) {
    ext_oneapi_fill2d(dest, destPitch, static_cast<unsigned char>(value), width, height);
  }
  template <typename T>
  void ext_oneapi_fill2d(void* dest, std::size_t destPitch, const T& pattern, std::size_t width,
                         std::size_t height) {
    state_.begin_action("ext_oneapi_fill2d");
    state_.add_fill({dest, destPitch}, std::addressof(pattern), sizeof(T), width, height);
  }

  // sycl_ext_oneapi_device_global

  template <typename T, typename P>
  void memcpy(detail::DeviceGlobal<T, P>& dest, const void* src, std::size_t numBytes = sizeof(T),
              std::size_t offset = 0) {
    memcpy(locate(dest, offset, numBytes, 1), src, numBytes);
  }
  template <typename T, typename P>
  void memcpy(void* dest, const detail::DeviceGlobal<T, P>& src, std::size_t numBytes = sizeof(T),
              std::size_t offset = 0) {
    memcpy(dest, locate(src, offset, numBytes, 1), numBytes);
  }
  template <typename T, typename P>
  void copy(const detail::Innermost<T>* src, detail::DeviceGlobal<T, P>& dest,
            std::size_t count = detail::innermost_count<T>, std::size_t startIndex = 0) {
    constexpr std::size_t element = sizeof(detail::Innermost<T>);
    memcpy(locate(dest, startIndex, count, element), src, count * element);
  }
  template <typename T, typename P>
  void copy(const detail::DeviceGlobal<T, P>& src, detail::Innermost<T>* dest,
            std::size_t count = detail::innermost_count<T>, std::size_t startIndex = 0) {
    constexpr std::size_t element = sizeof(detail::Innermost<T>);
    memcpy(dest, locate(src, startIndex, count, element), count * element);
  }

private:
  friend class queue;
  friend detail::Private;
  explicit handler(falx::QueueState& queue) : state_(queue) {}

  template <typename Name, int Dims, typename Function>
  void launch(const range<Dims>& extent, Function&& function) {
    if constexpr (std::is_same_v<std::decay_t<Function>, kernel>) {
      launch_object(function, falx::shape_of(extent));
    } else {
      launch_from<Name>(extent, id<Dims>(), function);
    }
  }
  template <typename Name, int Dims, typename Function>
  void launch(const nd_range<Dims>& extent, Function&& function) {
    if constexpr (std::is_same_v<std::decay_t<Function>, kernel>) {
      launch_object(function, falx::shape_of(extent));
    } else {
      state_.begin_action("parallel_for");
      const auto& supplied = state_.adapt_kernel<nd_item<Dims>>(function);
      state_.add_kernel<Name, falx::KernelKind::nd_range, Dims>(
          falx::shape_of(extent),
          falx::NdRangeBody<Dims, std::decay_t<decltype(supplied)>>{supplied});
    }
  }
  template <typename Name, typename Range, typename First, typename Second, typename... Rest>
  void launch(const Range& extent, First&& first, Second&& second, Rest&&... rest) {
    if constexpr (detail::is_id<std::decay_t<First>>) {
      launch_from<Name>(extent, first, second, rest...);
    } else if constexpr (ext::oneapi::experimental::is_property_list_v<std::decay_t<First>>) {
      falx::split_off_last(
          [&](auto& function, auto&... reductions) {
            this->launch<Name>(extent, reductions..., falx::with_properties(first, function));
          },
          second, rest...);
    } else {
      state_.begin_action("parallel_for");
      falx::launch_with_reductions<Name>(state_, extent, first, second, rest...);
    }
  }
  template <typename Name, int Dims, typename Function>
  void launch_from(const range<Dims>& extent, const id<Dims>& offset, const Function& function) {
    state_.begin_action("parallel_for");
    const auto& supplied = state_.adapt_kernel<item<Dims>>(function);
    state_.add_kernel<Name, falx::KernelKind::range, Dims>(
        falx::shape_of(extent, offset),
        falx::RangeBody<Dims, std::decay_t<decltype(supplied)>>{supplied});
  }
  template <typename Name, int Dims, typename Function>
  void launch_groups(const range<Dims>& groups, const range<Dims>* size, const Function& function) {
    state_.begin_action("parallel_for_work_group");
    const auto& supplied = state_.adapt_kernel<group<Dims>>(function);
    using Body = falx::HierarchicalBody<Dims, std::decay_t<decltype(supplied)>>;
    constexpr auto kind = falx::KernelKind::nd_range;
    range<Dims> local = size != nullptr ? *size : groups;
    for (int axis = 0; size == nullptr && axis < Dims; ++axis) {
      local[Dims - 1 - axis] =
          falx::default_group_size(falx::kernel_descriptor<Name, Body, kind, Dims>(), axis);
    }
    state_.add_kernel<Name, kind, Dims>(falx::shape_of(nd_range<Dims>(groups * local, local)),
                                        Body{supplied});
  }
  FALX_API void launch_object(const kernel& object, const falx::LaunchShape& shape);

  template <typename Variable>
  void* locate(const Variable& variable, std::size_t first, std::size_t count,
               std::size_t element_bytes) {
    return state_.locate(variable.place_of_value(), first, count, element_bytes);
  }

  template <typename Accessor>
  static const falx::AccessorHandle& handle_of(const Accessor& acc) {
    return detail::Private::state(acc);
  }
  template <typename T, int Dims, access_mode Mode, target Tgt, access::placeholder P>
  static const falx::AccessorHandle& source(const accessor<T, Dims, Mode, Tgt, P>& acc) {
    static_assert(Mode == access_mode::read || Mode == access_mode::read_write,
                  "the source of a copy must be an accessor that can read");
    return handle_of(acc);
  }
  template <typename T, int Dims, access_mode Mode, target Tgt, access::placeholder P>
  static const falx::AccessorHandle& destination(const accessor<T, Dims, Mode, Tgt, P>& acc) {
    static_assert(Mode != access_mode::read,
                  "the destination of a copy or a fill must be an accessor that can write");
    return handle_of(acc);
  }

  falx::CommandGroup state_;
};

}  // namespace sycl
