// get_native and the make_ functions. docs/interoperability.md says who owns what.
#pragma once

#include <falx/native.hpp>
#include <sycl/image.hpp>
#include <sycl/kernel_bundle.hpp>
#include <sycl/local_accessor.hpp>

namespace sycl {
namespace detail {

template <>
struct OpenClTypes<kernel> : NativeTypes<_cl_kernel*> {};
template <bundle_state State>
struct OpenClTypes<kernel_bundle<State>> : NativeTypes<_cl_program*, std::vector<_cl_program*>> {};

template <typename Object>
const Object& native_subject(const Object& object) {
  return object;  // NOLINT(bugprone-return-const-ref-from-parameter): no caller keeps it.
}
template <typename T, int D, typename Allocator>
const falx::BufferHandle& native_subject(const buffer<T, D, Allocator>& object) {
  return Private::state(object);
}
template <int D, typename Allocator>
const falx::BufferHandle& native_subject(const unsampled_image<D, Allocator>& object) {
  return native_subject(Private::state(object));
}
template <int D, typename Allocator>
const falx::BufferHandle& native_subject(const sampled_image<D, Allocator>& object) {
  return native_subject(Private::state(object));
}

/// `sampler` is one for a sampled image, and none for the other kind.
template <typename Image, int Dimensions, typename... Sampler>
Image adopt_image(const falx::native::Memory& memory, const event& available, Sampler... sampler) {
  const falx::ImageLayout layout = memory.layout(Dimensions);
  range<Dimensions> sizes;
  for (int d = 0; d < Dimensions; ++d) sizes[d] = layout.extent[d];
  Image image(nullptr, layout.format, sampler..., sizes);
  memory.give_to(native_subject(image), available);
  return image;
}

}  // namespace detail

template <backend Backend, typename T>
backend_return_t<Backend, T> get_native(const T& syclObject) {
  return detail::typed<backend_return_t<Backend, T>>(
      falx::native::get(Backend, detail::native_subject(syclObject)));
}

/// A buffer has no allocation of its own to give. In a host task, interop_handle lends one.
template <backend Backend, typename T, int D, typename Allocator,
          detail::When<Backend != backend::opencl> = 0>
void* get_native(const buffer<T, D, Allocator>&) = delete;

// These two are for kernels.
template <backend Backend, typename T, int D, access_mode Mode, target Target,
          access::placeholder P>
backend_return_t<Backend, accessor<T, D, Mode, Target, P>> get_native(
    const accessor<T, D, Mode, Target, P>& syclObject) {
  return const_cast<T*>(syclObject.get_pointer().get());
}
template <backend Backend, typename T, int D>
backend_return_t<Backend, local_accessor<T, D>> get_native(const local_accessor<T, D>& syclObject) {
  return syclObject.get_pointer().get();
}

template <backend Backend>
platform make_platform(const backend_input_t<Backend, platform>& backendObject) {
  return falx::native::make_platform(Backend, backendObject);
}

template <backend Backend>
device make_device(const backend_input_t<Backend, device>& backendObject) {
  return falx::native::make_device(Backend, backendObject);
}

template <backend Backend>
context make_context(const backend_input_t<Backend, context>& backendObject,
                     const async_handler& asyncHandler = {}) {
  return falx::native::make_context(Backend, backendObject, asyncHandler);
}

template <backend Backend>
queue make_queue(const backend_input_t<Backend, queue>& backendObject, const context& targetContext,
                 const async_handler& asyncHandler = {}) {
  return falx::native::make_queue(Backend, backendObject, targetContext, asyncHandler);
}

template <backend Backend>
event make_event(const backend_input_t<Backend, event>& backendObject,
                 const context& targetContext) {
  if constexpr (Backend == backend::opencl) {
    return falx::native::make_event(Backend, {backendObject.begin(), backendObject.end()},
                                    targetContext);
  } else if constexpr (Backend == backend::ext_oneapi_cuda) {
    return falx::native::make_event(Backend, falx::native::Given{backendObject}, targetContext);
  } else {
    return falx::native::make_event(Backend, backendObject, targetContext);
  }
}

template <backend Backend, typename T, int Dimensions = 1,
          typename AllocatorT = buffer_allocator<std::remove_const_t<T>>>
buffer<T, Dimensions, AllocatorT> make_buffer(
    const backend_input_t<Backend, buffer<T, Dimensions, AllocatorT>>& backendObject,
    const context& targetContext, event availableEvent = {}) {
  static_assert(Dimensions == 1, "a driver's buffer has one dimension: reinterpret the result");
  falx::native::Given given{};
  if constexpr (Backend == backend::opencl)
    given.handle = backendObject;
  else
    given = backendObject;
  const falx::native::Memory memory{Backend, given.handle, targetContext};
  buffer<T, Dimensions, AllocatorT> adopted{range<Dimensions>(memory.count_elements(sizeof(T)))};
  memory.give_to(detail::native_subject(adopted), availableEvent, given.is_transferred);
  return adopted;
}

template <backend Backend, int Dimensions = 1, typename AllocatorT = image_allocator>
sampled_image<Dimensions, AllocatorT> make_sampled_image(
    const backend_input_t<Backend, sampled_image<Dimensions, AllocatorT>>& backendObject,
    const context& targetContext, image_sampler imageSampler, event availableEvent = {}) {
  return detail::adopt_image<sampled_image<Dimensions, AllocatorT>, Dimensions>(
      {Backend, backendObject, targetContext}, availableEvent, imageSampler);
}

template <backend Backend, int Dimensions = 1, typename AllocatorT = image_allocator>
unsampled_image<Dimensions, AllocatorT> make_unsampled_image(
    const backend_input_t<Backend, unsampled_image<Dimensions, AllocatorT>>& backendObject,
    const context& targetContext, event availableEvent = {}) {
  return detail::adopt_image<unsampled_image<Dimensions, AllocatorT>, Dimensions>(
      {Backend, backendObject, targetContext}, availableEvent);
}

template <backend Backend, bundle_state State>
kernel_bundle<State> make_kernel_bundle(
    const backend_input_t<Backend, kernel_bundle<State>>& backendObject,
    const context& targetContext) {
  return detail::Private::make<kernel_bundle<State>>(
      falx::native::make_bundle(Backend, backendObject, targetContext, State));
}

template <backend Backend>
kernel make_kernel(const backend_input_t<Backend, kernel>& backendObject,
                   const context& targetContext) {
  return falx::native::make_kernel(Backend, backendObject, targetContext);
}

}  // namespace sycl
