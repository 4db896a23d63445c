#pragma once

#include <falx/builtins.hpp>
#include <sycl/access.hpp>
#include <sycl/bit_cast.hpp>
#include <sycl/memory_model.hpp>

namespace sycl {

template <memory_order ReadModifyWriteOrder>
struct memory_order_traits {
  static_assert(ReadModifyWriteOrder != memory_order::acquire &&
                    ReadModifyWriteOrder != memory_order::release,
                "the default order of an atomic_ref is relaxed, acq_rel or seq_cst");
  static constexpr memory_order read_order =
      ReadModifyWriteOrder == memory_order::acq_rel ? memory_order::acquire : ReadModifyWriteOrder;
  static constexpr memory_order write_order =
      ReadModifyWriteOrder == memory_order::acq_rel ? memory_order::release : ReadModifyWriteOrder;
};

namespace detail {

/// The weakest order that serves a compare-and-exchange whether it succeeds or fails.
constexpr memory_order covering(memory_order success, memory_order failure) {
  if (success == memory_order::release && failure == memory_order::acquire)
    return memory_order::acq_rel;
  return success < failure ? failure : success;
}

}  // namespace detail

/// One template serves integers, floating-point numbers and pointers.
template <typename T, memory_order DefaultOrder, memory_scope DefaultScope,
          access::address_space AddressSpace = access::address_space::generic_space>
class atomic_ref {
  static_assert(
      (std::is_arithmetic_v<T> || std::is_pointer_v<T>) && (sizeof(T) == 4 || sizeof(T) == 8),
      "atomic_ref takes a pointer, or an integer or floating-point type of 32 or 64 bits");
  using Op = falx::AtomicOp;
  using Bits = detail::BitsOf<T>;
  static constexpr bool is_float = std::is_floating_point_v<T>;

public:
  using value_type = T;
  using difference_type = std::conditional_t<std::is_pointer_v<T>, std::ptrdiff_t, T>;
  static constexpr std::size_t required_alignment = sizeof(T);
  static constexpr bool is_always_lock_free = true;
  static constexpr memory_order default_read_order = memory_order_traits<DefaultOrder>::read_order;
  static constexpr memory_order default_write_order =
      memory_order_traits<DefaultOrder>::write_order;
  static constexpr memory_order default_read_modify_write_order = DefaultOrder;
  static constexpr memory_scope default_scope = DefaultScope;

  explicit atomic_ref(T& object) : address_(static_cast<void*>(&object)) {}
  atomic_ref(const atomic_ref&) noexcept = default;
  atomic_ref& operator=(const atomic_ref&) = delete;

  bool is_lock_free() const noexcept { return true; }

  T load(memory_order order = default_read_order,
         memory_scope scope = DefaultScope) const noexcept {
    return apply<Op::load>(0, order, scope);
  }
  void store(T operand, memory_order order = default_write_order,
             memory_scope scope = DefaultScope) const noexcept {
    apply<Op::store>(bits(operand), order, scope);
  }
  T exchange(T operand, memory_order order = DefaultOrder,
             memory_scope scope = DefaultScope) const noexcept {
    return apply<Op::exchange>(bits(operand), order, scope);
  }
  operator T() const noexcept { return load(); }
  T operator=(T desired) const noexcept {
    store(desired);
    return desired;
  }

  bool compare_exchange_strong(T& expected, T desired, memory_order order = DefaultOrder,
                               memory_scope scope = DefaultScope) const noexcept {
    const Bits wanted = bits(expected);
    Bits old = 0;
    if constexpr (sizeof(T) == 4)
      old = __falx_compare_exchange_32(address_, wanted, bits(desired), falx::MemoryOrder(order),
                                       falx::MemoryScope(scope));
    else
      old = __falx_compare_exchange_64(address_, wanted, bits(desired), falx::MemoryOrder(order),
                                       falx::MemoryScope(scope));
    if (old != wanted) expected = sycl::bit_cast<T>(old);
    return old == wanted;
  }
  bool compare_exchange_strong(T& expected, T desired, memory_order success, memory_order failure,
                               memory_scope scope = DefaultScope) const noexcept {
    return compare_exchange_strong(expected, desired, detail::covering(success, failure), scope);
  }
  bool compare_exchange_weak(T& expected, T desired, memory_order order = DefaultOrder,
                             memory_scope scope = DefaultScope) const noexcept {
    return compare_exchange_strong(expected, desired, order, scope);
  }
  bool compare_exchange_weak(T& expected, T desired, memory_order success, memory_order failure,
                             memory_scope scope = DefaultScope) const noexcept {
    return compare_exchange_strong(expected, desired, success, failure, scope);
  }

