// Moving values between the work-items of a group.
#pragma once

#include <sycl/detail/collectives.hpp>

namespace sycl {

template <typename T>
struct is_group : std::false_type {};
template <int Dimensions>
struct is_group<group<Dimensions>> : std::true_type {};
template <>
struct is_group<sub_group> : std::true_type {};

template <typename T>
inline constexpr bool is_group_v = is_group<T>::value;

namespace detail {

template <typename Group>
using WhenGroup = When<is_group_v<Group>>;
template <typename Group>
inline constexpr bool is_sub_group = std::is_same_v<Group, sub_group>;
template <typename Group>
using WhenSubGroup = When<is_sub_group<Group>>;
/// Whether the calling work-item is its only member.
template <typename Group>
inline constexpr bool is_lone = false;

}  // namespace detail

template <typename Group, typename T, detail::WhenGroup<Group> = 0>
T group_broadcast([[maybe_unused]] Group g, T x,
                  typename Group::linear_id_type local_linear_id = 0) {
  if constexpr (detail::is_lone<Group>) {
    return x;
  } else if constexpr (detail::is_sub_group<Group>) {
    return detail::shuffle(x, local_linear_id);
  } else {
    const bool is_source = g.get_local_linear_id() == local_linear_id;
    return detail::exchange(x, is_source, 0, [](auto slot) { return slot(0); });
  }
}

template <typename Group, typename T, detail::WhenGroup<Group> = 0>
T group_broadcast(Group g, T x, typename Group::id_type local_id) {
  const auto position =
      static_cast<typename Group::linear_id_type>(detail::linearize(local_id, g.get_local_range()));
  return sycl::group_broadcast(g, x, position);
}

template <typename Group, typename T, detail::WhenSubGroup<Group> = 0>
T shift_group_left(Group g, T x, typename Group::linear_id_type delta = 1) {
  return detail::shuffle(x, g.get_local_linear_id() + delta);
}

template <typename Group, typename T, detail::WhenSubGroup<Group> = 0>
T shift_group_right(Group g, T x, typename Group::linear_id_type delta = 1) {
  return detail::shuffle(x, g.get_local_linear_id() - delta);
}

template <typename Group, typename T, detail::WhenSubGroup<Group> = 0>
T permute_group_by_xor(Group g, T x, typename Group::linear_id_type mask) {
  return detail::shuffle(x, g.get_local_linear_id() ^ mask);
}

template <typename Group, typename T, detail::WhenSubGroup<Group> = 0>
T select_from_group(Group, T x, typename Group::id_type remote_local_id) {
  return detail::shuffle(x, static_cast<std::uint32_t>(remote_local_id[0]));
}

}  // namespace sycl
