// How a binary's code and libfalx reach its images. The plugin emits these structures, so they
// belong to the format that kernel_image_version numbers.
#pragma once

#include <falx/api.hpp>
#include <falx/kernel_image.hpp>

namespace falx {

/// Where a closure holds a specialization constant, or the address of a device variable.
struct ClosureSlot {
  const void* id;  ///< The sycl::specialization_id or the variable. Its bytes are the first value.
  std::uint32_t offset;
  std::uint32_t size;  ///< Of what `id` points to.
};

/// Describes a kernel or a SYCL_EXTERNAL function. A kernel's identity is the address of this.
struct KernelDescriptor {
  const KernelImage* image;                 ///< Null in a program built without the plugin.
  void (*host_entry)(const void* closure);  ///< The host's own copy; null if it was dropped.
  void* runtime_state;                      ///< Starts null; belongs to libfalx.
  const void* name;                         ///< What its sycl::kernel_id holds; null for none.

  // Each of these is null, or a list that ends with zeros.
  const ClosureSlot* constants;
  /// The SYCL_EXTERNAL functions that it calls, and those of OpenCL C, which have no bitcode.
  const KernelDescriptor* const* externals;
  const ClosureSlot* variables;  ///< Only there if its image has version 3 or later.
};

/// The kernels of one file.
struct KernelList {
  KernelDescriptor* const* kernels;  ///< Ends with null.
  KernelList* next;                  ///< Belongs to libfalx.
};

}  // namespace falx

// Called as a file is loaded and unloaded.
extern "C" FALX_API void __falx_add_kernels(falx::KernelList* list) noexcept;
extern "C" FALX_API void __falx_remove_kernels(falx::KernelList* list) noexcept;
extern "C" FALX_API void __falx_note_file(bool has_plugin) noexcept;
