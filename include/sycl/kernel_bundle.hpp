#pragma once

#include <falx/bundle_handle.hpp>

namespace sycl {

/// Holds one kernel.
template <bundle_state State>
class device_image : public detail::Handle<device_image<State>, kernel_id> {
public:
  device_image() = delete;

  bool has_kernel(const kernel_id& kernelId) const noexcept { return kernelId == this->state_; }
  bool has_kernel(const kernel_id& kernelId, const device& dev) const noexcept {
    return has_kernel(kernelId) && sycl::is_compatible({this->state_}, dev);
  }

private:
  friend detail::Private;
  device_image(detail::Private, const kernel_id& id)
      : detail::Handle<device_image, kernel_id>(id) {}
};

template <bundle_state State>
class kernel_bundle : public falx::BundleHandle {
public:
  using device_image_iterator = const device_image<State>*;

  kernel_bundle() = delete;

  using BundleHandle::has_kernel;
  template <typename KernelName>
  bool has_kernel() const noexcept {
    return has_kernel(detail::Private::make<kernel_id>(&falx::kernel_named<KernelName>));
  }
  template <typename KernelName>
  bool has_kernel(const device& dev) const noexcept {
    return has_kernel(detail::Private::make<kernel_id>(&falx::kernel_named<KernelName>), dev);
  }

  template <bundle_state S = State, detail::When<S == bundle_state::executable> = 0>
  kernel get_kernel(const kernel_id& kernelId) const {
    return find_kernel(kernelId);
  }
  template <typename KernelName, bundle_state S = State,
            detail::When<S == bundle_state::executable> = 0>
  kernel get_kernel() const {
    return find_kernel(get_kernel_id<KernelName>());
  }

  template <auto& SpecName>
  bool has_specialization_constant() const noexcept {
    return uses_constant(&SpecName);
  }
  template <auto& SpecName, bundle_state S = State, detail::When<S == bundle_state::input> = 0>
  void set_specialization_constant(detail::ConstantOf<SpecName> value) {
    set_constant(&SpecName, std::addressof(value), sizeof value, alignof(decltype(value)));
  }
  template <auto& SpecName>
  detail::ConstantOf<SpecName> get_specialization_constant() const {
    return *static_cast<const detail::ConstantOf<SpecName>*>(constant(&SpecName));
  }

  device_image_iterator begin() const { return static_cast<device_image_iterator>(images()); }
  device_image_iterator end() const { return begin() + image_count(); }

