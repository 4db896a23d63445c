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

template <typename... Values>
constexpr AttributeValues<sizeof...(Values)> attribute_values(Values... values) {
  static_assert((!std::is_floating_point_v<Values> && ...),
                "the arguments of a kernel attribute must be integral constant expressions");
  return {{sizeof...(Values), static_cast<std::int64_t>(values)...}};
}

}  // namespace falx
