// The queries of sycl_ext_intel_device_info that code ported from CUDA makes. No device has their
// aspects, so such code takes its fallback.
#pragma once

#include <sycl/device_info.hpp>

#include <array>

namespace sycl {
namespace detail {

[[noreturn]] FALX_API void fail_missing_aspect(const DeviceFacts& facts, aspect missing);

template <typename T, aspect Needed>
struct Unanswered {
  using return_type = T;
  static T read(const DeviceFacts& facts) { fail_missing_aspect(facts, Needed); }
};

}  // namespace detail

namespace ext::intel::info::device {

struct device_id : detail::Unanswered<std::uint32_t, aspect::ext_intel_device_id> {};
struct uuid
    : detail::Unanswered<std::array<unsigned char, 16>, aspect::ext_intel_device_info_uuid> {};
struct free_memory : detail::Unanswered<std::uint64_t, aspect::ext_intel_free_memory> {};
struct memory_clock_rate : detail::Unanswered<std::uint32_t, aspect::ext_intel_memory_clock_rate> {
};
struct memory_bus_width : detail::Unanswered<std::uint32_t, aspect::ext_intel_memory_bus_width> {};

}  // namespace ext::intel::info::device
}  // namespace sycl
