#pragma once

#include <sycl/detail/vec_interface.hpp>

namespace sycl::detail {
namespace arrays {

/// A view of some elements of a vec; `T` is const in a view that cannot be written. Operators on
/// it give a vec at once, so there are no expression templates to parse.
template <typename T, int... Indices>
class Swizzle
    : public VecInterface<Swizzle<T, Indices...>, std::remove_const_t<T>, sizeof...(Indices)> {
  static constexpr int count = sizeof...(Indices);
  using Value = vec<std::remove_const_t<T>, count>;

public:
  constexpr explicit Swizzle(T* elements) : elements_(elements) {}
  Swizzle(const Swizzle&) = default;

  // Assignment writes through the view. It reads the whole source first: the two may overlap.
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment)
  constexpr const Swizzle& operator=(const Swizzle& source) const { return assign(source); }
  constexpr const Swizzle& operator=(const Value& source) const { return assign(source); }
  template <typename Source>
  constexpr const Swizzle& operator=(const Source& source) const {
    Value value{};
    value = source;
    return assign(value);
  }

  constexpr T& operator[](int index) const { return elements_[position(index)]; }

  template <int... Picks>
  constexpr auto swizzle() const {
    return Swizzle<T, position(Swizzle::template checked<Picks>())...>(elements_);
  }

private:
  static constexpr int position(int index) {
    constexpr int positions[] = {Indices...};
    return positions[index];
  }

  /// Goes backwards, so that the stand-in for the fourth of three elements is overwritten.
  constexpr const Swizzle& assign(const Value value) const {
    for (int i = count - 1; i >= 0; --i) (*this)[i] = value[i];
    return *this;
  }

  T* elements_;
};

}  // namespace arrays

template <typename T, int... Indices>
struct Shape<arrays::Swizzle<T, Indices...>>
    : Shape<vec<std::remove_const_t<T>, sizeof...(Indices)>> {};

}  // namespace sycl::detail
