#pragma once

#include <sycl/id.hpp>

#include <cstddef>
#include <iterator>
#include <type_traits>

namespace sycl::detail {

/// Walks, in row-major order, a box of `extent` that starts at `first` in an array of `layout`.
template <typename T, int Dimensions>
class RegionIterator {
public:
  using iterator_category = std::random_access_iterator_tag;
  using value_type = std::remove_const_t<T>;
  using difference_type = std::ptrdiff_t;
  using pointer = T*;
  using reference = T&;

  RegionIterator() = default;
  RegionIterator(T* first, const range<Dimensions>& extent, const range<Dimensions>& layout)
      : first_(first), extent_(extent), layout_(layout) {}
  template <typename U, When<std::is_same_v<const U, T>> = 0>
  RegionIterator(const RegionIterator<U, Dimensions>& other)
      : first_(other.first_), extent_(other.extent_), layout_(other.layout_), at_(other.at_) {}

  reference operator*() const {
    if (extent_ == layout_) return first_[at_];
    return first_[linearize(delinearize(static_cast<std::size_t>(at_), extent_), layout_)];
  }
  pointer operator->() const { return &**this; }
  reference operator[](difference_type n) const { return *(*this + n); }

  RegionIterator& operator+=(difference_type n) {
    at_ += n;
    return *this;
  }
  RegionIterator& operator-=(difference_type n) { return *this += -n; }
  RegionIterator& operator++() { return *this += 1; }
  RegionIterator& operator--() { return *this -= 1; }
  RegionIterator operator++(int) { return ++*this - 1; }
  RegionIterator operator--(int) { return --*this + 1; }

  friend RegionIterator operator+(RegionIterator it, difference_type n) { return it += n; }
  friend RegionIterator operator+(difference_type n, RegionIterator it) { return it += n; }
  friend RegionIterator operator-(RegionIterator it, difference_type n) { return it -= n; }
  friend difference_type operator-(RegionIterator a, RegionIterator b) { return a.at_ - b.at_; }

  friend bool operator==(RegionIterator a, RegionIterator b) { return a.at_ == b.at_; }
  friend bool operator!=(RegionIterator a, RegionIterator b) { return a.at_ != b.at_; }
  friend bool operator<(RegionIterator a, RegionIterator b) { return a.at_ < b.at_; }
  friend bool operator>(RegionIterator a, RegionIterator b) { return a.at_ > b.at_; }
  friend bool operator<=(RegionIterator a, RegionIterator b) { return a.at_ <= b.at_; }
  friend bool operator>=(RegionIterator a, RegionIterator b) { return a.at_ >= b.at_; }

private:
  template <typename, int>
  friend class RegionIterator;

  T* first_ = nullptr;
  range<Dimensions> extent_;
  range<Dimensions> layout_;
  difference_type at_ = 0;
};

}  // namespace sycl::detail
