// The result types of the built-in functions. Each alias fails, softly, for other arguments.
//
// The functions take a parameter pack. That makes them the least specialized overload, so that
// under `using namespace sycl` they yield to <cmath>, to <algorithm> and to the user's own
// functions, where they would otherwise be ambiguous.
#pragma once

#include <sycl/marray.hpp>
#include <sycl/vec.hpp>

namespace sycl::detail {

template <typename T, typename... Rest, When<is_number<T> && (std::is_same_v<T, Rest> && ...)> = 0>
T common_type_of(int);
/// A half does not mix with integers. It brings these functions into an unqualified call, where
/// they would beat a program's own `clamp<half>(x, 0, 1)`.
template <typename... Args, typename Sum = decltype(+(std::declval<Args>() + ...)),
          When<!std::is_same_v<Sum, half>> = 0>
Sum common_type_of(long);
/// Classes that convert to half have no sum.
template <typename... Args,
          When<((std::is_class_v<Args> && std::is_convertible_v<Args, half>) && ...)> = 0>
half common_type_of(...);

/// The type of the arguments if they agree, and otherwise that of their sum.
template <std::size_t Arity, typename... Args>
using Common =
    std::enable_if_t<sizeof...(Args) == Arity, decltype(detail::common_type_of<Args...>(0))>;

template <typename T>
using IfNumber = std::enable_if_t<is_number<ElementOf<T>>, T>;
template <typename T>
using IfInteger = std::enable_if_t<std::is_integral_v<ElementOf<T>>, T>;
/// As in <cmath>, integers count as double. A long double is left to <cmath>.
template <typename T>
using IfFloating =
    std::enable_if_t<std::is_integral_v<T> ||
                         (is_floating<ElementOf<T>> && sizeof(ElementOf<T>) <= sizeof(double)),
                     std::conditional_t<std::is_integral_v<T>, double, T>>;

// An alias is expanded wherever it is named, so these three hide their rules behind a call.
template <std::size_t Arity, typename... Args>
IfNumber<Common<Arity, Args...>> number_result();
template <std::size_t Arity, typename... Args>
IfInteger<Common<Arity, Args...>> integer_result();
template <std::size_t Arity, typename... Args>
IfFloating<Common<Arity, Args...>> floating_result();

template <std::size_t Arity, typename... Args>
using Number = decltype(detail::number_result<Arity, Args...>());
template <std::size_t Arity, typename... Args>
using Integer = decltype(detail::integer_result<Arity, Args...>());
template <std::size_t Arity, typename... Args>
using Floating = decltype(detail::floating_result<Arity, Args...>());

/// A parameter that takes an array only when a call names its type, as in `step<float4>(0, x)`.
template <typename T>
using NamedArray = std::enable_if_t<is_array<T>, T>;

/// The type in which the elements of T are computed.
template <typename T>
using OperandOf = Computed<ElementOf<T>>;

}  // namespace sycl::detail