  friend bool operator==(const kernel_bundle& a, const kernel_bundle& b) { return a.equals(b); }
  friend bool operator!=(const kernel_bundle& a, const kernel_bundle& b) { return !(a == b); }

private:
  friend detail::Private;
  kernel_bundle(detail::Private, const BundleHandle& handle) : BundleHandle(handle) {}
};

namespace detail {
template <bundle_state State, typename Selector>
using WhenImageSelector = When<std::is_invocable_r_v<bool, Selector&, const device_image<State>&>>;
}

template <bundle_state State>
kernel_bundle<State> get_kernel_bundle(const context& ctxt, const std::vector<device>& devs) {
  return detail::Private::make<kernel_bundle<State>>(
      falx::get_bundle({State, ctxt, devs, nullptr}));
}
template <bundle_state State>
kernel_bundle<State> get_kernel_bundle(const context& ctxt, const std::vector<device>& devs,
                                       const std::vector<kernel_id>& kernelIds) {
  return detail::Private::make<kernel_bundle<State>>(
      falx::get_bundle({State, ctxt, devs, &kernelIds}));
}
template <bundle_state State>
kernel_bundle<State> get_kernel_bundle(const context& ctxt) {
  return get_kernel_bundle<State>(ctxt, ctxt.get_devices());
}
template <bundle_state State>
kernel_bundle<State> get_kernel_bundle(const context& ctxt,
                                       const std::vector<kernel_id>& kernelIds) {
  return get_kernel_bundle<State>(ctxt, ctxt.get_devices(), kernelIds);
}
template <typename KernelName, bundle_state State>
kernel_bundle<State> get_kernel_bundle(const context& ctxt, const std::vector<device>& devs) {
  return get_kernel_bundle<State>(ctxt, devs, {get_kernel_id<KernelName>()});
}
template <typename KernelName, bundle_state State>
kernel_bundle<State> get_kernel_bundle(const context& ctxt) {
  return get_kernel_bundle<KernelName, State>(ctxt, ctxt.get_devices());
}
template <bundle_state State, typename Selector, detail::WhenImageSelector<State, Selector> = 0>
kernel_bundle<State> get_kernel_bundle(const context& ctxt, const std::vector<device>& devs,
                                       Selector selector) {
  const auto select = [&](const kernel_id& id) -> bool {
    const auto image = detail::Private::make<device_image<State>>(id);
    return selector(image);
  };
  return detail::Private::make<kernel_bundle<State>>(
      falx::select_bundle({State, ctxt, devs, nullptr}, select));
}
template <bundle_state State, typename Selector, detail::WhenImageSelector<State, Selector> = 0>
kernel_bundle<State> get_kernel_bundle(const context& ctxt, Selector selector) {
  return get_kernel_bundle<State>(ctxt, ctxt.get_devices(), std::move(selector));
}

template <bundle_state State>
bool has_kernel_bundle(const context& ctxt, const std::vector<device>& devs) {
  return falx::has_bundle({State, ctxt, devs, nullptr});
}
template <bundle_state State>
bool has_kernel_bundle(const context& ctxt, const std::vector<device>& devs,
                       const std::vector<kernel_id>& kernelIds) {
  return falx::has_bundle({State, ctxt, devs, &kernelIds});
}
template <bundle_state State>
bool has_kernel_bundle(const context& ctxt) {
  return has_kernel_bundle<State>(ctxt, ctxt.get_devices());
}
template <bundle_state State>
bool has_kernel_bundle(const context& ctxt, const std::vector<kernel_id>& kernelIds) {
  return has_kernel_bundle<State>(ctxt, ctxt.get_devices(), kernelIds);
}
template <typename KernelName, bundle_state State>
bool has_kernel_bundle(const context& ctxt, const std::vector<device>& devs) {
  return has_kernel_bundle<State>(ctxt, devs, {get_kernel_id<KernelName>()});
}
template <typename KernelName, bundle_state State>
bool has_kernel_bundle(const context& ctxt) {
  return has_kernel_bundle<KernelName, State>(ctxt, ctxt.get_devices());
}

template <bundle_state State>
kernel_bundle<State> join(const std::vector<kernel_bundle<State>>& bundles) {
  return detail::Private::make<kernel_bundle<State>>(
      falx::join_bundles(State, {bundles.begin(), bundles.end()}));
}

FALX_API kernel_bundle<bundle_state::object> compile(
    const kernel_bundle<bundle_state::input>& inputBundle, const std::vector<device>& devs,
    const property_list& propList = {});
FALX_API kernel_bundle<bundle_state::object> compile(
    const kernel_bundle<bundle_state::input>& inputBundle, const property_list& propList = {});
FALX_API kernel_bundle<bundle_state::executable> link(
    const std::vector<kernel_bundle<bundle_state::object>>& objectBundles,
    const std::vector<device>& devs, const property_list& propList = {});
FALX_API kernel_bundle<bundle_state::executable> link(
    const std::vector<kernel_bundle<bundle_state::object>>& objectBundles,
    const property_list& propList = {});
FALX_API kernel_bundle<bundle_state::executable> link(
    const kernel_bundle<bundle_state::object>& objectBundle, const std::vector<device>& devs,
    const property_list& propList = {});
FALX_API kernel_bundle<bundle_state::executable> link(
    const kernel_bundle<bundle_state::object>& objectBundle, const property_list& propList = {});
FALX_API kernel_bundle<bundle_state::executable> build(
    const kernel_bundle<bundle_state::input>& inputBundle, const std::vector<device>& devs,
    const property_list& propList = {});
FALX_API kernel_bundle<bundle_state::executable> build(
    const kernel_bundle<bundle_state::input>& inputBundle, const property_list& propList = {});

}  // namespace sycl

template <sycl::bundle_state State>
struct std::hash<sycl::device_image<State>> : sycl::detail::HandleHash<sycl::device_image<State>> {
};

template <sycl::bundle_state State>
struct std::hash<sycl::kernel_bundle<State>> {
  std::size_t operator()(const sycl::kernel_bundle<State>& bundle) const {
    std::size_t sum = std::hash<sycl::context>{}(bundle.get_context());
    for (const auto& image : bundle) sum += std::hash<sycl::device_image<State>>{}(image);
    return sum;
  }
};
