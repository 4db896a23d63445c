// Contexts and their allocations.
#include "state.hpp"

namespace falx::test::level_zero {
namespace {

ze_result_t create_context(ze_driver_handle_t, const ze_context_desc_t*,
                           ze_context_handle_t* made) {
  return create(made, {});
}

ze_result_t destroy_context(ze_context_handle_t context) {
  require(live(context).users == 0, "a context outlives what was made in it");
  return destroy(context);
}

ze_result_t allocate(const Allocation& wanted, std::size_t alignment, void** memory) {
  if (wanted.bytes > device_memory::largest_allocation) return ZE_RESULT_ERROR_UNSUPPORTED_SIZE;
  if (wanted.type == ZE_MEMORY_TYPE_DEVICE)
    *memory = device_memory::allocate(wanted.bytes);
  else if (posix_memalign(memory, std::max<std::size_t>(alignment, 8), wanted.bytes) != 0)
    return ZE_RESULT_ERROR_OUT_OF_HOST_MEMORY;
  if (!*memory) return ZE_RESULT_ERROR_OUT_OF_DEVICE_MEMORY;
  ++live(wanted.context).users;
  state().allocations.emplace(static_cast<std::byte*>(*memory), wanted);
  return ZE_RESULT_SUCCESS;
}

ze_result_t allocate_host(ze_context_handle_t context, const ze_host_mem_alloc_desc_t*,
                          std::size_t bytes, std::size_t alignment, void** memory) {
  return allocate({ZE_MEMORY_TYPE_HOST, bytes, context, nullptr}, alignment, memory);
}

ze_result_t allocate_device(ze_context_handle_t context, const ze_device_mem_alloc_desc_t*,
                            std::size_t bytes, std::size_t alignment, ze_device_handle_t device,
                            void** memory) {
  return allocate({ZE_MEMORY_TYPE_DEVICE, bytes, context, device}, alignment, memory);
}

ze_result_t allocate_shared(ze_context_handle_t context, const ze_device_mem_alloc_desc_t*,
                            const ze_host_mem_alloc_desc_t*, std::size_t bytes,
                            std::size_t alignment, ze_device_handle_t device, void** memory) {
  return allocate({ZE_MEMORY_TYPE_SHARED, bytes, context, device}, alignment, memory);
}

ze_result_t release(ze_context_handle_t context, void* memory) {
  const auto found = state().allocations.extract(static_cast<std::byte*>(memory));
  require(!found.empty() && found.mapped().context == context,
          "what is freed is a live allocation of the context");
  require(found.mapped().users == 0, "no command refers to memory that is freed");
  --live(context).users;
  if (found.mapped().type == ZE_MEMORY_TYPE_DEVICE)
    device_memory::release(memory, found.mapped().bytes);
  else
    std::free(memory);
  return ZE_RESULT_SUCCESS;
}

ze_result_t make_resident(ze_context_handle_t context, ze_device_handle_t, void* memory,
                          std::size_t bytes) {
  Allocation* allocation = find_allocation(memory);
  require(allocation && allocation->context == context && allocation->bytes >= bytes,
          "what is made resident is an allocation of the context");
  allocation->is_resident = true;
  return ZE_RESULT_SUCCESS;
}

ze_result_t get_range(ze_context_handle_t context, const void* address, void** start,
                      std::size_t* bytes) {
  const Allocation* allocation = find_allocation(address);
  if (!allocation || allocation->context != context) return ZE_RESULT_ERROR_UNKNOWN;
  if (start)
    *start = const_cast<std::byte*>(std::prev(state().allocations.upper_bound(address))->first);
  if (bytes) *bytes = allocation->bytes;
  return ZE_RESULT_SUCCESS;
}

}  // namespace

Allocation* find_allocation(const void* address) {
  const auto next = state().allocations.upper_bound(address);
  if (next == state().allocations.begin()) return nullptr;
  auto& [start, allocation] = *std::prev(next);
  return std::less<>{}(address, start + allocation.bytes) ? &allocation : nullptr;
}

}  // namespace falx::test::level_zero

using namespace falx::test::level_zero;

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
FALX_EXPORT ze_result_t zeGetContextProcAddrTable(ze_api_version_t, ze_context_dditable_t* table) {
  table->pfnCreate = entry<"zeContextCreate", create_context>;
  table->pfnDestroy = entry<"zeContextDestroy", destroy_context>;
  table->pfnMakeMemoryResident = entry<"zeContextMakeMemoryResident", make_resident>;
  return ZE_RESULT_SUCCESS;
}

FALX_EXPORT ze_result_t zeGetMemProcAddrTable(ze_api_version_t, ze_mem_dditable_t* table) {
  table->pfnAllocHost = entry<"zeMemAllocHost", allocate_host>;
  table->pfnAllocDevice = entry<"zeMemAllocDevice", allocate_device>;
  table->pfnAllocShared = entry<"zeMemAllocShared", allocate_shared>;
  table->pfnFree = entry<"zeMemFree", release>;
  table->pfnGetAddressRange = entry<"zeMemGetAddressRange", get_range>;
  return ZE_RESULT_SUCCESS;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
