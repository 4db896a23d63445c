#pragma once

#include <sycl/detail/traits.hpp>
#include <sycl/id.hpp>

namespace sycl {

template <int Dimensions = 1, bool WithOffset = true>
class item {
public:
  static constexpr int dimensions = Dimensions;

  item() = delete;
  constexpr item(detail::Internal, const id<Dimensions>& index, const range<Dimensions>& extent,
                 const id<Dimensions>& offset) noexcept
      : index_(index), extent_(extent), offset_(offset) {}

  constexpr id<Dimensions> get_id() const noexcept { return index_; }
  constexpr std::size_t get_id(int dimension) const noexcept { return index_[dimension]; }
  constexpr std::size_t operator[](int dimension) const noexcept { return index_[dimension]; }
  constexpr range<Dimensions> get_range() const noexcept { return extent_; }
  constexpr std::size_t get_range(int dimension) const noexcept { return extent_[dimension]; }
  constexpr std::size_t get_linear_id() const noexcept {
    return detail::linearize(index_ - offset_, extent_);
  }

  template <bool Has = WithOffset, detail::When<Has> = 0>
  constexpr id<Dimensions> get_offset() const noexcept {
    return offset_;
  }
  template <bool Has, detail::When<Has && !WithOffset> = 0>
  constexpr operator item<Dimensions, Has>() const noexcept {
    return {detail::Internal{}, index_, extent_, offset_};
  }
  constexpr operator detail::ConversionIf<Dimensions == 1, std::size_t>() const noexcept {
    return index_[0];
  }

  friend constexpr bool operator==(const item& a, const item& b) noexcept {
    return a.index_ == b.index_ && a.extent_ == b.extent_ && a.offset_ == b.offset_;
  }
  friend constexpr bool operator!=(const item& a, const item& b) noexcept { return !(a == b); }

private:
  id<Dimensions> index_;
  range<Dimensions> extent_;
  id<Dimensions> offset_;
};

}  // namespace sycl
