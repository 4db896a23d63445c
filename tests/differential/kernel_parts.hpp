// What the generated kernels are written with.
#pragma once

#include "limits.hpp"

#include <sycl/sycl.hpp>

#include <bit>
#include <cstdint>
#include <cstring>

namespace falx::differential {

/// All that a kernel captures. Each array is known by its end, where a guard page starts.
struct Data {
  const void* inputs[input_types];  ///< uint8_t, short, int, size_t, float and double.
  void* outputs[output_count];
  void* results;  ///< Of a size_t for each work-item.
  void* tallies;  ///< Of `tally_rows` rows for atomics, each with `tally_length` words.

  // Numbers that the compiler does not know, unless it specializes on them.
  int small[3];  ///< From 1 to max_small.
  int trips[2];  ///< From 2 to max_trips - 1.
  int shift;     ///< From 0 to max_shift.
  int length;    ///< input_length.
  unsigned near_wrap;
};

template <typename T, int Fields>
struct Record {
  T f[Fields];
};

template <typename T>
T* last(void* end, std::size_t count) {
  return static_cast<T*>(end) - count;
}

template <typename T>
const T* last(const void* end, std::size_t count) {
  return static_cast<const T*>(end) - count;
}

/// Where a work-item is. x is the last dimension.
struct Place {
  std::size_t x, y, z;  ///< With the offset.
  std::size_t column, row, plane;
  std::size_t width, height, total;
  std::size_t local_x = 0, local_y = 0, local = 0, group = 0, group_size = 1;

  template <typename T>
  T linear() const {
    return (((T(plane) * T(height)) + T(row)) * T(width)) + T(column);
  }
  template <typename T>
  T transposed() const {
    return (((T(plane) * T(width)) + T(column)) * T(height)) + T(row);
  }
};

template <int Axis, int Dims, template <int> typename Array>
std::size_t along(const Array<Dims>& array, std::size_t missing = 0) {
  if constexpr (Axis < Dims) return array[Dims - 1 - Axis];
  return missing;
}

template <int Dims>
Place place_of(sycl::id<Dims> id, sycl::id<Dims> offset, sycl::range<Dims> extent) {
  const sycl::id<Dims> own = id - offset;
  return {along<0>(id),  along<1>(id),        along<2>(id),        along<0>(own), along<1>(own),
          along<2>(own), along<0>(extent, 1), along<1>(extent, 1), extent.size()};
}

template <int Dims>
Place place_of(sycl::item<Dims> item) {
  return place_of(item.get_id(), item.get_offset(), item.get_range());
}

template <int Dims>
Place place_of(sycl::nd_item<Dims> item) {
  Place place = place_of(item.get_global_id(), item.get_offset(), item.get_global_range());
  place.local_x = along<0>(item.get_local_id());
  place.local_y = along<1>(item.get_local_id());
  place.local = item.get_local_linear_id();
  place.group = item.get_group_linear_id();
  place.group_size = item.get_local_range().size();
  return place;
}

/// The element, or zeros outside the array.
template <typename T, typename Index>
T checked(const T* array, Index index, Index length) {
  return index >= 0 && index < length ? array[index] : T{};
}

/// Keeps a number small and finite. The bits of a NaN would depend on the order of operands.
template <typename Real>
Real tame(Real value) {
  return value > -1000 && value < 1000 ? value : Real(1.5);
}

inline std::size_t mix(std::size_t hash, std::size_t value) { return (hash * 33) + value; }
/// True for about `sixteenths` of the keys.
inline bool toss(std::size_t key, unsigned sixteenths) {
  return static_cast<unsigned>(key) * 2654435761U >> 28 < sixteenths;
}

inline std::size_t bits(float value) { return std::bit_cast<std::uint32_t>(value); }
inline std::size_t bits(double value) { return std::bit_cast<std::size_t>(value); }
std::size_t bits(std::integral auto value) { return value; }

template <typename T>
auto global_atomic(T& value) {
  return sycl::atomic_ref<T, sycl::memory_order::relaxed, sycl::memory_scope::device,
                          sycl::access::address_space::global_space>{value};
}

template <typename T>
auto local_atomic(T& value) {
  return sycl::atomic_ref<T, sycl::memory_order::relaxed, sycl::memory_scope::work_group,
                          sycl::access::address_space::local_space>{value};
}

/// Uses what fetch_add returns, in a way that does not depend on the order of the calls: the
/// steps between the squares of a counter add up to the square of its last value.
template <typename T>
void add_square_step(T& square, T before, T amount) {
  global_atomic(square).fetch_add((2 * before * amount) + (amount * amount));
}

template <typename T>
void draw_ticket(T& counter, T& square, T amount) {
  add_square_step(square, global_atomic(counter).fetch_add(amount), amount);
}

}  // namespace falx::differential
