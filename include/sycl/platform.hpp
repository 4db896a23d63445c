#pragma once

#include <sycl/device.hpp>

namespace falx {
struct PlatformState;
}

namespace sycl {

class context;

class FALX_API platform : public detail::Handle<platform, falx::PlatformState*> {
public:
  platform();
  template <typename DeviceSelector, detail::WhenSelector<DeviceSelector> = 0>
  explicit platform(const DeviceSelector& deviceSelector)
      : platform(device(deviceSelector).get_platform()) {}

  backend get_backend() const noexcept;
  std::vector<device> get_devices(info::device_type type = info::device_type::all) const;

  template <typename Param>
  typename Param::return_type get_info() const {
    return Param::read(facts());
  }
  template <typename Param>
  typename Param::return_type get_backend_info() const {
    return get_devices().front().template get_backend_info<Param>();
  }

  bool has(aspect asp) const;
  bool has_extension(const std::string& extension) const;

  context khr_get_default_context() const;
  context ext_oneapi_get_default_context() const;

  static std::vector<platform> get_platforms();

private:
  friend detail::Private;
  platform(detail::Private, falx::PlatformState& state) : Handle(&state) {}

  const detail::PlatformFacts& facts() const;
};

}  // namespace sycl

template <>
struct std::hash<sycl::platform> : sycl::detail::HandleHash<sycl::platform> {};
