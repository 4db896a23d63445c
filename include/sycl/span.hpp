// std::span of C++20, for C++17 too.
#pragma once

#include <sycl/detail/traits.hpp>

#include <array>
#include <iterator>

namespace sycl {

inline constexpr std::size_t dynamic_extent = static_cast<std::size_t>(-1);

template <typename T, std::size_t Extent = dynamic_extent>
class span;

namespace detail {

/// The size of a container, if its type tells it.
template <typename Container>
inline constexpr std::size_t extent_of = dynamic_extent;
template <typename T, std::size_t N>
inline constexpr std::size_t extent_of<T[N]> = N;
template <typename T, std::size_t N>
inline constexpr std::size_t extent_of<std::array<T, N>> = N;
template <typename T, std::size_t N>
inline constexpr std::size_t extent_of<span<T, N>> = N;

template <typename Iterator>
using PointeeOf = std::remove_reference_t<decltype(*std::declval<Iterator&>())>;

}  // namespace detail

template <typename T, std::size_t Extent>
class span {
  template <typename Container>
  using ElementIn = std::remove_pointer_t<decltype(std::data(std::declval<Container&>()))>;
  template <typename U>
  using WhenViewable = detail::When<std::is_convertible_v<U (*)[], T (*)[]>>;
  template <typename Container,
            std::size_t Size =
                detail::extent_of<std::remove_cv_t<std::remove_reference_t<Container>>>>
  using WhenSizeSuits =
      detail::When<Extent == dynamic_extent || Size == dynamic_extent || Size == Extent>;
  template <typename Iterator>
  using WhenIteratorClass =
      detail::When<std::is_pointer_v<decltype((std::declval<Iterator&>() + 1).operator->())>>;

public:
  using element_type = T;
  using value_type = std::remove_cv_t<T>;
  using size_type = std::size_t;
  using difference_type = std::ptrdiff_t;
  using pointer = T*;
  using const_pointer = const T*;
  using reference = T&;
  using const_reference = const T&;
  using iterator = T*;
  using reverse_iterator = std::reverse_iterator<iterator>;
  static constexpr size_type extent = Extent;

  template <size_type N = Extent, detail::When<N == 0 || N == dynamic_extent> = 0>
  constexpr span() noexcept {}
  constexpr span(pointer first, size_type count) : data_(first), size_(count) {}
  template <typename End, WhenViewable<End> = 0>
  constexpr span(pointer first, End* last) : span(first, static_cast<size_type>(last - first)) {}
  /// The iterators must be contiguous, which C++17 cannot check.
  template <typename Iterator, typename EndOrSize, WhenIteratorClass<Iterator> = 0,
            WhenViewable<detail::PointeeOf<Iterator>> = 0>
  constexpr span(Iterator first, EndOrSize end) : data_(first.operator->()) {
    if constexpr (std::is_convertible_v<EndOrSize, size_type>)
      size_ = end;
    else
      size_ = end - first;
  }
  /// From an array, a container or another span.
  template <typename Container, WhenViewable<ElementIn<Container>> = 0,
            WhenSizeSuits<Container> = 0,
            detail::When<!std::is_same_v<std::decay_t<Container>, span>> = 0>
  constexpr span(Container&& elements) : span(std::data(elements), std::size(elements)) {}

  constexpr pointer data() const noexcept { return data_; }
  constexpr size_type size() const noexcept { return Extent == dynamic_extent ? size_ : Extent; }
  constexpr size_type size_bytes() const noexcept { return size() * sizeof(T); }
  constexpr bool empty() const noexcept { return size() == 0; }

  constexpr reference operator[](size_type index) const { return data_[index]; }
  constexpr reference front() const { return data_[0]; }
  constexpr reference back() const { return data_[size() - 1]; }

  constexpr iterator begin() const noexcept { return data_; }
  constexpr iterator end() const noexcept { return data_ + size(); }
  constexpr reverse_iterator rbegin() const noexcept { return reverse_iterator(end()); }
  constexpr reverse_iterator rend() const noexcept { return reverse_iterator(begin()); }

  constexpr span<T> first(size_type count) const { return {data_, count}; }
  constexpr span<T> last(size_type count) const { return {end() - count, count}; }
  constexpr span<T> subspan(size_type offset, size_type count = dynamic_extent) const {
    return {data_ + offset, count == dynamic_extent ? size() - offset : count};
  }

  template <size_type Count>
  constexpr span<T, Count> first() const {
    return first(Count);
  }
  template <size_type Count>
  constexpr span<T, Count> last() const {
    return last(Count);
  }
  template <size_type Offset, size_type Count = dynamic_extent>
  constexpr auto subspan() const {
    constexpr size_type rest = Extent == dynamic_extent ? dynamic_extent : Extent - Offset;
    return span<T, Count == dynamic_extent ? rest : Count>(subspan(Offset, Count));
  }

private:
  pointer data_ = nullptr;
  size_type size_ = 0;
};

template <typename Iterator, typename EndOrSize>
span(Iterator, EndOrSize) -> span<detail::PointeeOf<Iterator>>;
template <typename T, std::size_t N>
span(T (&)[N]) -> span<T, N>;
template <typename T, std::size_t N>
span(std::array<T, N>&) -> span<T, N>;
template <typename T, std::size_t N>
span(const std::array<T, N>&) -> span<const T, N>;
template <typename Container>
span(Container&) -> span<std::remove_pointer_t<decltype(std::data(std::declval<Container&>()))>>;

template <typename T, std::size_t N>
span<const std::byte, N == dynamic_extent ? N : N * sizeof(T)> as_bytes(
    span<T, N> elements) noexcept {
  return {reinterpret_cast<const std::byte*>(elements.data()), elements.size_bytes()};
}

template <typename T, std::size_t N, detail::When<!std::is_const_v<T>> = 0>
span<std::byte, N == dynamic_extent ? N : N * sizeof(T)> as_writable_bytes(
    span<T, N> elements) noexcept {
  return {reinterpret_cast<std::byte*>(elements.data()), elements.size_bytes()};
}

}  // namespace sycl
