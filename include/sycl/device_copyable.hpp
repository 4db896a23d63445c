#pragma once

#include <array>
#include <optional>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>

#define SYCL_DEVICE_COPYABLE 1

namespace sycl {

template <typename T>
struct is_device_copyable : std::is_trivially_copyable<T> {};
template <typename T>
inline constexpr bool is_device_copyable_v = is_device_copyable<T>::value;

template <typename T>
struct is_device_copyable<const T> : is_device_copyable<T> {};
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
