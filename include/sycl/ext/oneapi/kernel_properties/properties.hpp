// sycl_ext_oneapi_kernel_properties. Each property becomes the kernel attribute of its meaning.
#pragma once

#include <falx/kernel_attributes.hpp>
#include <sycl/aspect.hpp>
#include <sycl/ext/oneapi/properties/properties.hpp>

#include <utility>

namespace sycl::ext::oneapi::experimental {

struct properties_tag {};

struct work_group_size_key : detail::Key<detail::KeyRank::work_group_size> {
  template <std::size_t... Dims>
  using value_t = property_value<work_group_size_key, std::integral_constant<std::size_t, Dims>...>;
};
struct work_group_size_hint_key : detail::Key<detail::KeyRank::work_group_size_hint> {
  template <std::size_t... Dims>
  using value_t =
      property_value<work_group_size_hint_key, std::integral_constant<std::size_t, Dims>...>;
};
struct sub_group_size_key : detail::Key<detail::KeyRank::sub_group_size> {
  template <std::uint32_t Size>
  using value_t = property_value<sub_group_size_key, std::integral_constant<std::uint32_t, Size>>;
};
struct device_has_key : detail::Key<detail::KeyRank::device_has> {
  template <aspect... Aspects>
  using value_t = property_value<device_has_key, std::integral_constant<aspect, Aspects>...>;
};

template <typename Key, std::size_t First, std::size_t... Rest>
struct property_value<Key, std::integral_constant<std::size_t, First>,
                      std::integral_constant<std::size_t, Rest>...> {
  using key_t = Key;
  constexpr std::size_t operator[](int dimension) const {
    const std::size_t sizes[] = {First, Rest...};
    return sizes[dimension];
  }
};

template <std::size_t... Dims>
inline constexpr work_group_size_key::value_t<Dims...> work_group_size{};
template <std::size_t... Dims>
inline constexpr work_group_size_hint_key::value_t<Dims...> work_group_size_hint{};
template <std::uint32_t Size>
inline constexpr sub_group_size_key::value_t<Size> sub_group_size{};
template <aspect... Aspects>
inline constexpr device_has_key::value_t<Aspects...> device_has{};

}  // namespace sycl::ext::oneapi::experimental

namespace falx {
namespace oneapi = sycl::ext::oneapi::experimental;

// A kernel calls one of these for each of its properties, and the plugin reads their attributes.
template <typename Value>
void declare_property(Value) {}
#ifdef __SYCL_SINGLE_SOURCE__
template <typename... Size>
[[sycl::reqd_work_group_size(Size::value...)]] void declare_property(
    oneapi::property_value<oneapi::work_group_size_key, Size...>) {}
template <typename... Size>
[[sycl::work_group_size_hint(Size::value...)]] void declare_property(
    oneapi::property_value<oneapi::work_group_size_hint_key, Size...>) {}
template <typename Size>
[[sycl::reqd_sub_group_size(Size::value)]] void declare_property(
    oneapi::property_value<oneapi::sub_group_size_key, Size>) {}
template <typename... Aspect>
[[sycl::device_has(Aspect::value...)]] void declare_property(
    oneapi::property_value<oneapi::device_has_key, Aspect...>) {}
#endif

template <typename F, typename Properties>
struct WithKernelProperties;
template <typename F, typename... Values>
struct WithKernelProperties<F, oneapi::properties<sycl::detail::Sorted<Values...>>> {
  F function;

  template <typename... Arguments>
  auto operator()(Arguments&&... arguments) const
      -> decltype(function(std::forward<Arguments>(arguments)...)) {
    (falx::declare_property(Values{}), ...);
    return function(std::forward<Arguments>(arguments)...);
  }
};

template <typename F>
using EmbeddedProperties = std::decay_t<decltype(std::declval<F&>().get(oneapi::properties_tag{}))>;
template <typename F, typename = void>
inline constexpr bool embeds_properties = false;
template <typename F>
inline constexpr bool embeds_properties<F, std::void_t<EmbeddedProperties<F>>> =
    oneapi::is_property_list_v<EmbeddedProperties<F>>;

template <typename F>
auto with_embedded_properties(const F& function) {
  if constexpr (embeds_properties<F>)
    return WithKernelProperties<F, EmbeddedProperties<F>>{function};
  else
    return function;
}

template <typename Properties, typename F>
auto with_properties(Properties, const F& function) {
  using Inner = decltype(falx::with_embedded_properties(function));
  return WithKernelProperties<Inner, Properties>{falx::with_embedded_properties(function)};
}

}  // namespace falx
