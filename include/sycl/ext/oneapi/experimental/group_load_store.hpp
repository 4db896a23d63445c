// sycl_ext_oneapi_group_load_store. The compilers widen the accesses, so only the placement counts.
#pragma once

#include <sycl/ext/oneapi/properties/properties.hpp>
#include <sycl/group_functions.hpp>
#include <sycl/span.hpp>
#include <sycl/vec.hpp>

namespace sycl {
namespace ext::oneapi::experimental {

enum class data_placement_enum { blocked, striped };
struct data_placement_key : detail::Key<detail::KeyRank::data_placement> {
  template <data_placement_enum Type>
  using value_t =
      property_value<data_placement_key, std::integral_constant<data_placement_enum, Type>>;
};
template <data_placement_enum Type>
inline constexpr data_placement_key::value_t<Type> data_placement{};
inline constexpr auto data_placement_blocked = data_placement<data_placement_enum::blocked>;
inline constexpr auto data_placement_striped = data_placement<data_placement_enum::striped>;

struct contiguous_memory_key : detail::Key<detail::KeyRank::contiguous_memory> {
  using value_t = property_value<contiguous_memory_key>;
};
inline constexpr contiguous_memory_key::value_t contiguous_memory{};

struct full_group_key : detail::Key<detail::KeyRank::full_group> {
  using value_t = property_value<full_group_key>;
};
inline constexpr full_group_key::value_t full_group{};

struct alignment_key : detail::Key<detail::KeyRank::alignment> {
  template <int Bytes>
  using value_t = property_value<alignment_key, std::integral_constant<int, Bytes>>;
};
template <int Bytes>
inline constexpr alignment_key::value_t<Bytes> alignment{};

}  // namespace ext::oneapi::experimental

namespace detail {

/// Where the work-item's element `index` of `count` lies.
template <typename Properties, typename Group>
std::size_t place_in_block(Group g, std::size_t count, std::size_t index) {
  using ext::oneapi::experimental::data_placement_key;
  if constexpr (Properties::template has_property<data_placement_key>()) {
    if (Properties::template get_property<data_placement_key>() ==
        ext::oneapi::experimental::data_placement_striped)
      return g.get_local_linear_id() + g.get_local_linear_range() * index;
  }
  return g.get_local_linear_id() * count + index;
}

}  // namespace detail

namespace ext::oneapi::experimental {

// The barriers let a group load what it has just stored, and store over what it has just loaded.

template <typename Group, typename Iterator, typename T, std::size_t Count,
          typename Properties = empty_properties_t>
void group_load(Group g, Iterator in_iter, span<T, Count> out, Properties = {}) {
  group_barrier(g);
  for (std::size_t i = 0; i < out.size(); ++i)
    out[i] = in_iter[detail::place_in_block<Properties>(g, out.size(), i)];
  group_barrier(g);
}
template <typename Group, typename Iterator, typename T, int Count,
          typename Properties = empty_properties_t>
void group_load(Group g, Iterator in_iter, vec<T, Count>& out, Properties properties = {}) {
  experimental::group_load(g, in_iter, span<T, Count>(&out[0], Count), properties);
}
template <typename Group, typename Iterator, typename T, typename Properties = empty_properties_t>
void group_load(Group g, Iterator in_iter, T& out, Properties properties = {}) {
  experimental::group_load(g, in_iter, span<T, 1>(&out, 1), properties);
}

template <typename Group, typename T, std::size_t Count, typename Iterator,
          typename Properties = empty_properties_t>
void group_store(Group g, span<T, Count> in, Iterator out_iter, Properties = {}) {
  group_barrier(g);
  for (std::size_t i = 0; i < in.size(); ++i)
    out_iter[detail::place_in_block<Properties>(g, in.size(), i)] = in[i];
  group_barrier(g);
}
template <typename Group, typename T, int Count, typename Iterator,
          typename Properties = empty_properties_t>
void group_store(Group g, const vec<T, Count>& in, Iterator out_iter, Properties properties = {}) {
  experimental::group_store(g, span<const T, Count>(&in[0], Count), out_iter, properties);
}
template <typename Group, typename T, typename Iterator, typename Properties = empty_properties_t>
void group_store(Group g, const T& in, Iterator out_iter, Properties properties = {}) {
  experimental::group_store(g, span<const T, 1>(&in, 1), out_iter, properties);
}

}  // namespace ext::oneapi::experimental
}  // namespace sycl
