// The information descriptors of platforms and devices. Each reads its answer from the facts
// that libfalx gathered when it found the device.
#pragma once

#include <falx/api.hpp>
#include <sycl/aspect.hpp>
#include <sycl/backend.hpp>
#include <sycl/memory_model.hpp>
#include <sycl/range.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace sycl {

class device;
class kernel_id;
class platform;

namespace info {

enum class device_type { cpu, gpu, accelerator, custom, automatic, host, all };
enum class partition_property {
  no_partition,
  partition_equally,
  partition_by_counts,
  partition_by_affinity_domain,
};
enum class partition_affinity_domain {
  not_applicable,
  numa,
  L4_cache,
  L3_cache,
  L2_cache,
  L1_cache,
  next_partitionable,
};
enum class local_mem_type { none, local, global };
enum class fp_config {
  denorm,
  inf_nan,
  round_to_nearest,
  round_to_zero,
  round_to_inf,
  fma,
  correctly_rounded_divide_sqrt,
  soft_float,
};
enum class global_mem_cache_type { none, read_only, read_write };
enum class execution_capability { exec_kernel, exec_native_kernel };

}  // namespace info

namespace detail {

/// Elements that live as long as the process. Each std::vector here would cost every file that
/// includes SYCL two milliseconds. It has the layout of one, which some binaries take it for.
template <typename T>
struct List {
  const T* begin() const { return first; }
  const T* end() const { return last; }

  const T* first;
  const T* last;
  const T* end_of_storage;
};

// Binaries read these two in place, so new members go at the end.
struct PlatformFacts {
  std::string name;
  std::string vendor;
  std::string version;
  List<std::string> extensions;
};

struct DeviceFacts {
  info::device_type type;
  std::string name;
  std::string vendor;
  std::string version;
  std::string driver_version;
  std::string backend_version;
  std::uint32_t vendor_id;
  List<aspect> aspects;

  std::uint32_t compute_units;
  std::uint32_t clock_mhz;
  std::uint32_t vector_bytes;
  std::size_t max_group_size;
  range<3> max_group_extent;
  std::uint32_t max_sub_groups;
  List<std::size_t> sub_group_sizes;
  std::size_t max_parameter_bytes;
  std::size_t timer_resolution_ns;

  std::uint64_t global_memory_bytes;
  std::uint64_t max_allocation_bytes;
  std::uint32_t base_alignment_bits;
  info::global_mem_cache_type cache_type;
  std::uint64_t cache_bytes;
  std::uint32_t cache_line_bytes;
  info::local_mem_type local_memory_type;
  std::uint64_t local_memory_bytes;
  bool unified_memory;

  List<info::fp_config> half_config;
  List<info::fp_config> float_config;
  List<info::fp_config> double_config;
  List<memory_order> atomic_orders;
  List<memory_order> fence_orders;
  List<memory_scope> fence_scopes;
  List<memory_scope> atomic_scopes;

  backend owner;
  List<std::string> extensions;
  std::size_t max_groups;
  std::size_t printf_buffer_bytes;
  bool error_correction;

  // Only of OpenCL.
  std::string profile;
  List<info::execution_capability> execution_capabilities;
  bool prefers_user_sync;

  std::uint32_t sub_devices;
  List<info::partition_property> partition_properties;
  List<info::partition_affinity_domain> partition_domains;
  info::partition_property partitioned_by;
  info::partition_affinity_domain partitioned_along;
};

/// Throws errc::invalid unless the device is OpenCL's.
FALX_API void check_opencl_query(const DeviceFacts& facts);

template <auto Member, typename = decltype(Member)>
struct Fact;
template <auto Member, typename Facts, typename T>
struct Fact<Member, T Facts::*> {
  using return_type = T;
  static T read(const Facts& facts) { return facts.*Member; }
};
template <auto Member, typename Facts, typename T>
struct Fact<Member, List<T> Facts::*> {
  using return_type = std::vector<T>;
  static return_type read(const Facts& facts) {
    return return_type((facts.*Member).begin(), (facts.*Member).end());
  }
};

template <auto Member>
struct OpenClFact : Fact<Member> {
  static auto read(const DeviceFacts& facts) {
    check_opencl_query(facts);
    return Fact<Member>::read(facts);
  }
};

template <aspect Aspect>
struct HasAspect {
  using return_type = bool;
  static bool read(const DeviceFacts& facts) {
    for (const aspect each : facts.aspects) {
      if (each == Aspect) return true;
    }
    return false;
  }
};

/// Accessors of all kinds are plain members of a closure, so only its size limits their number.
struct MostAccessors {
  using return_type = std::uint32_t;
  static constexpr std::size_t largest_accessor = 128;
  static return_type read(const DeviceFacts& facts) {
    const std::size_t count = facts.max_parameter_bytes / largest_accessor;
    return count < UINT32_MAX ? static_cast<return_type>(count) : UINT32_MAX;
  }
};

/// Past this, a float cannot tell neighbouring pixels apart.
inline constexpr std::size_t max_image_extent = std::size_t{1} << 23;

/// An answer that is the same for every device.
template <typename T, auto... Value>
struct Always {
  using return_type = T;
  template <typename Facts>
  static T read(const Facts&) {
    return T{Value...};
  }
};

/// How many elements fill a vector register; 0 if `Config` says that the device lacks the type.
template <std::uint32_t Bytes, auto Config = &DeviceFacts::float_config>
struct VectorWidth {
  using return_type = std::uint32_t;
  static return_type read(const DeviceFacts& facts) {
    if ((facts.*Config).begin() == (facts.*Config).end()) return 0;
    return facts.vector_bytes > Bytes ? facts.vector_bytes / Bytes : 1;
  }
};

}  // namespace detail

