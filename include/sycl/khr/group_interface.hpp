// sycl_khr_group_interface: one set of queries for work-groups, sub-groups and work-items.
#pragma once

#include <sycl/group.hpp>
#include <sycl/khr/split_headers/version.hpp>
#include <sycl/sub_group.hpp>

#if __cplusplus >= 202302L && __has_include(<mdspan>)
#include <mdspan>
#endif

namespace sycl {
namespace detail {

/// What khr::work_group and khr::sub_group have in common. `Core` is the class of SYCL 2020.
template <typename Core>
class GroupInterface {
public:
  using id_type = typename Core::id_type;
  using linear_id_type = typename Core::linear_id_type;
  using range_type = typename Core::range_type;
  using size_type = linear_id_type;
  static constexpr int dimensions = Core::dimensions;
  static constexpr memory_scope fence_scope = Core::fence_scope;

  GroupInterface(const Core& g) noexcept : core_(g) {}
  operator Core() const noexcept { return core_; }

  id_type id() const noexcept { return core_.get_group_id(); }
  linear_id_type linear_id() const noexcept { return core_.get_group_linear_id(); }
  range_type range() const noexcept { return core_.get_group_range(); }
  size_type size() const noexcept { return core_.get_local_linear_range(); }

#ifdef __cpp_lib_mdspan
  using extents_type = std::dextents<size_type, dimensions>;

  extents_type extents() const noexcept {
    std::array<size_type, dimensions> sizes{};
    for (std::size_t r = 0; r < rank(); ++r) sizes[r] = extent(r);
    return extents_type(sizes);
  }
  size_type extent(std::size_t r) const noexcept { return core_.get_local_range()[r]; }
  static constexpr std::size_t rank() noexcept { return dimensions; }
  static constexpr std::size_t rank_dynamic() noexcept { return dimensions; }
  static constexpr std::size_t static_extent(std::size_t) noexcept { return std::dynamic_extent; }
#endif

  friend bool operator==(const GroupInterface& a, const GroupInterface& b) noexcept {
    return a.core_ == b.core_;
  }
  friend bool operator!=(const GroupInterface& a, const GroupInterface& b) noexcept {
    return !(a == b);
  }

private:
  Core core_;
};

template <typename Core>
Core core_of(const GroupInterface<Core>& g) noexcept {
  return g;
}

template <typename Group>
using CoreOf = decltype(detail::core_of(std::declval<Group>()));

}  // namespace detail

namespace khr {

template <int Dimensions = 1>
class work_group : public detail::GroupInterface<group<Dimensions>> {
public:
  work_group(const group<Dimensions>& g) noexcept : work_group::GroupInterface(g) {}
};

class sub_group : public detail::GroupInterface<sycl::sub_group> {
public:
  sub_group(const sycl::sub_group& sg) noexcept : GroupInterface(sg) {}

  size_type max_size() const noexcept { return __falx_sub_group_max_size(); }
};

template <typename ParentGroup>
class member_item {
public:
  using id_type = typename ParentGroup::id_type;
  using linear_id_type = typename ParentGroup::linear_id_type;
  using range_type = typename ParentGroup::range_type;
  using size_type = typename ParentGroup::size_type;
  static constexpr int dimensions = ParentGroup::dimensions;
  static constexpr memory_scope fence_scope = memory_scope::work_item;

  member_item(detail::Internal, const detail::CoreOf<ParentGroup>& parent) noexcept
      : parent_(parent), id_(parent.get_local_id()) {}

  id_type id() const noexcept { return id_; }
  linear_id_type linear_id() const noexcept { return detail::linearize(id_, range()); }
  range_type range() const noexcept { return parent_.get_local_range(); }
  constexpr size_type size() const noexcept { return 1; }

#ifdef __cpp_lib_mdspan
  using extents_type =
      std::conditional_t<dimensions == 1, std::extents<size_type, 1>,
                         std::conditional_t<dimensions == 2, std::extents<size_type, 1, 1>,
                                            std::extents<size_type, 1, 1, 1>>>;

  constexpr extents_type extents() const noexcept { return {}; }
  constexpr size_type extent(std::size_t) const noexcept { return 1; }
  static constexpr std::size_t rank() noexcept { return dimensions; }
  static constexpr std::size_t rank_dynamic() noexcept { return 0; }
  static constexpr std::size_t static_extent(std::size_t) noexcept { return 1; }
#endif

  friend bool operator==(const member_item& a, const member_item& b) noexcept {
    return a.parent_ == b.parent_ && a.id_ == b.id_;
  }
  friend bool operator!=(const member_item& a, const member_item& b) noexcept { return !(a == b); }

private:
  detail::CoreOf<ParentGroup> parent_;
  id_type id_;
};

template <typename Group, typename = detail::CoreOf<Group>>
member_item<Group> get_member_item(const Group& g) noexcept {
  return {detail::Internal{}, detail::core_of(g)};
}

template <typename Group, typename = detail::CoreOf<Group>>
bool leader_of(const Group& g) noexcept {
  return detail::core_of(g).leader();
}

template <typename ParentGroup>
bool leader_of(const member_item<ParentGroup>&) noexcept {
  return true;
}

}  // namespace khr
}  // namespace sycl
