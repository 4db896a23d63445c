// Unified shared memory. The allocation functions return null when the size is 0, the memory is
// not to be had, or the alignment is not a power of two.
#pragma once

#include <sycl/queue.hpp>

#include <cstddef>

namespace sycl {

namespace usm {
enum class alloc { host, device, shared, unknown };
}

namespace detail {

/// `owner` may be null for host memory.
FALX_API void* allocate_usm(usm::alloc kind, std::size_t alignment, std::size_t count,
                            std::size_t element_bytes, std::size_t element_alignment,
                            const device* owner, const context& scope);

/// The sizes of an untyped allocation are in bytes.
template <typename T>
using UsmElement = std::conditional_t<std::is_void_v<T>, char, T>;

template <typename T>
T* allocate_usm(usm::alloc kind, std::size_t alignment, std::size_t count, const device* owner,
                const context& scope) {
  return static_cast<T*>(allocate_usm(kind, alignment, count, sizeof(UsmElement<T>),
                                      alignof(UsmElement<T>), owner, scope));
}

}  // namespace detail

// Each template is both forms of the specification: without a type it counts bytes.

template <typename T = void>
T* aligned_alloc(std::size_t alignment, std::size_t count, const device& syclDevice,
                 const context& syclContext, usm::alloc kind, const property_list& = {}) {
  return detail::allocate_usm<T>(kind, alignment, count, &syclDevice, syclContext);
}
template <typename T = void>
T* aligned_alloc(std::size_t alignment, std::size_t count, const queue& syclQueue, usm::alloc kind,
                 const property_list& = {}) {
  return sycl::aligned_alloc<T>(alignment, count, syclQueue.get_device(), syclQueue.get_context(),
                                kind);
}
template <typename T = void>
T* malloc(std::size_t count, const device& syclDevice, const context& syclContext, usm::alloc kind,
          const property_list& = {}) {
  return sycl::aligned_alloc<T>(0, count, syclDevice, syclContext, kind);
}
template <typename T = void>
T* malloc(std::size_t count, const queue& syclQueue, usm::alloc kind, const property_list& = {}) {
  return sycl::aligned_alloc<T>(0, count, syclQueue, kind);
}

template <typename T = void>
T* aligned_alloc_device(std::size_t alignment, std::size_t count, const device& syclDevice,
                        const context& syclContext, const property_list& = {}) {
  return detail::allocate_usm<T>(usm::alloc::device, alignment, count, &syclDevice, syclContext);
}
template <typename T = void>
T* aligned_alloc_device(std::size_t alignment, std::size_t count, const queue& syclQueue,
                        const property_list& = {}) {
  return sycl::aligned_alloc<T>(alignment, count, syclQueue, usm::alloc::device);
}
template <typename T = void>
T* malloc_device(std::size_t count, const device& syclDevice, const context& syclContext,
                 const property_list& = {}) {
  return detail::allocate_usm<T>(usm::alloc::device, 0, count, &syclDevice, syclContext);
}
template <typename T = void>
T* malloc_device(std::size_t count, const queue& syclQueue, const property_list& = {}) {
  return sycl::malloc<T>(count, syclQueue, usm::alloc::device);
}

template <typename T = void>
T* aligned_alloc_shared(std::size_t alignment, std::size_t count, const device& syclDevice,
                        const context& syclContext, const property_list& = {}) {
  return detail::allocate_usm<T>(usm::alloc::shared, alignment, count, &syclDevice, syclContext);
}
template <typename T = void>
T* aligned_alloc_shared(std::size_t alignment, std::size_t count, const queue& syclQueue,
                        const property_list& = {}) {
  return sycl::aligned_alloc<T>(alignment, count, syclQueue, usm::alloc::shared);
}
template <typename T = void>
T* malloc_shared(std::size_t count, const device& syclDevice, const context& syclContext,
                 const property_list& = {}) {
  return detail::allocate_usm<T>(usm::alloc::shared, 0, count, &syclDevice, syclContext);
}
template <typename T = void>
T* malloc_shared(std::size_t count, const queue& syclQueue, const property_list& = {}) {
  return sycl::malloc<T>(count, syclQueue, usm::alloc::shared);
}

template <typename T = void>
T* aligned_alloc_host(std::size_t alignment, std::size_t count, const context& syclContext,
                      const property_list& = {}) {
  return detail::allocate_usm<T>(usm::alloc::host, alignment, count, nullptr, syclContext);
}
template <typename T = void>
T* aligned_alloc_host(std::size_t alignment, std::size_t count, const queue& syclQueue,
                      const property_list& = {}) {
  return sycl::aligned_alloc<T>(alignment, count, syclQueue, usm::alloc::host);
}
template <typename T = void>
T* malloc_host(std::size_t count, const context& syclContext, const property_list& = {}) {
  return detail::allocate_usm<T>(usm::alloc::host, 0, count, nullptr, syclContext);
}
template <typename T = void>
T* malloc_host(std::size_t count, const queue& syclQueue, const property_list& = {}) {
  return sycl::malloc<T>(count, syclQueue, usm::alloc::host);
}

/// Safe while commands are in flight: the memory stays until those submitted so far are complete.
FALX_API void free(void* ptr, const context& syclContext);
FALX_API void free(void* ptr, const queue& syclQueue);

FALX_API usm::alloc get_pointer_type(const void* ptr, const context& syclContext);
FALX_API device get_pointer_device(const void* ptr, const context& syclContext);

}  // namespace sycl