namespace info::platform {

struct version : detail::Fact<&detail::PlatformFacts::version> {};
struct name : detail::Fact<&detail::PlatformFacts::name> {};
struct vendor : detail::Fact<&detail::PlatformFacts::vendor> {};
struct extensions : detail::Fact<&detail::PlatformFacts::extensions> {};

}  // namespace info::platform

namespace info::device {

struct device_type : detail::Fact<&detail::DeviceFacts::type> {};
struct name : detail::Fact<&detail::DeviceFacts::name> {};
struct vendor : detail::Fact<&detail::DeviceFacts::vendor> {};
struct vendor_id : detail::Fact<&detail::DeviceFacts::vendor_id> {};
struct version : detail::Fact<&detail::DeviceFacts::version> {};
struct driver_version : detail::Fact<&detail::DeviceFacts::driver_version> {};
struct backend_version : detail::Fact<&detail::DeviceFacts::backend_version> {};
struct aspects : detail::Fact<&detail::DeviceFacts::aspects> {};
struct extensions : detail::Fact<&detail::DeviceFacts::extensions> {};
struct platform {
  using return_type = sycl::platform;
};

struct max_compute_units : detail::Fact<&detail::DeviceFacts::compute_units> {};
struct max_clock_frequency : detail::Fact<&detail::DeviceFacts::clock_mhz> {};
struct max_work_item_dimensions : detail::Always<std::uint32_t, 3> {};
struct max_work_group_size : detail::Fact<&detail::DeviceFacts::max_group_size> {};
struct max_num_sub_groups : detail::Fact<&detail::DeviceFacts::max_sub_groups> {};
struct sub_group_sizes : detail::Fact<&detail::DeviceFacts::sub_group_sizes> {};
struct max_parameter_size : detail::Fact<&detail::DeviceFacts::max_parameter_bytes> {};
struct profiling_timer_resolution : detail::Fact<&detail::DeviceFacts::timer_resolution_ns> {};

template <int Dimensions = 3>
struct max_work_item_sizes {
  using return_type = range<Dimensions>;
  static return_type read(const detail::DeviceFacts& facts) {
    return_type sizes;
    for (int d = 0; d < Dimensions; ++d) sizes[d] = facts.max_group_extent[3 - Dimensions + d];
    return sizes;
  }
};

struct native_vector_width_char : detail::VectorWidth<1> {};
struct native_vector_width_short : detail::VectorWidth<2> {};
struct native_vector_width_int : detail::VectorWidth<4> {};
struct native_vector_width_long : detail::VectorWidth<8> {};
struct native_vector_width_long_long : detail::VectorWidth<8> {};
struct native_vector_width_float : detail::VectorWidth<4> {};
struct native_vector_width_double : detail::VectorWidth<8, &detail::DeviceFacts::double_config> {};
struct native_vector_width_half : detail::VectorWidth<2, &detail::DeviceFacts::half_config> {};
struct preferred_vector_width_char : native_vector_width_char {};
struct preferred_vector_width_short : native_vector_width_short {};
struct preferred_vector_width_int : native_vector_width_int {};
struct preferred_vector_width_long : native_vector_width_long {};
struct preferred_vector_width_long_long : native_vector_width_long_long {};
struct preferred_vector_width_float : native_vector_width_float {};
struct preferred_vector_width_double : native_vector_width_double {};
struct preferred_vector_width_half : native_vector_width_half {};

struct address_bits : detail::Always<std::uint32_t, 64> {};
struct global_mem_size : detail::Fact<&detail::DeviceFacts::global_memory_bytes> {};
struct max_mem_alloc_size : detail::Fact<&detail::DeviceFacts::max_allocation_bytes> {};
struct mem_base_addr_align : detail::Fact<&detail::DeviceFacts::base_alignment_bits> {};
struct global_mem_cache_type : detail::Fact<&detail::DeviceFacts::cache_type> {};
struct global_mem_cache_size : detail::Fact<&detail::DeviceFacts::cache_bytes> {};
struct global_mem_cache_line_size : detail::Fact<&detail::DeviceFacts::cache_line_bytes> {};
struct local_mem_type : detail::Fact<&detail::DeviceFacts::local_memory_type> {};
struct local_mem_size : detail::Fact<&detail::DeviceFacts::local_memory_bytes> {};
struct host_unified_memory : detail::Fact<&detail::DeviceFacts::unified_memory> {};
/// Constant buffers lie in global memory.
struct max_constant_buffer_size : max_mem_alloc_size {};
struct max_constant_args : detail::MostAccessors {};
struct error_correction_support : detail::Fact<&detail::DeviceFacts::error_correction> {};
struct printf_buffer_size : detail::Fact<&detail::DeviceFacts::printf_buffer_bytes> {};

struct image_support : detail::HasAspect<aspect::image> {};
struct max_read_image_args : detail::MostAccessors {};
struct max_write_image_args : detail::MostAccessors {};
struct max_samplers : detail::MostAccessors {};
struct image2d_max_width : detail::Always<std::size_t, detail::max_image_extent> {};
struct image2d_max_height : image2d_max_width {};
struct image3d_max_width : image2d_max_width {};
struct image3d_max_height : image2d_max_width {};
struct image3d_max_depth : image2d_max_width {};
struct image_max_buffer_size : image2d_max_width {};

struct half_fp_config : detail::Fact<&detail::DeviceFacts::half_config> {};
struct single_fp_config : detail::Fact<&detail::DeviceFacts::float_config> {};
struct double_fp_config : detail::Fact<&detail::DeviceFacts::double_config> {};
struct atomic_memory_order_capabilities : detail::Fact<&detail::DeviceFacts::atomic_orders> {};
struct atomic_fence_order_capabilities : detail::Fact<&detail::DeviceFacts::fence_orders> {};
struct atomic_memory_scope_capabilities : detail::Fact<&detail::DeviceFacts::atomic_scopes> {};
struct atomic_fence_scope_capabilities : detail::Fact<&detail::DeviceFacts::fence_scopes> {};

struct is_available : detail::Always<bool, true> {};
struct is_endian_little : detail::Always<bool, true> {};
struct queue_profiling : detail::HasAspect<aspect::queue_profiling> {};
struct is_compiler_available : detail::HasAspect<aspect::online_compiler> {};
struct is_linker_available : detail::HasAspect<aspect::online_linker> {};
struct built_in_kernels : detail::Always<std::vector<std::string>> {};
struct built_in_kernel_ids : detail::Always<std::vector<kernel_id>> {};

struct profile : detail::OpenClFact<&detail::DeviceFacts::profile> {};
struct execution_capabilities : detail::OpenClFact<&detail::DeviceFacts::execution_capabilities> {};
struct preferred_interop_user_sync : detail::OpenClFact<&detail::DeviceFacts::prefers_user_sync> {};

struct parent_device {
  using return_type = sycl::device;
};
struct partition_max_sub_devices : detail::Fact<&detail::DeviceFacts::sub_devices> {};
struct partition_properties : detail::Fact<&detail::DeviceFacts::partition_properties> {};
struct partition_affinity_domains : detail::Fact<&detail::DeviceFacts::partition_domains> {};
struct partition_type_property : detail::Fact<&detail::DeviceFacts::partitioned_by> {};
struct partition_type_affinity_domain : detail::Fact<&detail::DeviceFacts::partitioned_along> {};

}  // namespace info::device

namespace khr::info::device {

struct max_work_group_range_size : detail::Fact<&detail::DeviceFacts::max_groups> {};

/// Any one dimension may take all the groups.
template <int Dimensions = 3>
struct max_work_group_range {
  using return_type = range<Dimensions>;
  static return_type read(const detail::DeviceFacts& facts) {
    return return_type() + facts.max_groups;
  }
};

}  // namespace khr::info::device
}  // namespace sycl
