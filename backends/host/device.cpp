// The host backend's one device: the CPU that the program runs on.
#include "allocator.hpp"
#include "checking/guarded_memory.hpp"
#include "kernel.hpp"
#include "machine.hpp"
#include "runtime/paths.hpp"
#include "runtime/settings.hpp"
#include "stream.hpp"
#include "variant.hpp"

#include <pthread.h>

#include <algorithm>
#include <ctime>

namespace falx::host {
namespace {

constexpr std::uint64_t local_memory_bytes = 512 << 10;

/// The numbers that OpenCL drivers give: those of PCI.
std::uint32_t vendor_id(std::string_view vendor) {
  if (vendor == "GenuineIntel") return 0x8086;
  if (vendor == "AuthenticAMD") return 0x1022;
  return 0;
}

std::uint32_t vector_bytes(cpu::Isa isa) {
  if (isa == cpu::Isa::sse2) return 16;
  if (isa == cpu::Isa::avx2) return 32;
  return machine().vector_bytes;
}

backend::DeviceInfo describe_device() {
  timespec resolution{};
  clock_getres(CLOCK_MONOTONIC, &resolution);
  constexpr backend::FloatAbilities ieee{
      .denormals = true, .fma = true, .exact_divide_and_sqrt = true};
  return {
      .type = backend::DeviceType::cpu,
      .name = machine().cpu_name,
      .vendor = machine().cpu_vendor,
      .vendor_id = vendor_id(machine().cpu_vendor),
      .version = FALX_VERSION,
      .driver_version = FALX_VERSION,
      .memory_model = "host memory",

      .compute_units = settings().threads != 0 ? settings().threads : machine().cores,
      .clock_mhz = machine().clock_mhz,
      .vector_bytes = vector_bytes(chosen_isa()),
      .max_group_size = cpu::max_group_size,
      .max_group_extent = {cpu::max_group_size, cpu::max_group_size, cpu::max_group_size},
      .sub_group_sizes = {std::begin(cpu::sub_group_sizes), std::end(cpu::sub_group_sizes)},
      .max_sub_groups = cpu::max_group_size / std::ranges::min(cpu::sub_group_sizes),

      .global_memory_bytes = machine().memory_bytes,
      .max_allocation_bytes = machine().memory_bytes,
      .local_memory_bytes = local_memory_bytes,
      .cache_bytes = machine().cache_bytes,
      .cache_line_bytes = machine().cache_line_bytes,
      .max_closure_bytes = UINT32_MAX,  // All that a KernelImage can describe.
      .timer_resolution_ns = static_cast<std::size_t>(resolution.tv_nsec),

      .fp16 = true,
      .fp64 = true,
      .atomic64 = true,
      .host_allocations = true,
      .shared_allocations = true,
      .system_allocations = !settings().debug,  // As on a GPU.
      .concurrent_atomics = true,
      .memory_is_host_memory = true,
      .error_correction = machine().corrects_errors,

      .half_abilities = ieee,
      .float_abilities = ieee,
      .max_groups = PTRDIFF_MAX / cpu::max_group_size,
  };
}

class Device final : public backend::Device {
public:
  Device() {
    only_ = this;
    if (settings().debug) export_checks();
    pthread_atfork([] { only_->before_fork(); }, [] { only_->after_fork(); },
                   [] { only_->after_fork_in_child(); });
  }

  const backend::DeviceInfo& info() const override { return info_; }

  void* allocate(backend::MemoryKind, std::size_t bytes, std::size_t alignment) override {
    if (settings().debug) return GuardedMemory::get().allocate(allocator_, bytes, alignment);
    return allocator_.allocate(bytes, alignment);
  }
  void deallocate(void* memory, backend::MemoryKind, std::size_t bytes) override {
    if (settings().debug) return GuardedMemory::get().deallocate(allocator_, memory);
    allocator_.deallocate(memory, bytes);
  }

  std::unique_ptr<backend::Kernel> load(const backend::KernelSource& source) override {
    return std::make_unique<Kernel>(source.image, loader_);
  }
  std::unique_ptr<backend::Stream> create_stream(const backend::StreamOptions& options) override {
    return std::make_unique<Stream>(pool_, options.fibers);
  }

private:
  void before_fork() {
    loader_.compilers().lock();
    GuardedMemory::get().lock();
    allocator_.lock();
    pool_.lock();
  }
  void after_fork() {
    pool_.unlock();
    allocator_.unlock();
    GuardedMemory::get().unlock();
    loader_.compilers().unlock();
  }
  void after_fork_in_child() {
    after_fork();
    pool_.reset_after_fork();
    loader_.compilers().reset_after_fork();
  }

  static inline Device* only_ = nullptr;

  const backend::DeviceInfo info_ = describe_device();
  Allocator allocator_{info_.max_allocation_bytes};
  jit::CodeLoader loader_{compiler_file(), settings().cache_dir, machine().cpu_identity,
                          info_.compute_units};
  ThreadPool pool_{info_.compute_units};
};

}  // namespace
}  // namespace falx::host

void falx_discover(falx::backend::Inventory& inventory) {
  falx::backend::Platform platform{"Falx host", "Falx", FALX_VERSION, {}};
  platform.devices.push_back(std::make_unique<falx::host::Device>());
  inventory.platforms.push_back(std::move(platform));
}
