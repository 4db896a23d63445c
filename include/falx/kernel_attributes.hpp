// The plugin rewrites `[[sycl::NAME(arguments)]]` to an annotation that holds
// `falx::attribute_values(arguments)`, so Clang itself instantiates and evaluates the arguments.
#pragma once

#include <cstdint>
#include <type_traits>

namespace falx {

template <int Count>
struct AttributeValues {
  std::int64_t count_then_values[Count + 1];
};

/// A size past the largest is as impossible as the largest, and must not pass for a negative one.
template <typename Value>
constexpr std::int64_t attribute_value(Value value) {
  const auto converted = static_cast<std::int64_t>(value);
  return std::is_unsigned_v<Value> && converted < 0 ? INT64_MAX : converted;
}

template <typename... Values>
constexpr AttributeValues<sizeof...(Values)> attribute_values(Values... values) {
  static_assert((!std::is_floating_point_v<Values> && ...),
                "the arguments of a kernel attribute must be integral constant expressions");
  return {{sizeof...(Values), attribute_value(values)...}};
}

}  // namespace falx
