// What all kinds of accessor have in common: sizes, subscripts and iterators.
#pragma once

#include <sycl/detail/region_iterator.hpp>
#include <sycl/item.hpp>

#include <cstddef>
#include <iterator>
#include <limits>

namespace sycl::detail {

/// An accessor of no dimensions is laid out as an array of one element.
constexpr int array_dimensions(int dimensions) { return dimensions == 0 ? 1 : dimensions; }

/// What the first subscript of a 3-dimensional accessor gives.
template <typename T>
struct Plane {
  T* first;
  std::size_t row_length;

  T* operator[](std::size_t row) const { return first + row * row_length; }
};

/// `Accessor` has first(), the address of its first element, and layout(), the range of the array
/// that holds its elements.
template <typename Accessor, typename T, int Dimensions>
class AccessorElements {
protected:
  static constexpr int rank = array_dimensions(Dimensions);

private:
  template <typename Element>
  using Iterator = std::conditional_t<rank == 1, Element*, RegionIterator<Element, rank>>;

public:
  using value_type = T;
  using reference = T&;
  using const_reference = const T&;
  using iterator = Iterator<T>;
  using const_iterator = Iterator<const T>;
  using reverse_iterator = std::reverse_iterator<iterator>;
  using const_reverse_iterator = std::reverse_iterator<const_iterator>;
  using difference_type = std::ptrdiff_t;
  using size_type = std::size_t;

  size_type size() const noexcept { return extent_.size(); }
  size_type byte_size() const noexcept { return size() * sizeof(T); }
  size_type max_size() const noexcept {
    return std::numeric_limits<difference_type>::max() / sizeof(T);
  }
  bool empty() const noexcept { return size() == 0; }
  size_type get_count() const { return size(); }
  size_type get_size() const { return byte_size(); }
  range<rank> get_range() const { return extent_; }

  operator ConversionIf<Dimensions == 0, reference>() const { return *self().first(); }

  reference operator[](id<rank> index) const {
    return self().first()[linearize(index, self().layout())];
  }
  template <bool WithOffset>
  reference operator[](const item<rank, WithOffset>& index) const {
    return (*this)[index.get_id()];
  }
  decltype(auto) operator[](std::size_t index) const {
    if constexpr (rank == 1) {
      return self().first()[index];
    } else if constexpr (rank == 2) {
      return self().first() + index * self().layout()[1];
    } else {
      const range<rank>& layout = self().layout();
      return Plane<T>{self().first() + index * layout[1] * layout[2], layout[2]};
    }
  }

  iterator begin() const noexcept {
    if constexpr (rank == 1) {
      return self().first();
    } else {
      return {self().first(), extent_, self().layout()};
    }
  }
  iterator end() const noexcept { return begin() + static_cast<difference_type>(size()); }
  const_iterator cbegin() const noexcept { return begin(); }
  const_iterator cend() const noexcept { return end(); }
  reverse_iterator rbegin() const noexcept { return reverse_iterator(end()); }
  reverse_iterator rend() const noexcept { return reverse_iterator(begin()); }
  const_reverse_iterator crbegin() const noexcept { return const_reverse_iterator(cend()); }
  const_reverse_iterator crend() const noexcept { return const_reverse_iterator(cbegin()); }

protected:
  range<rank> extent_;

private:
  friend Accessor;
  AccessorElements() = default;
  explicit AccessorElements(const range<rank>& extent) : extent_(extent) {}

  const Accessor& self() const { return static_cast<const Accessor&>(*this); }
};

}  // namespace sycl::detail
