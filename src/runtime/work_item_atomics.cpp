// The atomic built-ins for host code. They are sequentially consistent and system-wide, which
// satisfies every order and scope.
#include <falx/builtins.hpp>

#include <algorithm>
#include <atomic>
#include <bit>
#include <cmath>
#include <type_traits>
#include <utility>

namespace falx {
namespace {

template <typename Bits>
Bits combine(AtomicOp op, Bits old, Bits operand) {
  using Signed = std::make_signed_t<Bits>;
  using Float = std::conditional_t<sizeof(Bits) == sizeof(float), float, double>;
  const auto old_float = std::bit_cast<Float>(old);
  const auto float_operand = std::bit_cast<Float>(operand);
  switch (op) {
    case AtomicOp::load: return old;
    case AtomicOp::store:
    case AtomicOp::exchange: return operand;
    case AtomicOp::add: return old + operand;
    case AtomicOp::bit_and: return old & operand;
    case AtomicOp::bit_or: return old | operand;
    case AtomicOp::bit_xor: return old ^ operand;
    case AtomicOp::signed_min: return std::min<Signed>(old, operand);
    case AtomicOp::signed_max: return std::max<Signed>(old, operand);
    case AtomicOp::unsigned_min: return std::min(old, operand);
    case AtomicOp::unsigned_max: return std::max(old, operand);
    case AtomicOp::float_add: return std::bit_cast<Bits>(old_float + float_operand);
    case AtomicOp::float_min: return std::bit_cast<Bits>(std::fmin(old_float, float_operand));
    case AtomicOp::float_max: return std::bit_cast<Bits>(std::fmax(old_float, float_operand));
  }
  std::unreachable();
}

template <typename Bits>
Bits apply(AtomicOp op, void* address, Bits operand) {
  const std::atomic_ref target{*static_cast<Bits*>(address)};
  // The most common, and one instruction that cannot fail.
  if (op == AtomicOp::add) return target.fetch_add(operand);
  Bits old = target.load();
  if (op == AtomicOp::load) return old;
  while (!target.compare_exchange_weak(old, combine(op, old, operand))) continue;
  return old;
}

template <typename Bits>
Bits compare_exchange(void* address, Bits expected, Bits desired) {
  std::atomic_ref{*static_cast<Bits*>(address)}.compare_exchange_strong(expected, desired);
  return expected;
}

}  // namespace
}  // namespace falx

using falx::MemoryOrder;
using falx::MemoryScope;

std::uint32_t __falx_atomic_32(falx::AtomicOp op, void* address, std::uint32_t operand, MemoryOrder,
                               MemoryScope) noexcept {
  return falx::apply(op, address, operand);
}

std::uint64_t __falx_atomic_64(falx::AtomicOp op, void* address, std::uint64_t operand, MemoryOrder,
                               MemoryScope) noexcept {
  return falx::apply(op, address, operand);
}

std::uint32_t __falx_compare_exchange_32(void* address, std::uint32_t expected,
                                         std::uint32_t desired, MemoryOrder, MemoryScope) noexcept {
  return falx::compare_exchange(address, expected, desired);
}

std::uint64_t __falx_compare_exchange_64(void* address, std::uint64_t expected,
                                         std::uint64_t desired, MemoryOrder, MemoryScope) noexcept {
  return falx::compare_exchange(address, expected, desired);
}

void __falx_fence(MemoryOrder, MemoryScope scope) noexcept {
  // One thread runs a whole group.
  if (scope > MemoryScope::work_group) std::atomic_thread_fence(std::memory_order_seq_cst);
}
