#pragma once

#include <sycl/context.hpp>
#include <sycl/device_selector.hpp>
#include <sycl/handler.hpp>

namespace sycl {

class FALX_API queue : public detail::Handle<queue, std::shared_ptr<falx::QueueState>>,
                       public detail::WithProperties<queue> {
  using Events = std::vector<event>;

  /// One parameter for an event, a list of them or none, where an extension has all three. It only
  /// refers to them, since a std::vector here would slow the compilation of every file.
  struct After {
    After() noexcept : After(nullptr, 0) {}
    After(const event& one) noexcept : After(&one, 1) {}
    After(const std::initializer_list<event>& some) noexcept : After(some.begin(), some.size()) {}
    template <typename Allocator>
    After(const std::vector<event, Allocator>& some) noexcept : After(some.data(), some.size()) {}

    const event* first;
    std::size_t count;

  private:
    After(const event* start, std::size_t size) noexcept : first(start), count(size) {}
  };

public:
  explicit queue(const property_list& propList = {});
  explicit queue(const async_handler& asyncHandler, const property_list& propList = {});
  explicit queue(const device& syclDevice, const property_list& propList = {});
  explicit queue(const device& syclDevice, const async_handler& asyncHandler,
                 const property_list& propList = {});
  explicit queue(const context& syclContext, const device& syclDevice,
                 const property_list& propList = {});
  explicit queue(const context& syclContext, const device& syclDevice,
                 const async_handler& asyncHandler, const property_list& propList = {});

  template <typename DeviceSelector, detail::WhenSelector<DeviceSelector> = 0>
  explicit queue(const DeviceSelector& deviceSelector, const property_list& propList = {})
      : queue(device(deviceSelector), propList) {}
  template <typename DeviceSelector, detail::WhenSelector<DeviceSelector> = 0>
  explicit queue(const DeviceSelector& deviceSelector, const async_handler& asyncHandler,
                 const property_list& propList = {})
      : queue(device(deviceSelector), asyncHandler, propList) {}
  template <typename DeviceSelector, detail::WhenSelector<DeviceSelector> = 0>
  explicit queue(const context& syclContext, const DeviceSelector& deviceSelector,
                 const property_list& propList = {})
      : queue(syclContext, device(deviceSelector), propList) {}
  template <typename DeviceSelector, detail::WhenSelector<DeviceSelector> = 0>
  explicit queue(const context& syclContext, const DeviceSelector& deviceSelector,
                 const async_handler& asyncHandler, const property_list& propList = {})
      : queue(syclContext, device(deviceSelector), asyncHandler, propList) {}

  backend get_backend() const noexcept;
  context get_context() const;
  device get_device() const;
  bool is_in_order() const;

  template <typename Param>
  typename Param::return_type get_info() const {
    return Param::read(*this);
  }
  template <typename Param>
  typename Param::return_type get_backend_info() const {
    return get_device().template get_backend_info<Param>();
  }

  template <typename T>
  event submit(T cgf) {
    handler group(*state_);
    cgf(group);
    return group.state_.submit();
  }
  /// SYCL leaves it to the implementation whether to fall back to the second queue. Falx does not.
  template <typename T>
  event submit(T cgf, const queue& /*secondaryQueue*/) {
    return submit(std::move(cgf));
  }

  void wait();
  void wait_and_throw();
  void throw_asynchronous();

  bool khr_empty() const;
  /// There is nothing to do: a command starts as soon as its dependencies allow.
  void khr_flush() const {}
  bool ext_oneapi_empty() const { return khr_empty(); }
  void ext_oneapi_prod() const {}

  // Shortcuts for kernels

  template <typename KernelName = falx::Unnamed, typename KernelType>
  event single_task(const KernelType& kernelFunc) {
    return submit([&](handler& h) { h.single_task<KernelName>(kernelFunc); });
  }
  template <typename KernelName = falx::Unnamed, typename KernelType>
  event single_task(const event& depEvent, const KernelType& kernelFunc) {
    return after(depEvent, [&](handler& h) { h.single_task<KernelName>(kernelFunc); });
  }
  template <typename KernelName = falx::Unnamed, typename KernelType>
  event single_task(const Events& depEvents, const KernelType& kernelFunc) {
    return after(depEvents, [&](handler& h) { h.single_task<KernelName>(kernelFunc); });
  }

  template <typename KernelName = falx::Unnamed, typename KernelType, typename Values>
  event single_task(detail::Properties<Values> properties, const KernelType& kernelFunc) {
    return single_task<KernelName>(falx::with_properties(properties, kernelFunc));
  }
  template <typename KernelName = falx::Unnamed, typename KernelType, typename Values>
  event single_task(const After& depEvents, detail::Properties<Values> properties,
                    const KernelType& kernelFunc) {
    return after(depEvents, [&](handler& h) { h.single_task<KernelName>(properties, kernelFunc); });
  }

  // `rest` may start with an event or a vector of events. The second overload of each pair is for
  // a braced list of events, whose type cannot be deduced.
  template <typename KernelName = falx::Unnamed, typename... Rest>
  event parallel_for(range<1> numWorkItems, Rest&&... rest) {
    return launch<KernelName>(numWorkItems, rest...);
  }
  template <typename KernelName = falx::Unnamed, typename... Rest>
  event parallel_for(range<1> numWorkItems, const Events& depEvents, Rest&&... rest) {
    return launch<KernelName>(numWorkItems, depEvents, rest...);
  }
  template <typename KernelName = falx::Unnamed, typename... Rest>
  event parallel_for(range<2> numWorkItems, Rest&&... rest) {
    return launch<KernelName>(numWorkItems, rest...);
  }
  template <typename KernelName = falx::Unnamed, typename... Rest>
  event parallel_for(range<2> numWorkItems, const Events& depEvents, Rest&&... rest) {
    return launch<KernelName>(numWorkItems, depEvents, rest...);
  }
  template <typename KernelName = falx::Unnamed, typename... Rest>
  event parallel_for(range<3> numWorkItems, Rest&&... rest) {
    return launch<KernelName>(numWorkItems, rest...);
  }
  template <typename KernelName = falx::Unnamed, typename... Rest>
  event parallel_for(range<3> numWorkItems, const Events& depEvents, Rest&&... rest) {
    return launch<KernelName>(numWorkItems, depEvents, rest...);
  }
  template <typename KernelName = falx::Unnamed, int Dims, typename... Rest>
  event parallel_for(nd_range<Dims> executionRange, Rest&&... rest) {
    return launch<KernelName>(executionRange, rest...);
  }
  template <typename KernelName = falx::Unnamed, int Dims, typename... Rest>
  event parallel_for(nd_range<Dims> executionRange, const Events& depEvents, Rest&&... rest) {
    return launch<KernelName>(executionRange, depEvents, rest...);
  }

  // Shortcuts for USM

  event memcpy(void* dest, const void* src, std::size_t numBytes);
  event memcpy(void* dest, const void* src, std::size_t numBytes, const event& depEvent);
  event memcpy(void* dest, const void* src, std::size_t numBytes, const Events& depEvents);

  event memset(void* ptr, int value, std::size_t numBytes);
  event memset(void* ptr, int value, std::size_t numBytes, const event& depEvent);
  event memset(void* ptr, int value, std::size_t numBytes, const Events& depEvents);

  event prefetch(const void* ptr, std::size_t numBytes);
  event prefetch(const void* ptr, std::size_t numBytes, const event& depEvent);
  event prefetch(const void* ptr, std::size_t numBytes, const Events& depEvents);

  event mem_advise(const void* ptr, std::size_t numBytes, int advice);
  event mem_advise(const void* ptr, std::size_t numBytes, int advice, const event& depEvent);
  event mem_advise(const void* ptr, std::size_t numBytes, int advice, const Events& depEvents);

  template <typename T>
  event copy(const T* src, T* dest, std::size_t count) {
    return submit([&](handler& h) { h.copy(src, dest, count); });
  }
  template <typename T>
  event copy(const T* src, T* dest, std::size_t count, const event& depEvent) {
    return after(depEvent, [&](handler& h) { h.copy(src, dest, count); });
  }
  template <typename T>
  event copy(const T* src, T* dest, std::size_t count, const Events& depEvents) {
    return after(depEvents, [&](handler& h) { h.copy(src, dest, count); });
  }

  template <typename T>
  event fill(void* ptr, const T& pattern, std::size_t count) {
    return submit([&](handler& h) { h.fill(ptr, pattern, count); });
  }
  template <typename T>
  event fill(void* ptr, const T& pattern, std::size_t count, const event& depEvent) {
    return after(depEvent, [&](handler& h) { h.fill(ptr, pattern, count); });
  }
  template <typename T>
  event fill(void* ptr, const T& pattern, std::size_t count, const Events& depEvents) {
    return after(depEvents, [&](handler& h) { h.fill(ptr, pattern, count); });
  }

  // Shortcuts for placeholder accessors

  /// Takes each pair of an accessor and an accessor, a pointer or a shared_ptr that handler does.
  template <typename Source, typename Destination>
  event copy(Source&& src, Destination&& dest) {
    return submit([&](handler& h) { h.copy(src, dest); });
  }
  template <typename T, int Dims, access_mode Mode, target Tgt, access::placeholder P>
  event fill(const accessor<T, Dims, Mode, Tgt, P>& dest, const std::remove_const_t<T>& src) {
    return submit([&](handler& h) { h.fill(dest, src); });
  }
  template <typename T, int Dims, access_mode Mode, target Tgt, access::placeholder P>
  event update_host(const accessor<T, Dims, Mode, Tgt, P>& acc) {
    return submit([&](handler& h) { h.update_host(acc); });
  }

  // sycl_ext_oneapi_enqueue_barrier

  event ext_oneapi_submit_barrier();
  event ext_oneapi_submit_barrier(const Events& waitList);

  // sycl_ext_oneapi_memcpy2d

  event ext_oneapi_memcpy2d(void* dest, std::size_t destPitch, const void* src,
                            std::size_t srcPitch, std::size_t width, std::size_t height,
                            const After& depEvents = {});
  event ext_oneapi_memset2d(void* dest, std::size_t destPitch, int value, std::size_t width,
                            std::size_t height, const After& depEvents = {});
  template <typename T>
  event ext_oneapi_copy2d(const T* src, std::size_t srcPitch, T* dest, std::size_t destPitch,
                          std::size_t width, std::size_t height, const After& depEvents = {}) {
    return after(depEvents, [&](handler& h) {
      h.ext_oneapi_copy2d(src, srcPitch, dest, destPitch, width, height);
    });
  }
  template <typename T>
  event ext_oneapi_fill2d(void* dest, std::size_t destPitch, const T& pattern, std::size_t width,
                          std::size_t height, const After& depEvents = {}) {
    return after(depEvents,
                 [&](handler& h) { h.ext_oneapi_fill2d(dest, destPitch, pattern, width, height); });
  }

  // sycl_ext_oneapi_device_global

  template <typename T, typename P>
  event memcpy(detail::DeviceGlobal<T, P>& dest, const void* src, std::size_t numBytes = sizeof(T),
               std::size_t offset = 0, const After& depEvents = {}) {
    return after(depEvents, [&](handler& h) { h.memcpy(dest, src, numBytes, offset); });
  }
  template <typename T, typename P>
  event memcpy(void* dest, const detail::DeviceGlobal<T, P>& src, std::size_t numBytes = sizeof(T),
               std::size_t offset = 0, const After& depEvents = {}) {
    return after(depEvents, [&](handler& h) { h.memcpy(dest, src, numBytes, offset); });
  }
  template <typename T, typename P>
  event copy(const detail::Innermost<T>* src, detail::DeviceGlobal<T, P>& dest,
             std::size_t count = detail::innermost_count<T>, std::size_t startIndex = 0,
             const After& depEvents = {}) {
    return after(depEvents, [&](handler& h) { h.copy(src, dest, count, startIndex); });
  }
  template <typename T, typename P>
  event copy(const detail::DeviceGlobal<T, P>& src, detail::Innermost<T>* dest,
             std::size_t count = detail::innermost_count<T>, std::size_t startIndex = 0,
             const After& depEvents = {}) {
    return after(depEvents, [&](handler& h) { h.copy(src, dest, count, startIndex); });
  }

private:
  friend detail::Private;
  friend WithProperties;
  queue(detail::Private, std::shared_ptr<falx::QueueState> state);

  property_list properties() const;

  template <typename Action>
  event after(const After& dependencies, Action action) {
    handler group(*state_);
    for (std::size_t i = 0; i < dependencies.count; ++i) group.depends_on(dependencies.first[i]);
    action(group);
    return group.state_.submit();
  }

  template <typename Name, typename Range, typename First, typename... Rest>
  event launch(const Range& extent, First& first, Rest&... rest) {
    using FirstType = std::remove_const_t<First>;
    handler group(*state_);
    if constexpr (std::is_same_v<FirstType, event> || std::is_same_v<FirstType, Events>) {
      group.depends_on(first);
      group.launch<Name>(extent, rest...);
    } else {
      group.launch<Name>(extent, first, rest...);
    }
    return group.state_.submit();
  }
};

namespace info::queue {

struct context {
  using return_type = sycl::context;
  static return_type read(const sycl::queue& owner) { return owner.get_context(); }
};
struct device {
  using return_type = sycl::device;
  static return_type read(const sycl::queue& owner) { return owner.get_device(); }
};

}  // namespace info::queue
}  // namespace sycl

template <>
struct std::hash<sycl::queue> : sycl::detail::HandleHash<sycl::queue> {};
