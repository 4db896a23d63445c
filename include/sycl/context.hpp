#pragma once

#include <sycl/exception.hpp>
#include <sycl/platform.hpp>
#include <sycl/properties.hpp>

namespace falx {
struct ContextState;
}

namespace sycl {

class FALX_API context : public detail::Handle<context, std::shared_ptr<falx::ContextState>>,
                         public detail::WithProperties<context> {
public:
  explicit context(const property_list& propList = {});
  explicit context(async_handler asyncHandler, const property_list& propList = {});
  explicit context(const device& dev, const property_list& propList = {});
  explicit context(const device& dev, async_handler asyncHandler,
                   const property_list& propList = {});
  explicit context(const platform& plt, const property_list& propList = {});
  explicit context(const platform& plt, async_handler asyncHandler,
                   const property_list& propList = {});
  explicit context(const std::vector<device>& deviceList, const property_list& propList = {});
  explicit context(const std::vector<device>& deviceList, async_handler asyncHandler,
                   const property_list& propList = {});

  backend get_backend() const noexcept;
  platform get_platform() const;
  std::vector<device> get_devices() const;

  template <typename Param>
  typename Param::return_type get_info() const {
    return Param::read(*this);
  }
  template <typename Param>
  typename Param::return_type get_backend_info() const {
    return get_devices().front().template get_backend_info<Param>();
  }

private:
  friend detail::Private;
  friend WithProperties;
  context(detail::Private, std::shared_ptr<falx::ContextState> state) : Handle(std::move(state)) {}

  property_list properties() const;
};

namespace detail {

/// A capability of a context is one that all its devices have. Each device lists its own from the
/// weakest up, so the shortest list is the common one.
template <typename DeviceParam>
struct CommonCapabilities {
  using return_type = typename DeviceParam::return_type;
  template <typename Context>
  static return_type read(const Context& owner) {
    return_type common;
    for (const auto& member : owner.get_devices()) {
      return_type own = member.template get_info<DeviceParam>();
      if (common.empty() || own.size() < common.size()) common = std::move(own);
    }
    return common;
  }
};

}  // namespace detail

namespace info::context {

struct platform {
  using return_type = sycl::platform;
  static return_type read(const sycl::context& owner) { return owner.get_platform(); }
};
struct devices {
  using return_type = std::vector<sycl::device>;
  static return_type read(const sycl::context& owner) { return owner.get_devices(); }
};
struct atomic_memory_order_capabilities
    : detail::CommonCapabilities<device::atomic_memory_order_capabilities> {};
struct atomic_fence_order_capabilities
    : detail::CommonCapabilities<device::atomic_fence_order_capabilities> {};
struct atomic_memory_scope_capabilities
    : detail::CommonCapabilities<device::atomic_memory_scope_capabilities> {};
struct atomic_fence_scope_capabilities
    : detail::CommonCapabilities<device::atomic_fence_scope_capabilities> {};

}  // namespace info::context
}  // namespace sycl

template <>
struct std::hash<sycl::context> : sycl::detail::HandleHash<sycl::context> {};
