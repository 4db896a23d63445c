// Between SYCL's objects and a driver's own, whose handles are untyped here.
#pragma once

#include <falx/buffer_handle.hpp>
#include <falx/bundle_handle.hpp>
#include <falx/image_layout.hpp>
#include <sycl/queue.hpp>

namespace falx::native {

using Handles = std::vector<void*>;

/// An object of the user's, with what a driver that neither counts references nor answers
/// questions about it must be told.
struct Given {
  void* handle;
  bool is_transferred = false;
  const sycl::device* devices = nullptr;
  std::size_t device_count = 0;
  const sycl::property_list* properties = nullptr;
  const BundleHandle* bundle = nullptr;
};

// Where the driver counts references, the caller gets one of its own to each handle.
FALX_API void* get(sycl::backend wanted, const sycl::platform& object);
FALX_API void* get(sycl::backend wanted, const sycl::device& object);
FALX_API void* get(sycl::backend wanted, const sycl::context& object);
FALX_API void* get(sycl::backend wanted, const sycl::queue& object);
FALX_API Handles get(sycl::backend wanted, const sycl::event& object);
FALX_API Handles get(sycl::backend wanted, const BufferHandle& object);
FALX_API void* get(sycl::backend wanted, const sycl::kernel& object);
FALX_API Handles get(sycl::backend wanted, const BundleHandle& object);

// Each object takes a reference of its own.
FALX_API sycl::platform make_platform(sycl::backend owner, void* handle);
FALX_API sycl::device make_device(sycl::backend owner, void* handle);
FALX_API sycl::context make_context(sycl::backend owner, void* handle,
                                    const sycl::async_handler& handler);
FALX_API sycl::queue make_queue(sycl::backend owner, void* handle, const sycl::context& context,
                                const sycl::async_handler& handler);
FALX_API sycl::event make_event(sycl::backend owner, const Handles& handles,
                                const sycl::context& context);
FALX_API sycl::kernel make_kernel(sycl::backend owner, void* handle, const sycl::context& context);
FALX_API BundleHandle make_bundle(sycl::backend owner, void* program, const sycl::context& context,
                                  sycl::bundle_state state);
FALX_API BundleHandle create_bundle(sycl::backend owner, const Handles& programs,
                                    const BundleQuery& query);
FALX_API sycl::context make_context(sycl::backend owner, const Given& given,
                                    const sycl::async_handler& handler);
FALX_API sycl::queue make_queue(sycl::backend owner, const Given& given,
                                const sycl::context& context, const sycl::async_handler& handler);
FALX_API sycl::event make_event(sycl::backend owner, const Given& given,
                                const sycl::context& context);
FALX_API sycl::kernel make_kernel(sycl::backend owner, const Given& given,
                                  const sycl::context& context);
FALX_API BundleHandle make_bundle(sycl::backend owner, const Given& given,
                                  const sycl::context& context, sycl::bundle_state state);
/// The kernel keeps it alive.
FALX_API void* program_of(sycl::backend owner, void* kernel, const sycl::context& context);

/// A driver's buffer or image that is about to become SYCL's.
struct FALX_API Memory {
  std::size_t count_elements(std::size_t element_bytes) const;
  ImageLayout layout(int dimensions) const;
  /// Makes it the first contents and the final data of `target`, which has the same shape.
  void give_to(const BufferHandle& target, const sycl::event& available) const;
  void give_to(const BufferHandle& target, const sycl::event& available, bool is_transferred) const;

  sycl::backend owner;
  void* handle;
  const sycl::context& context;
};

}  // namespace falx::native
