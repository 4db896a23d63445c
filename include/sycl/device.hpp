#pragma once

#include <falx/api.hpp>
#include <sycl/backend.hpp>
#include <sycl/detail/handle.hpp>
#include <sycl/device_info.hpp>

#include <functional>
#include <string>
#include <type_traits>
#include <vector>

namespace falx {
class DeviceState;
}

namespace sycl {

class device;

namespace ext::oneapi::experimental {

enum class source_language { opencl, spirv, sycl };

struct cl_version {
  unsigned major : 10;
  unsigned minor : 10;
  unsigned patch : 12;
};

}  // namespace ext::oneapi::experimental

namespace detail {

/// The standard selectors. They are told apart from the user's, so that choosing a device need
/// not load every driver.
class FALX_API TypeSelector {
public:
  constexpr explicit TypeSelector(info::device_type type) : type_(type) {}
  int operator()(const device& candidate) const;
  device select_device() const;

private:
  info::device_type type_;
};

FALX_API device select_by_score(const std::function<int(const device&)>& selector);

template <typename T>
using WhenSelector = When<std::is_invocable_r_v<int, const T&, const device&>>;

}  // namespace detail

class FALX_API device : public detail::Handle<device, falx::DeviceState*> {
public:
  device();
  template <typename DeviceSelector, detail::WhenSelector<DeviceSelector> = 0>
  explicit device(const DeviceSelector& deviceSelector) : device(select(deviceSelector)) {}

  backend get_backend() const noexcept;
  platform get_platform() const;

  bool is_cpu() const { return has(aspect::cpu); }
  bool is_gpu() const { return has(aspect::gpu); }
  bool is_accelerator() const { return has(aspect::accelerator); }
  bool has(aspect asp) const;
  bool has_extension(const std::string& extension) const;

  template <typename Param>
  typename Param::return_type get_info() const {
    return Param::read(facts());
  }
  template <typename Param>
  typename Param::return_type get_backend_info() const {
    return backend_info(Param{});
  }

  /// A device is divided only as its hardware is, so the first two throw.
  template <info::partition_property Prop>
  std::vector<device> create_sub_devices(std::size_t) const {
    fail_to_partition();
  }
  template <info::partition_property Prop>
  std::vector<device> create_sub_devices(const std::vector<std::size_t>&) const {
    fail_to_partition();
  }
  template <info::partition_property Prop>
  std::vector<device> create_sub_devices(info::partition_affinity_domain affinityDomain) const {
    return partition(affinityDomain);
  }

  bool ext_oneapi_can_build(ext::oneapi::experimental::source_language lang) const;
  bool ext_oneapi_can_compile(ext::oneapi::experimental::source_language lang) const {
    return ext_oneapi_can_build(lang);
  }
  bool ext_oneapi_supports_cl_c_version(const ext::oneapi::experimental::cl_version& version) const;
  bool ext_oneapi_supports_cl_c_feature(const std::string& name) const;
  bool ext_oneapi_supports_cl_extension(
      const std::string& name, ext::oneapi::experimental::cl_version* version = nullptr) const;
  std::string ext_oneapi_cl_profile() const;

  static std::vector<device> get_devices(info::device_type type = info::device_type::all);

private:
  friend detail::Private;
  device(detail::Private, falx::DeviceState& state);

  template <typename DeviceSelector>
  static device select(const DeviceSelector& selector) {
    if constexpr (std::is_base_of_v<detail::TypeSelector, DeviceSelector>) {
      return selector.select_device();
    } else {
      return detail::select_by_score([&](const device& d) -> int { return selector(d); });
    }
  }

  const detail::DeviceFacts& facts() const;
  // The descriptors that the OpenCL backend's specification defines.
  std::string backend_info(info::platform::version) const;
  std::string backend_info(info::device::version) const;
  std::vector<device> partition(info::partition_affinity_domain domain) const;
  [[noreturn]] void fail_to_partition() const;
};

template <>
FALX_API platform device::get_info<info::device::platform>() const;
template <>
FALX_API device device::get_info<info::device::parent_device>() const;

}  // namespace sycl

template <>
struct std::hash<sycl::device> : sycl::detail::HandleHash<sycl::device> {};
