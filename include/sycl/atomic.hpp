// The atomics of SYCL 1.2.1, which SYCL 2020 deprecates.
#pragma once

#include <sycl/atomic_ref.hpp>
#include <sycl/multi_ptr.hpp>

namespace sycl {

template <typename T, access::address_space AddressSpace = access::address_space::global_space>
class atomic {
  static constexpr memory_scope scope = AddressSpace == access::address_space::local_space
                                            ? memory_scope::work_group
                                            : memory_scope::device;

public:
  template <typename PointerT, access::decorated IsDecorated>
  atomic(multi_ptr<PointerT, AddressSpace, IsDecorated> ptr)
      : object_(reinterpret_cast<T*>(ptr.get())) {
    static_assert(sizeof(PointerT) == sizeof(T), "an atomic needs a pointer to a type of its size");
  }

  void store(T operand, memory_order memoryOrder = memory_order::relaxed) {
    ref().store(operand, memoryOrder);
  }
  T load(memory_order memoryOrder = memory_order::relaxed) const { return ref().load(memoryOrder); }
  T exchange(T operand, memory_order memoryOrder = memory_order::relaxed) {
    return ref().exchange(operand, memoryOrder);
  }
  bool compare_exchange_strong(T& expected, T desired,
                               memory_order successMemoryOrder = memory_order::relaxed,
                               memory_order failMemoryOrder = memory_order::relaxed) {
    return ref().compare_exchange_strong(expected, desired, successMemoryOrder, failMemoryOrder);
  }

  T fetch_add(T operand, memory_order memoryOrder = memory_order::relaxed) {
    return ref().fetch_add(operand, memoryOrder);
  }
  T fetch_sub(T operand, memory_order memoryOrder = memory_order::relaxed) {
    return ref().fetch_sub(operand, memoryOrder);
  }
  T fetch_and(T operand, memory_order memoryOrder = memory_order::relaxed) {
    return ref().fetch_and(operand, memoryOrder);
  }
  T fetch_or(T operand, memory_order memoryOrder = memory_order::relaxed) {
    return ref().fetch_or(operand, memoryOrder);
  }
  T fetch_xor(T operand, memory_order memoryOrder = memory_order::relaxed) {
    return ref().fetch_xor(operand, memoryOrder);
  }
  T fetch_min(T operand, memory_order memoryOrder = memory_order::relaxed) {
    return ref().fetch_min(operand, memoryOrder);
  }
  T fetch_max(T operand, memory_order memoryOrder = memory_order::relaxed) {
    return ref().fetch_max(operand, memoryOrder);
  }

private:
  atomic_ref<T, memory_order::relaxed, scope, AddressSpace> ref() const {
    return atomic_ref<T, memory_order::relaxed, scope, AddressSpace>(*object_);
  }

  T* object_;
};

template <typename T, access::address_space AddressSpace>
T atomic_load(atomic<T, AddressSpace> object, memory_order memoryOrder = memory_order::relaxed) {
  return object.load(memoryOrder);
}

template <typename T, access::address_space AddressSpace>
bool atomic_compare_exchange_strong(atomic<T, AddressSpace> object, T& expected,
                                    std::decay_t<T> desired,
                                    memory_order successMemoryOrder = memory_order::relaxed,
                                    memory_order failMemoryOrder = memory_order::relaxed) {
  return object.compare_exchange_strong(expected, desired, successMemoryOrder, failMemoryOrder);
}

// The operand converts to the atomic's type: std::decay_t keeps it out of the deduction.
#define FALX_WITH_OPERAND(name)                                               \
  template <typename T, access::address_space AddressSpace>                   \
  auto atomic_##name(atomic<T, AddressSpace> object, std::decay_t<T> operand, \
                     memory_order memoryOrder = memory_order::relaxed) {      \
    return object.name(operand, memoryOrder);                                 \
  }

FALX_WITH_OPERAND(store)
FALX_WITH_OPERAND(exchange)
FALX_WITH_OPERAND(fetch_add)
FALX_WITH_OPERAND(fetch_sub)
FALX_WITH_OPERAND(fetch_and)
FALX_WITH_OPERAND(fetch_or)
FALX_WITH_OPERAND(fetch_xor)
FALX_WITH_OPERAND(fetch_min)
FALX_WITH_OPERAND(fetch_max)
#undef FALX_WITH_OPERAND

}  // namespace sycl
