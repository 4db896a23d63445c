#pragma once

#include <array>
#include <optional>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>

namespace sycl {

template <typename T>
struct is_device_copyable;

namespace detail {

/// Qualifiers and array bounds make no difference.
template <typename T, typename Plain = std::remove_cv_t<std::remove_all_extents_t<T>>>
using CopyableByDefault =
    std::conditional_t<std::is_same_v<T, Plain>, std::is_trivially_copyable<T>,
                       is_device_copyable<Plain>>;

}  // namespace detail

template <typename T>
struct is_device_copyable : detail::CopyableByDefault<T> {};
template <typename T>
inline constexpr bool is_device_copyable_v = is_device_copyable<T>::value;

template <typename T, std::size_t N>
struct is_device_copyable<std::array<T, N>>
    : std::bool_constant<N == 0 || is_device_copyable_v<T>> {};
template <typename T>
struct is_device_copyable<std::optional<T>> : is_device_copyable<T> {};
template <typename A, typename B>
struct is_device_copyable<std::pair<A, B>>
    : std::conjunction<is_device_copyable<A>, is_device_copyable<B>> {};
template <typename... Ts>
struct is_device_copyable<std::tuple<Ts...>> : std::conjunction<is_device_copyable<Ts>...> {};
template <typename... Ts>
struct is_device_copyable<std::variant<Ts...>> : std::conjunction<is_device_copyable<Ts>...> {};

}  // namespace sycl
