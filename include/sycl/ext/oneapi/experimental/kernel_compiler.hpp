// Kernels from OpenCL C and SPIR-V, through the interface of sycl_ext_oneapi_kernel_compiler.
#pragma once

#include <sycl/ext/oneapi/properties/properties.hpp>
#include <sycl/kernel_bundle.hpp>

namespace sycl::ext::oneapi::experimental {

inline constexpr cl_version opencl_c_1_0{1, 0, 0};
inline constexpr cl_version opencl_c_1_1{1, 1, 0};
inline constexpr cl_version opencl_c_1_2{1, 2, 0};
inline constexpr cl_version opencl_c_2_0{2, 0, 0};
inline constexpr cl_version opencl_c_3_0{3, 0, 0};

struct FALX_API build_options
    : detail::RuntimeProperty<build_options, detail::KeyRank::build_options> {
  build_options();
  build_options(const std::string& opt);
  build_options(const std::vector<std::string>& optList);
  void add(const std::string& opt);
  void apply(::falx::BuildSettings& settings) const;

private:
  std::string joined_;
};
using build_options_key = build_options;

struct save_log : detail::RuntimeProperty<save_log, detail::KeyRank::save_log> {
  save_log(std::string* to) : log(to) {}
  void apply(::falx::BuildSettings& settings) const { settings.log = log; }

  std::string* log;
};
using save_log_key = save_log;

}  // namespace sycl::ext::oneapi::experimental

namespace sycl::detail {

template <typename... Values>
void apply([[maybe_unused]] const Properties<Sorted<Values...>>& props,
           [[maybe_unused]] falx::BuildSettings& settings) {
  (props.template get_property<Values>().apply(settings), ...);
}

template <bundle_state State, typename PropertyList>
kernel_bundle<State> build_source(const falx::BundleHandle& source,
                                  const std::vector<device>* devices, const PropertyList& props) {
  falx::BuildSettings settings;
  detail::apply(props, settings);
  return Private::make<kernel_bundle<State>>(falx::build_source(source, State, devices, settings));
}

// Naming a bundle through a parameter spares the files that do not use it its instantiation.
template <typename, bundle_state State = bundle_state::ext_oneapi_source>
struct BundleFor {
  using type = kernel_bundle<State>;
};
template <typename PropertyList, bundle_state State>
using BuiltBundle = typename BundleFor<
    std::enable_if_t<ext::oneapi::experimental::is_property_list_v<PropertyList>>, State>::type;

}  // namespace sycl::detail

namespace sycl::ext::oneapi::experimental {

template <typename PropertyListT = empty_properties_t,
          typename Bundle = typename detail::BundleFor<PropertyListT>::type>
Bundle create_kernel_bundle_from_source(const context& ctxt, source_language lang,
                                        const std::string& source, PropertyListT = {}) {
  return detail::Private::make<Bundle>(
      ::falx::source_bundle(ctxt, lang, source.data(), source.size(), true));
}
template <typename PropertyListT = empty_properties_t, typename Byte,
          typename Bundle = typename detail::BundleFor<PropertyListT>::type>
Bundle create_kernel_bundle_from_source(const context& ctxt, source_language lang,
                                        const std::vector<Byte>& bytes, PropertyListT = {}) {
  return detail::Private::make<Bundle>(
      ::falx::source_bundle(ctxt, lang, bytes.data(), bytes.size() * sizeof(Byte), false));
}

template <typename PropertyListT = empty_properties_t>
detail::BuiltBundle<PropertyListT, bundle_state::executable> build(
    const typename detail::BundleFor<PropertyListT>::type& sourceBundle,
    const std::vector<device>& devs, PropertyListT props = {}) {
  return detail::build_source<bundle_state::executable>(sourceBundle, &devs, props);
}
template <typename PropertyListT = empty_properties_t>
detail::BuiltBundle<PropertyListT, bundle_state::executable> build(
    const typename detail::BundleFor<PropertyListT>::type& sourceBundle, PropertyListT props = {}) {
  return detail::build_source<bundle_state::executable>(sourceBundle, nullptr, props);
}

/// The result can be linked with SYCL kernels that call its functions.
template <typename PropertyListT = empty_properties_t>
detail::BuiltBundle<PropertyListT, bundle_state::object> compile(
    const typename detail::BundleFor<PropertyListT>::type& sourceBundle,
    const std::vector<device>& devs, PropertyListT props = {}) {
  return detail::build_source<bundle_state::object>(sourceBundle, &devs, props);
}
template <typename PropertyListT = empty_properties_t>
detail::BuiltBundle<PropertyListT, bundle_state::object> compile(
    const typename detail::BundleFor<PropertyListT>::type& sourceBundle, PropertyListT props = {}) {
  return detail::build_source<bundle_state::object>(sourceBundle, nullptr, props);
}

}  // namespace sycl::ext::oneapi::experimental
