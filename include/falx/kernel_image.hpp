// The kernel image: what the plugin embeds in a user's binary for each kernel.
//
// Binaries outlive the Falx that built them. Once a version is released its layout is fixed: a
// change takes a new version, and every reader keeps reading the old ones.
#pragma once

#include <cstdint>
#include <string_view>

namespace falx {

inline constexpr std::uint64_t kernel_image_magic = 0x4e52'454b'584c'4146;  // "FALXKERN"
inline constexpr std::uint32_t kernel_image_version = 3;
inline constexpr std::uint32_t oldest_kernel_image_version = 2;

/// The linker joins all images of a binary in this section, with zeros between them.
inline constexpr std::string_view kernel_image_section = "falx_kernels";
/// Likewise for the images of SYCL_EXTERNAL functions.
inline constexpr std::string_view function_image_section = "falx_functions";

enum class KernelKind : std::uint32_t {
  single_task,
  range,  ///< The kernel does not guard itself: a backend that pads the range adds the guard.
  nd_range,
};

/// The bits of KernelImage::needs: what a kernel uses, or declares that it does.
enum KernelNeed : std::uint32_t {
  needs_fp16 = 1U << 0,
  needs_fp64 = 1U << 1,
  needs_atomic64 = 1U << 2,
  needs_group_barriers = 1U << 3,
  needs_sub_groups = 1U << 4,
  needs_local_memory = 1U << 5,
  /// Atomic or volatile reads: the kernel could be waiting for another thread.
  needs_concurrency = 1U << 6,
  needs_trap = 1U << 7,
  /// It calls SYCL_EXTERNAL functions, so it runs only once their images are linked in.
  needs_linking = 1U << 8,
  /// A parallel_for_work_item has a range of its own.
  needs_logical_ranges = 1U << 9,
  /// A sanitizer or a coverage tool watches the host's own copy, so that is the one to run.
  needs_host_copy = 1U << 10,
  /// The host lacks this body of a SYCL_EXTERNAL function, so a caller's own copy cannot run.
  needs_compiled_caller = 1U << 11,
};

/// The header of an image: its row of the kernel table. The parts follow it, and nothing in an
/// image is an address, so tools read it straight from a file.
struct alignas(8) KernelImage {
  struct Part {
    std::uint32_t offset;  ///< From the start of the header; a multiple of 8.
    std::uint32_t size;
  };

  std::uint64_t magic;
  std::uint32_t version;
  std::uint32_t size;     ///< Of the header and all parts; a multiple of 8.
  std::uint64_t hash[2];  ///< Of all that decides the kernel's code.

  KernelKind kind;
  std::uint32_t dimensions;
  std::uint32_t needs;
  std::uint32_t closure_size;  ///< The function object, then the slots of its descriptor.
  std::uint32_t closure_alignment;
  std::uint32_t scratch_bytes;  ///< The largest argument of __falx_group_scratch.
  /// Local memory for the variables of a parallel_for_work_group, or for group_local_memory. It
  /// precedes the local accessors.
  std::uint32_t group_variable_bytes;
  std::uint32_t private_bytes;  ///< Of the variables that are not plain values.

  // Kernel attributes, by axis; 0 where the kernel has none.
  std::uint32_t required_sub_group_size;
  std::uint32_t required_group_size[3];
  std::uint32_t group_size_hint[3];
  std::uint32_t required_aspects;  ///< Bit N is the sycl::aspect of value N.

  Part name;  ///< For people; two kernels may share one.
  Part bitcode;
  Part spirv;
  Part spirv_error;  ///< Why `spirv` is empty, if it is.

  bool has_known_version() const {
    return version >= oldest_kernel_image_version && version <= kernel_image_version;
  }
  std::string_view read(Part part) const {
    return {reinterpret_cast<const char*>(this) + part.offset, part.size};
  }
  std::string_view bytes() const { return read({0, size}); }
};
static_assert(sizeof(KernelImage) == 128);

/// Makes room at the end of a closure, and returns where it is. The constants of a SYCL_EXTERNAL
/// function are laid out as a closure of their own, which linking appends to the kernel's.
constexpr std::uint32_t extend_closure(KernelImage& table, std::uint32_t size,
                                       std::uint32_t alignment) {
  const std::uint32_t offset = (table.closure_size + alignment - 1) / alignment * alignment;
  table.closure_size = offset + size;
  if (alignment > table.closure_alignment) table.closure_alignment = alignment;
  return offset;
}

}  // namespace falx
