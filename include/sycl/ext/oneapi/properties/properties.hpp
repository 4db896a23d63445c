// sycl_ext_oneapi_properties.
#pragma once

#include <sycl/detail/traits.hpp>

#include <utility>

namespace sycl {
namespace detail {

/// The order of the properties in a list.
enum class KeyRank {
  work_group_size,
  work_group_size_hint,
  sub_group_size,
  device_has,
  device_image_scope,
  host_access,
  data_placement,
  contiguous_memory,
  full_group,
  alignment,
  build_options,
  save_log,
};

struct AnyKey {};
template <KeyRank Rank>
struct Key : AnyKey {
  static constexpr KeyRank rank = Rank;
};

struct AnyRuntimeProperty {};
/// A property with a value at run time is its own key.
template <typename Self, KeyRank Rank>
struct RuntimeProperty : Key<Rank>, AnyRuntimeProperty {
  using key_t = Self;

private:
  friend Self;
  RuntimeProperty() = default;
};

template <typename... Parameters>
struct ParametersOfProperty {};
template <typename Only>
struct ParametersOfProperty<Only> {
  using value_t = Only;
  static constexpr auto value = Only::value;
};

template <typename... Values>
struct Sorted {};

template <typename New, typename... Before>
constexpr auto insert(Sorted<Before...>, Sorted<>) {
  return Sorted<Before..., New>{};
}
template <typename New, typename... Before, typename Next, typename... After>
constexpr auto insert(Sorted<Before...>, Sorted<Next, After...>) {
  static_assert(New::key_t::rank != Next::key_t::rank, "a list can have a property only once");
  if constexpr (New::key_t::rank < Next::key_t::rank)
    return Sorted<Before..., New, Next, After...>{};
  else
    return detail::insert<New>(Sorted<Before..., Next>{}, Sorted<After...>{});
}
template <typename... Values, typename New>
constexpr auto operator+(Sorted<Values...> list, Sorted<New>) {
  return detail::insert<New>(Sorted<>{}, list);
}

/// The first of the arguments that has this key, or else a `Default`.
template <typename Key, typename Default>
constexpr Default with_key() {
  return {};
}
template <typename Key, typename Default, typename First, typename... Rest>
constexpr auto with_key(const First& first, const Rest&... rest) {
  if constexpr (std::is_same_v<Key, typename First::key_t>)
    return first;
  else
    return detail::with_key<Key, Default>(rest...);
}

}  // namespace detail

namespace ext::oneapi::experimental {

template <typename Key, typename... Parameters>
struct property_value : detail::ParametersOfProperty<Parameters...> {
  using key_t = Key;
};

template <typename Key, typename... A, typename... B>
constexpr bool operator==(property_value<Key, A...> a, property_value<Key, B...> b) {
  return std::is_same_v<decltype(a), decltype(b)>;
}
template <typename Key, typename... A, typename... B>
constexpr bool operator!=(property_value<Key, A...> a, property_value<Key, B...> b) {
  return !(a == b);
}

template <typename T>
struct is_property_key : std::is_base_of<detail::AnyKey, T> {};
template <typename T>
struct is_property_value : std::is_base_of<detail::AnyRuntimeProperty, T> {};
template <typename Key, typename... Parameters>
struct is_property_value<property_value<Key, Parameters...>> : std::true_type {};

template <typename Key, typename Object>
struct is_property_key_of : std::false_type {};
template <typename Value, typename Object>
struct is_property_value_of : is_property_key_of<Value, Object> {};
template <typename Key, typename... Parameters, typename Object>
struct is_property_value_of<property_value<Key, Parameters...>, Object>
    : is_property_key_of<Key, Object> {};

template <typename PropertyValuesT>
class properties;

template <typename... Values>
class properties<detail::Sorted<Values...>> : private Values... {
public:
  template <typename... Given, detail::When<(is_property_value<Given>::value && ...)> = 0>
  constexpr properties(const Given&... given)
      : Values(detail::with_key<typename Values::key_t, Values>(given...))... {}

  template <typename Key>
  static constexpr bool has_property() {
    return (std::is_same_v<Key, typename Values::key_t> || ...);
  }
  template <typename Key, detail::When<!is_property_value<Key>::value> = 0>
  static constexpr auto get_property() {
    static_assert(has_property<Key>(), "the list lacks this property; ask has_property first");
    return decltype(detail::with_key<Key, Key>(std::declval<Values>()...)){};
  }
  template <typename Key, detail::When<is_property_value<Key>::value> = 0>
  constexpr Key get_property() const {
    return *this;
  }
};

template <typename... Given, detail::When<(is_property_value<Given>::value && ...)> = 0>
properties(Given...) -> properties<decltype((detail::Sorted<>{} + ... + detail::Sorted<Given>{}))>;

using empty_properties_t = properties<detail::Sorted<>>;

template <typename T>
struct is_property_list : std::false_type {};
template <typename Values>
struct is_property_list<properties<Values>> : std::true_type {};
template <typename T>
inline constexpr bool is_property_list_v = is_property_list<T>::value;

}  // namespace ext::oneapi::experimental

namespace detail {
template <typename Values>
using Properties = ext::oneapi::experimental::properties<Values>;
}

}  // namespace sycl
