// The subscripts of an accessor with the deprecated access_mode::atomic.
#pragma once

#include <sycl/atomic.hpp>
#include <sycl/item.hpp>

namespace sycl::detail {

/// What a subscript gives while `Left` more must follow. `Plain` is that of a plain accessor.
template <typename T, access::address_space Space, int Left, typename Plain>
auto atomic_subscript(Plain&& plain);

template <typename T, access::address_space Space, int Left, typename Plain>
struct AtomicSlice {
  Plain plain;

  auto operator[](std::size_t index) const {
    return atomic_subscript<T, Space, Left - 1>(plain[index]);
  }
};

template <typename T, access::address_space Space, int Left, typename Plain>
auto atomic_subscript(Plain&& plain) {
  if constexpr (Left == 0) {
    return atomic<T, Space>(multi_ptr<T, Space>(&plain));
  } else {
    return AtomicSlice<T, Space, Left, std::decay_t<Plain>>{plain};
  }
}

template <typename Accessor, int Dimensions, access::address_space Space>
class AtomicElements : public Accessor {
  using T = typename Accessor::value_type;

protected:
  using Accessor::rank;

public:
  using Accessor::Accessor;

  operator ConversionIf<Dimensions == 0, atomic<T, Space>>() const { return (*this)[0]; }

  atomic<T, Space> operator[](id<rank> index) const {
    return atomic_subscript<T, Space, 0>(Accessor::operator[](index));
  }
  template <bool WithOffset>
  atomic<T, Space> operator[](const item<rank, WithOffset>& index) const {
    return (*this)[index.get_id()];
  }
  auto operator[](std::size_t index) const {
    return atomic_subscript<T, Space, rank - 1>(Accessor::operator[](index));
  }
};

template <typename Accessor, int Dimensions, access_mode Mode, target Target>
using AtomicIf =
    std::conditional_t<Mode == access_mode::atomic,
                       AtomicElements<Accessor, Dimensions, space_of(Target)>, Accessor>;

}  // namespace sycl::detail
