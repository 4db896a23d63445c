// The work-items of a hierarchical kernel.
#pragma once

#include <falx/builtins.hpp>
#include <sycl/item.hpp>

namespace sycl {

template <int Dimensions>
class h_item {
  using Id = id<Dimensions>;
  using Range = range<Dimensions>;
  using Item = item<Dimensions, false>;

public:
  static constexpr int dimensions = Dimensions;

  h_item() = delete;
  h_item(detail::Internal tag, const Id& physical, const Id& logical,
         const Range& logical_range) noexcept
      : physical_(tag, physical, detail::from_axes<Range, __falx_local_size>(), {}),
        logical_(tag, logical, logical_range, {}),
        global_(tag,
                detail::from_axes<Id, __falx_group_id>() * Id(physical_.get_range()) + physical,
                detail::from_axes<Range, __falx_global_size>(), {}) {}

  Item get_global() const noexcept { return global_; }
  Item get_local() const noexcept { return logical_; }
  Item get_logical_local() const noexcept { return logical_; }
  Item get_physical_local() const noexcept { return physical_; }

  Id get_global_id() const noexcept { return global_.get_id(); }
  Id get_local_id() const noexcept { return logical_.get_id(); }
  Id get_logical_local_id() const noexcept { return logical_.get_id(); }
  Id get_physical_local_id() const noexcept { return physical_.get_id(); }

  Range get_global_range() const noexcept { return global_.get_range(); }
  Range get_local_range() const noexcept { return logical_.get_range(); }
  Range get_logical_local_range() const noexcept { return logical_.get_range(); }
  Range get_physical_local_range() const noexcept { return physical_.get_range(); }

  std::size_t get_global_id(int dimension) const noexcept { return global_[dimension]; }
  std::size_t get_local_id(int dimension) const noexcept { return logical_[dimension]; }
  std::size_t get_logical_local_id(int dimension) const noexcept { return logical_[dimension]; }
  std::size_t get_physical_local_id(int dimension) const noexcept { return physical_[dimension]; }

  std::size_t get_global_range(int dimension) const noexcept {
    return global_.get_range(dimension);
  }
  std::size_t get_local_range(int dimension) const noexcept {
    return logical_.get_range(dimension);
  }
  std::size_t get_logical_local_range(int dimension) const noexcept {
    return logical_.get_range(dimension);
  }
  std::size_t get_physical_local_range(int dimension) const noexcept {
    return physical_.get_range(dimension);
  }

  friend bool operator==(const h_item& a, const h_item& b) noexcept {
    return a.physical_ == b.physical_ && a.logical_ == b.logical_ && a.global_ == b.global_;
  }
  friend bool operator!=(const h_item& a, const h_item& b) noexcept { return !(a == b); }

private:
  Item physical_;
  Item logical_;
  Item global_;
};

namespace detail {

/// Nested loops from `index` up to `end`, one for each dimension.
template <int Dimension = 0, int Dimensions, typename Visit>
void for_each_index(id<Dimensions> index, const range<Dimensions>& end,
                    const range<Dimensions>& step, const Visit& visit) {
  if constexpr (Dimension == Dimensions) {
    visit(index);
  } else {
    for (; index[Dimension] < end[Dimension]; index[Dimension] += step[Dimension])
      detail::for_each_index<Dimension + 1>(index, end, step, visit);
  }
}

/// From a work-group's scope, calls `visit` with the local id of each of its work-items.
template <int Dimensions, bool HasLogicalRange, typename Visit>
void for_each_work_item(const Visit& visit) {
  if (__falx_is_outlined()) {
    __falx_begin_work_items(&visit, HasLogicalRange);
    visit(from_axes<id<Dimensions>, __falx_local_id>());
    __falx_end_work_items();
  } else {
    const auto size = from_axes<range<Dimensions>, __falx_local_size>();
    for (std::size_t i = 0; i < size.size(); ++i) visit(delinearize(i, size));
  }
}

}  // namespace detail
}  // namespace sycl
