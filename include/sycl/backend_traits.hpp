// The native types of each backend. OpenCL's and CUDA's are named without their headers.
#pragma once

#include <sycl/access.hpp>
#include <sycl/backend.hpp>
#include <sycl/backend/cuda_handles.hpp>
#include <sycl/detail/declarations.hpp>

#include <vector>

struct _cl_command_queue;
struct _cl_context;
struct _cl_device_id;
struct _cl_event;
struct _cl_kernel;
struct _cl_mem;
struct _cl_platform_id;
struct _cl_program;
struct _cl_sampler;

namespace sycl {

class context;
class device;
class event;
class platform;
class queue;

namespace detail {

template <typename Input, typename Return = Input>
struct NativeTypes {
  using input = Input;
  using result = Return;
};

using OpenClMemory = NativeTypes<_cl_mem*, std::vector<_cl_mem*>>;

template <typename SyclType>
struct OpenClTypes {};
template <>
struct OpenClTypes<platform> : NativeTypes<_cl_platform_id*> {};
template <>
struct OpenClTypes<device> : NativeTypes<_cl_device_id*> {};
template <>
struct OpenClTypes<context> : NativeTypes<_cl_context*> {};
template <>
struct OpenClTypes<queue> : NativeTypes<_cl_command_queue*> {};
template <>
struct OpenClTypes<event> : NativeTypes<std::vector<_cl_event*>> {};
template <typename T, int D, typename Allocator>
struct OpenClTypes<buffer<T, D, Allocator>> : OpenClMemory {};
template <int D, typename Allocator>
struct OpenClTypes<unsampled_image<D, Allocator>> : OpenClMemory {};
template <int D, typename Allocator>
struct OpenClTypes<sampled_image<D, Allocator>> : OpenClMemory {};
template <typename T, int D, access_mode Mode, target Target, access::placeholder P>
struct OpenClTypes<accessor<T, D, Mode, Target, P>> : NativeTypes<T*> {};
template <typename T, int D>
struct OpenClTypes<local_accessor<T, D>> : NativeTypes<T*> {};

template <typename SyclType>
struct CudaTypes {};
template <>
struct CudaTypes<device> : NativeTypes<CudaDevice, int> {};
template <>
struct CudaTypes<context> : NativeTypes<CUctx_st*> {};
template <>
struct CudaTypes<queue> : NativeTypes<CUstream_st*> {};
template <>
struct CudaTypes<event> : NativeTypes<CUevent_st*> {};
template <typename T, int D, typename Allocator>
struct CudaTypes<buffer<T, D, Allocator>> : NativeTypes<unsigned long long> {};

/// The runtime passes all handles as void*.
template <typename Native>
Native typed(void* handle) {
  if constexpr (std::is_pointer_v<Native>) {
    return static_cast<Native>(handle);
  } else if constexpr (std::is_integral_v<Native>) {
    return static_cast<Native>(reinterpret_cast<std::uintptr_t>(handle));
  } else {
    return {static_cast<typename Native::value_type>(handle)};
  }
}
template <typename Natives, typename Untyped>
Natives typed(const std::vector<Untyped>& handles) {
  if constexpr (std::is_pointer_v<Natives>) {
    return typed<Natives>(handles.front());
  } else {
    Natives natives;
    natives.reserve(handles.size());
    for (void* handle : handles) natives.push_back(typed<typename Natives::value_type>(handle));
    return natives;
  }
}

}  // namespace detail

/// The host backend has no native objects, and so no types.
template <backend Backend>
class backend_traits {};

template <>
class backend_traits<backend::opencl> {
public:
  template <typename T>
  using input_type = typename detail::OpenClTypes<T>::input;
  template <typename T>
  using return_type = typename detail::OpenClTypes<T>::result;
};

template <>
class backend_traits<backend::ext_oneapi_cuda> {
public:
  template <typename T>
  using input_type = typename detail::CudaTypes<T>::input;
  template <typename T>
  using return_type = typename detail::CudaTypes<T>::result;
};

template <backend Backend, typename SyclType>
using backend_input_t = typename backend_traits<Backend>::template input_type<SyclType>;
template <backend Backend, typename SyclType>
using backend_return_t = typename backend_traits<Backend>::template return_type<SyclType>;

}  // namespace sycl
