// sycl_ext_oneapi_enqueue_functions. Each function takes a queue or a handler as its target.
#pragma once

#include <sycl/kernel.hpp>
#include <sycl/queue.hpp>

namespace sycl {
namespace detail {

template <typename Action>
void with_handler(handler& h, Action action) {
  action(h);
}
template <typename Action>
void with_handler(queue q, Action action) {  // NOLINT(performance-unnecessary-value-param)
  q.submit(action);
}

template <typename Target>
using WhenTarget = When<std::is_same_v<std::decay_t<Target>, queue> ||
                        std::is_same_v<std::decay_t<Target>, handler>>;

/// `rest` are the arguments of a sycl::kernel, or else reductions.
template <typename Name, typename Target, typename Range, typename Kernel, typename... Rest>
void enqueue_kernel(Target& target, const Range& extent, const Kernel& k, Rest&... rest) {
  detail::with_handler(target, [&](handler& h) {
    if constexpr (std::is_same_v<Kernel, kernel>) {
      h.set_args(rest...);
      h.parallel_for(extent, k);
    } else {
      h.parallel_for<Name>(extent, rest..., k);
    }
  });
}

}  // namespace detail

namespace ext::oneapi::experimental {

/// No property of a launch changes what Falx does.
template <typename Range, typename Properties = empty_properties_t>
class launch_config {
public:
  launch_config(Range extent, Properties = {}) : extent_(extent) {}
  const Range& get_range() const { return extent_; }

private:
  Range extent_;
};

template <typename CommandGroupFunc, typename Properties>
event submit_with_event(queue q, Properties, CommandGroupFunc&& cgf) {
  return q.submit([&](handler& h) { cgf(h); });
}
template <typename CommandGroupFunc>
event submit_with_event(const queue& q, CommandGroupFunc&& cgf) {
  return experimental::submit_with_event(q, empty_properties_t{}, cgf);
}
template <typename... Rest>
void submit(const queue& q, Rest&&... rest) {
  experimental::submit_with_event(q, rest...);
}

template <typename Name = ::falx::Unnamed, typename Target, typename Kernel, typename... Args,
          detail::WhenTarget<Target> = 0>
void single_task(Target&& target, const Kernel& k, Args&&... args) {
  detail::with_handler(target, [&](handler& h) {
    if constexpr (std::is_same_v<Kernel, kernel>) {
      h.set_args(args...);
      h.single_task(k);
    } else {
      h.single_task<Name>(k, args...);
    }
  });
}

template <typename Name = ::falx::Unnamed, typename Target, int Dimensions, typename... Rest,
          detail::WhenTarget<Target> = 0>
void parallel_for(Target&& target, range<Dimensions> r, Rest&&... rest) {
  detail::enqueue_kernel<Name>(target, r, rest...);
}
template <typename Name = ::falx::Unnamed, typename Target, int Dimensions, typename Properties,
          typename... Rest, detail::WhenTarget<Target> = 0>
void parallel_for(Target&& target, launch_config<range<Dimensions>, Properties> c, Rest&&... rest) {
  detail::enqueue_kernel<Name>(target, c.get_range(), rest...);
}

template <typename Name = ::falx::Unnamed, typename Target, int Dimensions, typename... Rest,
          detail::WhenTarget<Target> = 0>
void nd_launch(Target&& target, nd_range<Dimensions> r, Rest&&... rest) {
  detail::enqueue_kernel<Name>(target, r, rest...);
}
template <typename Name = ::falx::Unnamed, typename Target, int Dimensions, typename Properties,
          typename... Rest, detail::WhenTarget<Target> = 0>
void nd_launch(Target&& target, launch_config<nd_range<Dimensions>, Properties> c, Rest&&... rest) {
  detail::enqueue_kernel<Name>(target, c.get_range(), rest...);
}

template <typename Target, detail::WhenTarget<Target> = 0>
void memcpy(Target&& target, void* dest, const void* src, std::size_t numBytes) {
  detail::with_handler(target, [&](handler& h) { h.memcpy(dest, src, numBytes); });
}
template <typename T, typename Target, detail::WhenTarget<Target> = 0>
void copy(Target&& target, const T* src, T* dest, std::size_t count) {
  detail::with_handler(target, [&](handler& h) { h.copy(src, dest, count); });
}
template <typename Target, detail::WhenTarget<Target> = 0>
void memset(Target&& target, void* ptr, int value, std::size_t numBytes) {
  detail::with_handler(target, [&](handler& h) { h.memset(ptr, value, numBytes); });
}
template <typename T, typename Target, detail::WhenTarget<Target> = 0>
void fill(Target&& target, T* ptr, const T& pattern, std::size_t count) {
  detail::with_handler(target, [&](handler& h) { h.fill(ptr, pattern, count); });
}
template <typename Target, detail::WhenTarget<Target> = 0>
void prefetch(Target&& target, void* ptr, std::size_t numBytes) {
  detail::with_handler(target, [&](handler& h) { h.prefetch(ptr, numBytes); });
}
template <typename Target, detail::WhenTarget<Target> = 0>
void mem_advise(Target&& target, void* ptr, std::size_t numBytes, int advice) {
  detail::with_handler(target, [&](handler& h) { h.mem_advise(ptr, numBytes, advice); });
}

template <typename Target, detail::WhenTarget<Target> = 0>
void barrier(Target&& target) {
  detail::with_handler(target, [](handler& h) { h.ext_oneapi_barrier(); });
}
template <typename Target, detail::WhenTarget<Target> = 0>
void partial_barrier(Target&& target, const std::vector<event>& events) {
  detail::with_handler(target, [&](handler& h) { h.ext_oneapi_barrier(events); });
}

}  // namespace ext::oneapi::experimental
}  // namespace sycl
