// The native types of the Level Zero backend, as sycl_ext_oneapi_backend_level_zero gives them.
// A program that calls Level Zero links with -lze_loader.
#pragma once

#include <falx/level_zero_queue.hpp>
#include <sycl/sycl.hpp>

#include <level_zero/ze_api.h>

#include <variant>

namespace sycl {
namespace ext::oneapi::level_zero {
enum class ownership { transfer, keep };
}

namespace detail::level_zero {

using ext::oneapi::level_zero::ownership;
using falx::native::Given;
using AnyQueue = std::variant<ze_command_queue_handle_t, ze_command_list_handle_t>;

template <typename Handle>
struct Input {
  operator Given() const { return {NativeHandle, Ownership == ownership::transfer}; }

  Handle NativeHandle;
  ownership Ownership = ownership::transfer;
};

struct ContextInput {
  operator Given() const {
    return {NativeHandle, Ownership == ownership::transfer, DeviceList.data(), DeviceList.size()};
  }

  ze_context_handle_t NativeHandle;
  std::vector<device> DeviceList;
  ownership Ownership = ownership::transfer;
};

struct QueueInput {
  operator Given() const {
    const auto* list = std::get_if<ze_command_list_handle_t>(&NativeHandle);
    const auto* queue = std::get_if<ze_command_queue_handle_t>(&NativeHandle);
    untyped = {list != nullptr ? *list : nullptr, queue != nullptr ? *queue : nullptr};
    return {&untyped, Ownership == ownership::transfer, &Device, 1, &Properties};
  }

  AnyQueue NativeHandle;
  device Device;
  ownership Ownership = ownership::transfer;
  property_list Properties{};
  mutable falx::native::LevelZeroQueue untyped{};
};

struct KernelInput {
  operator Given() const {
    return {NativeHandle, Ownership == ownership::transfer, nullptr, 0, nullptr, &KernelBundle};
  }

  kernel_bundle<bundle_state::executable> KernelBundle;
  ze_kernel_handle_t NativeHandle;
  ownership Ownership = ownership::transfer;
};

template <typename SyclType>
struct Types {};
template <>
struct Types<platform> : NativeTypes<ze_driver_handle_t> {};
template <>
struct Types<device> : NativeTypes<ze_device_handle_t> {};
template <>
struct Types<context> : NativeTypes<ContextInput, ze_context_handle_t> {};
template <>
struct Types<queue> : NativeTypes<QueueInput, AnyQueue> {};
template <>
struct Types<event> : NativeTypes<Input<ze_event_handle_t>, ze_event_handle_t> {};
template <>
struct Types<kernel> : NativeTypes<KernelInput, ze_kernel_handle_t> {};
template <bundle_state State>
struct Types<kernel_bundle<State>>
    : NativeTypes<Input<ze_module_handle_t>, std::vector<ze_module_handle_t>> {};
template <typename T, int D, typename Allocator>
struct Types<buffer<T, D, Allocator>> : NativeTypes<Input<void*>, void*> {};

}  // namespace detail::level_zero

template <>
inline detail::level_zero::AnyQueue detail::typed<detail::level_zero::AnyQueue>(void* handle) {
  const auto& either = *static_cast<const falx::native::LevelZeroQueue*>(handle);
  if (either.queue != nullptr) return either.queue;
  return either.immediate_list;
}

template <>
class backend_traits<backend::ext_oneapi_level_zero> {
public:
  template <typename T>
  using input_type = typename detail::level_zero::Types<T>::input;
  template <typename T>
  using return_type = typename detail::level_zero::Types<T>::result;
};

}  // namespace sycl
