#include <sycl/usm_allocator.hpp>

#include "runtime/error.hpp"
#include "runtime/memory/allocations.hpp"
#include "runtime/private.hpp"
#include "runtime/scheduling/lane.hpp"
#include "runtime/scheduling/workers.hpp"

#include <algorithm>
#include <bit>

namespace falx {
namespace {

using sycl::usm::alloc;

backend::MemoryKind memory_kind(alloc kind) {
  if (kind == alloc::host) return backend::MemoryKind::host;
  return kind == alloc::device ? backend::MemoryKind::device : backend::MemoryKind::shared;
}

[[noreturn]] void fail_without(sycl::aspect aspect, const DeviceState& device) {
  fail(sycl::errc::feature_not_supported,
       text("'", device.info().name, "' lacks aspect::", spelling(aspect),
            ". Use malloc_device and copies, or another device."));
}

DeviceState& allocating_device(alloc kind, const sycl::device* owner, const ContextState& context) {
  if (kind == alloc::host) {
    // It matters which where the devices have driver contexts of their own.
    if (owner != nullptr && std::ranges::contains(context.devices, &state_of(*owner)) &&
        owner->has(sycl::aspect::usm_host_allocations)) {
      return state_of(*owner);
    }
    for (DeviceState* device : context.devices) {
      if (device->has(sycl::aspect::usm_host_allocations)) return *device;
    }
    fail_without(sycl::aspect::usm_host_allocations, *context.devices.front());
  }
  DeviceState& device = state_of(*owner);
  context.check_contains(device);
  if (kind == alloc::shared && !device.has(sycl::aspect::usm_shared_allocations)) {
    fail_without(sycl::aspect::usm_shared_allocations, device);
  }
  return device;
}

/// Waits for the commands that the backends have, as programs ported from CUDA expect. Those that
/// are held back may be waiting for the caller, so the memory is left to be freed after them.
void free_after_commands(void* memory, const Allocation& allocation) {
  workers::wait_for_compilations();
  std::vector<Completion> held;
  for (const auto& lane : Lane::all()) {
    if (lane->context() != allocation.context) continue;
    std::ranges::move(lane->held(), std::back_inserter(held));
    lane->wait_for_issued();
  }

  const auto deallocate = [allocation](void* freed) {
    allocation.device->driver().deallocate(freed, memory_kind(allocation.kind), allocation.bytes);
  };
  if (held.empty()) return deallocate(memory);
  auto work = std::make_unique<Work>();
  work->resources.push_back(std::shared_ptr<void>(memory, deallocate));
  std::make_shared<Task>(Task::Kind::marker, nullptr, std::move(work), std::move(held))->start();
}

void free_usm(void* memory) {
  if (memory == nullptr) return;
  const auto allocation = allocations().remove(memory);
  if (!allocation) {
    fail(sycl::errc::invalid,
         text("sycl::free was given ", memory,
              ", which is not the start of a live USM allocation. Pass a pointer from "
              "sycl::malloc, and free it once."));
  }
  free_after_commands(memory, *allocation);
}

}  // namespace
}  // namespace falx

namespace sycl {

void* detail::allocate_usm(usm::alloc kind, std::size_t alignment, std::size_t count,
                           std::size_t element_bytes, std::size_t element_alignment,
                           const device* owner, const context& scope) {
  if (kind == usm::alloc::unknown) return nullptr;
  const auto& context = Private::state(scope);
  falx::DeviceState& device =
      context->working_device(falx::allocating_device(kind, owner, *context));

  std::size_t bytes = 0;
  if (count == 0 || __builtin_mul_overflow(count, element_bytes, &bytes)) return nullptr;
  if (alignment != 0 && !std::has_single_bit(alignment)) return nullptr;
  // Untyped memory may come to hold any type.
  alignment = std::max({alignment, element_alignment, falx::base_alignment});

  void* memory = device.try_allocate(falx::memory_kind(kind), bytes, alignment);
  if (memory != nullptr) falx::allocations().add(memory, {bytes, kind, &device, context});
  return memory;
}

void detail::check_usm_support(usm::alloc kind, const device* owner, const context& scope) {
  falx::allocating_device(kind, owner, falx::state_of(scope));
}

void detail::fail_to_allocate(std::size_t count, std::size_t element_bytes, const device& owner) {
  falx::fail(errc::memory_allocation,
             falx::text("usm_allocator cannot allocate ", count, " elements of ", element_bytes,
                        " bytes on '", owner.get_info<info::device::name>(),
                        "'. Use less memory, or free some."));
}

void free(void* ptr, const context&) { falx::free_usm(ptr); }
void free(void* ptr, const queue&) { falx::free_usm(ptr); }

usm::alloc get_pointer_type(const void* ptr, const context& syclContext) {
  const auto allocation = falx::allocations().containing(ptr, falx::state_of(syclContext));
  return allocation ? allocation->kind : usm::alloc::unknown;
}

device get_pointer_device(const void* ptr, const context& syclContext) {
  const auto allocation = falx::allocations().containing(ptr, falx::state_of(syclContext));
  if (!allocation) {
    falx::fail(errc::invalid, falx::text(ptr,
                                         " is not within a USM allocation of this context. Ask "
                                         "get_pointer_type first."));
  }
  if (allocation->kind == usm::alloc::host) return syclContext.get_devices().front();
  return falx::Private::make<device>(*allocation->device);
}

}  // namespace sycl
