// The built-in functions of OpenCL C, for programs that Falx compiles itself. Only the wrappers
// of src/codegen/opencl_c/builtin_wrappers.cpp call them. A name that is not here is SYCL's.
#pragma once

#include <sycl/atomic_ref.hpp>
#include <sycl/common_functions.hpp>
#include <sycl/geometric_functions.hpp>
#include <sycl/group_algorithms.hpp>
#include <sycl/integer_functions.hpp>
#include <sycl/khr/work_item_queries.hpp>
#include <sycl/relational_functions.hpp>

extern "C" unsigned __falx_dimensions() noexcept;

namespace falx::opencl_c {

using namespace sycl;
using detail::ElementOf;
using std::size_t;

// Between the two languages' types

template <typename T, int N>
using Vector = T __attribute__((ext_vector_type(N)));
using ocl_event = void*;
using memory_order = int;
using memory_scope = int;

template <typename T>
T operand(T scalar) {
  return scalar;
}
template <typename T, int N>
vec<T, N> operand(Vector<T, N> vector) {
  return detail::generate<vec<T, N>>([&](size_t i) { return vector[i]; });
}
template <typename T, int N>
vec<T, N>* operand(Vector<T, N>* vectors) {
  return reinterpret_cast<vec<T, N>*>(vectors);
}
template <typename T, int N>
const vec<T, N>* operand(const Vector<T, N>* vectors) {
  return reinterpret_cast<const vec<T, N>*>(vectors);
}

template <typename T, size_t... Index>
auto to_vector(const T& value, std::index_sequence<Index...>) {
  return Vector<ElementOf<T>, sizeof...(Index)>{value[Index]...};
}

/// `Flag` is for the few functions that return a bool, where SYCL's bool stands for an int.
struct Flag {
  bool value;
};

template <typename Call>
auto result(Call call) {
  using T = decltype(call());
  if constexpr (detail::is_array<T>)
    return to_vector(call(), std::make_index_sequence<detail::Shape<T>::count>{});
  else if constexpr (std::is_same_v<T, bool>)
    return int{call()};
  else if constexpr (std::is_same_v<T, Flag>)
    return call().value;
  else
    return call();
}

// Work-items

inline unsigned get_work_dim() { return __falx_dimensions(); }
inline size_t get_global_id(unsigned axis) { return axis < 3 ? __falx_global_id(axis) : 0; }
inline size_t get_global_size(unsigned axis) { return axis < 3 ? __falx_global_size(axis) : 1; }
inline size_t get_global_offset(unsigned axis) { return axis < 3 ? __falx_global_offset(axis) : 0; }
inline size_t get_local_id(unsigned axis) { return axis < 3 ? __falx_local_id(axis) : 0; }
inline size_t get_local_size(unsigned axis) { return axis < 3 ? __falx_local_size(axis) : 1; }
inline size_t get_enqueued_local_size(unsigned axis) { return get_local_size(axis); }
inline size_t get_group_id(unsigned axis) { return axis < 3 ? __falx_group_id(axis) : 0; }
inline size_t get_num_groups(unsigned axis) { return axis < 3 ? __falx_group_count(axis) : 1; }

inline size_t get_global_linear_id() {
  const auto index = [](unsigned axis) { return get_global_id(axis) - get_global_offset(axis); };
  return (index(2) * get_global_size(1) + index(1)) * get_global_size(0) + index(0);
}
inline size_t get_local_linear_id() { return khr::this_group<3>().get_local_linear_id(); }

inline unsigned get_sub_group_size() { return __falx_sub_group_size(); }
inline unsigned get_max_sub_group_size() { return __falx_sub_group_max_size(); }
inline unsigned get_num_sub_groups() { return __falx_sub_group_count(); }
inline unsigned get_enqueued_num_sub_groups() { return __falx_sub_group_count(); }
inline unsigned get_sub_group_id() { return __falx_sub_group_id(); }
inline unsigned get_sub_group_local_id() { return __falx_sub_group_local_id(); }

// Barriers and atomics. Orders and scopes come with the numbers that Clang gives them.

inline sycl::memory_order order_of(memory_order order) {
  return order == __ATOMIC_RELAXED ? sycl::memory_order::relaxed
                                   : static_cast<sycl::memory_order>(order - 1);
}
inline sycl::memory_scope scope_of(memory_scope scope) {
  return scope == __OPENCL_MEMORY_SCOPE_DEVICE            ? sycl::memory_scope::device
         : scope == __OPENCL_MEMORY_SCOPE_ALL_SVM_DEVICES ? sycl::memory_scope::system
                                                          : sycl::memory_scope::work_group;
}
inline constexpr memory_scope group_scope = __OPENCL_MEMORY_SCOPE_WORK_GROUP;
inline constexpr memory_scope device_scope = __OPENCL_MEMORY_SCOPE_DEVICE;

inline void work_group_barrier(unsigned, memory_scope scope = group_scope) {
  group_barrier(khr::this_group<3>(), scope_of(scope));
}
inline void sub_group_barrier(unsigned, memory_scope scope = group_scope) {
  group_barrier(khr::this_sub_group(), scope_of(scope));
}
inline void barrier(unsigned flags) { work_group_barrier(flags); }
inline void atomic_work_item_fence(unsigned, memory_order order, memory_scope scope) {
  atomic_fence(order_of(order), scope_of(scope));
}
inline void mem_fence(unsigned flags) {
  atomic_work_item_fence(flags, __ATOMIC_ACQ_REL, group_scope);
}
inline void read_mem_fence(unsigned flags) { mem_fence(flags); }
inline void write_mem_fence(unsigned flags) { mem_fence(flags); }

template <typename T>
using Atomic = atomic_ref<T, sycl::memory_order::relaxed, sycl::memory_scope::device>;

inline constexpr auto fetch_add = [](auto atomic, auto... rest) {
  return atomic.fetch_add(rest...);
};
inline constexpr auto fetch_sub = [](auto atomic, auto... rest) {
  return atomic.fetch_sub(rest...);
};
inline constexpr auto fetch_min = [](auto atomic, auto... rest) {
  return atomic.fetch_min(rest...);
};
inline constexpr auto fetch_max = [](auto atomic, auto... rest) {
  return atomic.fetch_max(rest...);
};
inline constexpr auto fetch_and = [](auto atomic, auto... rest) {
  return atomic.fetch_and(rest...);
};
inline constexpr auto fetch_or = [](auto atomic, auto... rest) { return atomic.fetch_or(rest...); };
inline constexpr auto fetch_xor = [](auto atomic, auto... rest) {
  return atomic.fetch_xor(rest...);
};
inline constexpr auto fetch_xchg = [](auto atomic, auto... rest) {
  return atomic.exchange(rest...);
};
inline constexpr auto fetch_inc = [](auto atomic) { return atomic++; };
inline constexpr auto fetch_dec = [](auto atomic) { return atomic--; };

template <auto& Operation, typename T, typename... Operand>
T relaxed(T* address, Operand... value) {
  return Operation(Atomic<T>(*address), value...);
}
template <auto& Operation, typename T, typename Operand>
T ordered(T* address, Operand value, memory_order order = __ATOMIC_SEQ_CST,
          memory_scope scope = device_scope) {
  return Operation(Atomic<T>(*address), static_cast<T>(value), order_of(order), scope_of(scope));
}
template <typename T, typename... Rest>
T atomic_exchange(T* address, T value, Rest... rest) {
  return ordered<fetch_xchg>(address, value, rest...);
}
template <typename T>
T atomic_cmpxchg(T* address, T expected, T desired) {
  Atomic<T>(*address).compare_exchange_strong(expected, desired);
  return expected;
}
template <typename T>
Flag atomic_compare_exchange(T* address, T* expected, T desired,
                             memory_order success = __ATOMIC_SEQ_CST,
                             memory_order failure = __ATOMIC_SEQ_CST,
                             memory_scope scope = device_scope) {
  return {Atomic<T>(*address).compare_exchange_strong(*expected, desired, order_of(success),
                                                      order_of(failure), scope_of(scope))};
}
template <typename T>
T atomic_load(T* address, memory_order order = __ATOMIC_SEQ_CST,
              memory_scope scope = device_scope) {
  return Atomic<T>(*address).load(order_of(order), scope_of(scope));
}
template <typename T>
void atomic_store(T* address, T value, memory_order order = __ATOMIC_SEQ_CST,
                  memory_scope scope = device_scope) {
  Atomic<T>(*address).store(value, order_of(order), scope_of(scope));
}
template <typename T>
void atomic_init(T* address, T value) {
  *address = value;
}
template <typename... Rest>
Flag atomic_flag_test_and_set(int* flag, Rest... rest) {
  return {opencl_c::atomic_exchange(flag, 1, rest...) != 0};
}
template <typename... Rest>
void atomic_flag_clear(int* flag, Rest... rest) {
  opencl_c::atomic_store(flag, 0, rest...);
}

// Groups

inline constexpr auto this_work_group = [] { return khr::this_group<3>(); };
inline constexpr auto this_sub_group = [] { return khr::this_sub_group(); };
using combine_add = plus<>;
using combine_min = minimum<>;
using combine_max = maximum<>;

template <auto& Group, typename Combine, typename T>
T reduce(T x) {
  return reduce_over_group(Group(), x, Combine{});
}
template <auto& Group, typename Combine, typename T>
T scan_inclusive(T x) {
  return inclusive_scan_over_group(Group(), x, Combine{});
}
template <auto& Group, typename Combine, typename T>
T scan_exclusive(T x) {
  return exclusive_scan_over_group(Group(), x, Combine{});
}
template <auto& Group>
bool group_all(int predicate) {
  return all_of_group(Group(), predicate != 0);
}
template <auto& Group>
bool group_any(int predicate) {
  return any_of_group(Group(), predicate != 0);
}
template <auto& Group, typename T>
T group_broadcast(T value, size_t x, size_t y = 0, size_t z = 0) {
  return sycl::group_broadcast(Group(), value, (z * get_local_size(1) + y) * get_local_size(0) + x);
}
template <typename T>
T sub_group_shuffle(T value, unsigned lane) {
  return select_from_group(this_sub_group(), value, lane);
}
template <typename T>
T sub_group_shuffle_xor(T value, unsigned mask) {
  return permute_group_by_xor(this_sub_group(), value, mask);
}

template <typename T>
ocl_event copy_in_group(T* to, size_t to_stride, const T* from, size_t from_stride, size_t count) {
  const size_t step = this_work_group().get_local_linear_range();
  for (size_t i = get_local_linear_id(); i < count; i += step)
    to[i * to_stride] = from[i * from_stride];
  return nullptr;
}
template <typename T>
ocl_event async_work_group_copy(T* to, const T* from, size_t count, ocl_event) {
  return copy_in_group(to, 1, from, 1, count);
}
template <typename T>
ocl_event async_work_group_strided_copy(T* to, const T* from, size_t count, size_t stride,
                                        ocl_event) {
  const bool gathers = __falx_is_in_space(to, MemorySpace::local_memory);
  return copy_in_group(to, gathers ? 1 : stride, from, gathers ? stride : 1, count);
}
inline void wait_group_events(int, ocl_event*) { barrier(0); }
inline void prefetch(const void*, size_t) {}

// Conversions

using char_type = std::int8_t;
using uchar_type = std::uint8_t;
using short_type = std::int16_t;
using ushort_type = std::uint16_t;
using int_type = std::int32_t;
using uint_type = std::uint32_t;
using long_type = std::int64_t;
using ulong_type = std::uint64_t;
using float_type = float;
using double_type = double;

inline constexpr bool range = false, range_sat = true;
inline constexpr auto rounding = rounding_mode::automatic, rounding_rte = rounding_mode::rte,
                      rounding_rtz = rounding_mode::rtz, rounding_rtp = rounding_mode::rtp,
                      rounding_rtn = rounding_mode::rtn;

template <typename To, bool Saturates, rounding_mode Mode, typename From>
To convert_element(From x) {
  using Limits = std::numeric_limits<To>;
  constexpr bool truncates = std::is_integral_v<To> && Mode == rounding_mode::automatic;
  constexpr rounding_mode mode = truncates ? rounding_mode::rtz : Mode;
  if constexpr (Saturates && std::is_integral_v<From>) {
    if (std::cmp_less(+x, +Limits::min())) return Limits::min();
    if (std::cmp_greater(+x, +Limits::max())) return Limits::max();
  } else if constexpr (Saturates) {
    if (__builtin_isnan(x)) return 0;
    if (x <= static_cast<From>(Limits::min())) return Limits::min();
    if (x >= static_cast<From>(Limits::max())) return Limits::max();
  }
  return detail::convert<To, mode>(x);
}
template <typename To, bool Saturates, rounding_mode Mode, typename From>
auto convert(From value) {
  return detail::map<detail::WithElement<From, To>, ElementOf<From>>(
      [](auto x) { return convert_element<To, Saturates, Mode>(x); }, value);
}

/// Unlike SYCL's, it is unsigned, and so has a value for the lowest number.
template <typename T>
auto abs(T value) {
  using Unsigned = std::make_unsigned_t<ElementOf<T>>;
  return detail::map<detail::WithElement<T, Unsigned>, ElementOf<T>>(
      [](auto x) { return x < 0 ? 0 - static_cast<Unsigned>(x) : static_cast<Unsigned>(x); },
      value);
}

// Vectors in memory

template <int N, typename T>
vec<T, N> vload(size_t index, const T* from) {
  return detail::generate<vec<T, N>>([&](size_t i) { return from[index * N + i]; });
}
template <typename T, int N>
void vstore(const vec<T, N>& value, size_t index, T* to) {
  for (int i = 0; i < N; ++i) to[index * N + i] = value[i];
}

/// The elements that a vector of three takes.
inline constexpr size_t half_layout = 3, halfa_layout = 4;

template <size_t OfThree, size_t N>
auto vload_half(size_t index, const half* from) {
  if constexpr (N == 0) {
    return float{from[index]};
  } else {
    const half* first = from + index * (N == 3 ? OfThree : N);
    return detail::generate<vec<float, N>>([&](size_t i) { return first[i]; });
  }
}
template <size_t OfThree, rounding_mode Mode, typename T>
void vstore_half(const T& value, size_t index, half* to) {
  constexpr size_t count = detail::Shape<T>::count;
  half* first = to + index * (count == 3 ? OfThree : count);
  for (size_t i = 0; i < count; ++i)
    first[i] = detail::convert<half, Mode>(detail::element_at(value, i));
}

template <typename T, int M, typename Index, int N>
vec<T, N> shuffle2(const vec<T, M>& x, const vec<T, M>& y, const vec<Index, N>& mask) {
  return detail::generate<vec<T, N>>(
      [&](size_t i) { return (mask[i] & M) == 0 ? x[mask[i] % M] : y[mask[i] % M]; });
}
template <typename T, typename Mask>
auto shuffle(const T& x, const Mask& mask) {
  return shuffle2(x, x, mask);
}

}  // namespace falx::opencl_c