  T fetch_add(difference_type operand, memory_order order = DefaultOrder,
              memory_scope scope = DefaultScope) const noexcept {
    return apply<is_float ? Op::float_add : Op::add>(addend(operand), order, scope);
  }
  T fetch_sub(difference_type operand, memory_order order = DefaultOrder,
              memory_scope scope = DefaultScope) const noexcept {
    return fetch_add(negated(operand), order, scope);
  }
  T fetch_min(T operand, memory_order order = DefaultOrder,
              memory_scope scope = DefaultScope) const noexcept {
    return apply<by_type(Op::float_min, Op::signed_min, Op::unsigned_min)>(bits(operand), order,
                                                                           scope);
  }
  T fetch_max(T operand, memory_order order = DefaultOrder,
              memory_scope scope = DefaultScope) const noexcept {
    return apply<by_type(Op::float_max, Op::signed_max, Op::unsigned_max)>(bits(operand), order,
                                                                           scope);
  }
  T fetch_and(T operand, memory_order order = DefaultOrder,
              memory_scope scope = DefaultScope) const noexcept {
    return apply<Op::bit_and>(mask(operand), order, scope);
  }
  T fetch_or(T operand, memory_order order = DefaultOrder,
             memory_scope scope = DefaultScope) const noexcept {
    return apply<Op::bit_or>(mask(operand), order, scope);
  }
  T fetch_xor(T operand, memory_order order = DefaultOrder,
              memory_scope scope = DefaultScope) const noexcept {
    return apply<Op::bit_xor>(mask(operand), order, scope);
  }

  T operator+=(difference_type operand) const noexcept {
    const T old = fetch_add(operand);
    if constexpr (std::is_integral_v<T>)
      return sycl::bit_cast<T>(bits(old) + bits(operand));  // Wraps, as the atomic operation did.
    else
      return old + operand;
  }
  T operator-=(difference_type operand) const noexcept { return *this += negated(operand); }
  T operator&=(T operand) const noexcept { return fetch_and(operand) & operand; }
  T operator|=(T operand) const noexcept { return fetch_or(operand) | operand; }
  T operator^=(T operand) const noexcept { return fetch_xor(operand) ^ operand; }
  T operator++() const noexcept { return *this += 1; }
  T operator--() const noexcept { return *this -= 1; }
  T operator++(int) const noexcept { return fetch_add(1); }
  T operator--(int) const noexcept { return fetch_sub(1); }

private:
  static Bits bits(T value) { return sycl::bit_cast<Bits>(value); }

  static Bits mask(T value) {
    static_assert(std::is_integral_v<T>, "bitwise atomic operations need an integer type");
    return bits(value);
  }

  static Bits addend(difference_type operand) {
    if constexpr (std::is_pointer_v<T>)
      return static_cast<Bits>(operand) * sizeof(std::remove_pointer_t<T>);
    else
      return bits(operand);
  }

  static difference_type negated(difference_type operand) {
    if constexpr (is_float)
      return -operand;
    else
      return static_cast<difference_type>(-static_cast<Bits>(operand));
  }

  static constexpr Op by_type(Op floating, Op with_sign, Op without_sign) {
    return is_float ? floating : std::is_signed_v<T> ? with_sign : without_sign;
  }

  template <Op Operation>
  T apply(Bits operand, memory_order order, memory_scope scope) const {
    if constexpr (sizeof(T) == 4)
      return sycl::bit_cast<T>(__falx_atomic_32(
          Operation, address_, operand, falx::MemoryOrder(order), falx::MemoryScope(scope)));
    else
      return sycl::bit_cast<T>(__falx_atomic_64(
          Operation, address_, operand, falx::MemoryOrder(order), falx::MemoryScope(scope)));
  }

  void* address_;
};

}  // namespace sycl
