// What a device says of the languages that it can build.
#include "jit/opencl_c_support.hpp"
#include "runtime/devices/device.hpp"
#include "runtime/kernels/online_compiler.hpp"

#include <algorithm>

namespace sycl {
namespace {

using ext::oneapi::experimental::cl_version;
using ext::oneapi::experimental::source_language;
using falx::backend::OpenClCSupport;

constexpr std::uint32_t packed(const cl_version& version) {
  return std::uint32_t{version.major} << 22 | version.minor << 12 | version.patch;
}

/// The driver's, else Falx's own.
OpenClCSupport opencl_c_of(const falx::DeviceState& device) {
  if (const auto& drivers = device.info().opencl_c) return *drivers;
  if (!falx::has_online_compiler()) return {};
  OpenClCSupport own;
  own.versions = {packed({1, 0, 0}), packed({1, 1, 0}), packed({1, 2, 0}), packed({3, 0, 0})};
  const auto device_has = [&](std::string_view name) {
    return (device.info().fp64 || !name.ends_with("fp64")) &&
           (device.info().atomic64 || !name.starts_with("cl_khr_int64"));
  };
  for (const std::string_view name : falx::jit::opencl_c_features)
    if (device_has(name)) own.features.emplace_back(name);
  for (const std::string_view name : falx::jit::opencl_c_extensions)
    if (device_has(name)) own.extensions.emplace(name, packed({1, 0, 0}));
  return own;
}

}  // namespace

bool device::ext_oneapi_can_build(source_language lang) const {
  if (lang == source_language::spirv) return state_->info().spirv.has_value();
  return lang == source_language::opencl && !opencl_c_of(*state_).versions.empty();
}

bool device::ext_oneapi_supports_cl_c_version(const cl_version& version) const {
  return std::ranges::contains(opencl_c_of(*state_).versions, packed(version));
}

bool device::ext_oneapi_supports_cl_c_feature(const std::string& name) const {
  return std::ranges::contains(opencl_c_of(*state_).features, name);
}

bool device::ext_oneapi_supports_cl_extension(const std::string& name, cl_version* version) const {
  const auto extensions = opencl_c_of(*state_).extensions;
  const auto found = extensions.find(name);
  if (found == extensions.end()) return false;
  const std::uint32_t bits = found->second;
  if (version != nullptr) *version = {bits >> 22, bits >> 12 & 0x3ff, bits & 0xfff};
  return true;
}

std::string device::ext_oneapi_cl_profile() const {
  if (state_->info().opencl_c) return facts().profile;
  return ext_oneapi_can_build(source_language::opencl) ? "FULL_PROFILE" : "";
}

}  // namespace sycl
