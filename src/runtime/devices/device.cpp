#include "runtime/devices/device.hpp"

#include <sycl/ext/intel/device_info.hpp>

#include "runtime/devices/context.hpp"
#include "runtime/devices/discovery.hpp"
#include "runtime/devices/facts.hpp"
#include "runtime/error.hpp"
#include "runtime/private.hpp"

#include <algorithm>

namespace falx {

DeviceState::DeviceState(PlatformState& platform, std::unique_ptr<backend::Device> driver,
                         DeviceState* parent)
    : parent_(parent), platform_(platform), driver_(std::move(driver)), info_(driver_->info()) {
  for (auto& part : driver_->make_sub_devices())
    sub_devices_.emplace_back(platform, std::move(part), this);
  facts_ = facts_of(info_, platform);
  add_partitions(facts_, sub_devices_.size(), parent != nullptr);
}

DeviceState::DeviceState(DeviceState& root, std::unique_ptr<backend::Device> driver)
    : root_(&root),
      platform_(root.platform_),
      driver_(std::move(driver)),
      info_(driver_->info()),
      facts_(root.facts_) {}

bool DeviceState::has(sycl::aspect aspect) const {
  return std::ranges::contains(facts_.aspects, aspect);
}

bool DeviceState::is_of_type(sycl::info::device_type type) const {
  if (type == sycl::info::device_type::automatic) return this == &default_device();
  return type == sycl::info::device_type::all || type == facts_.type;
}

void* DeviceState::try_allocate(backend::MemoryKind kind, std::size_t bytes,
                                std::size_t alignment) const {
  // No address space is this large, and a backend may round sizes up without a check.
  constexpr std::size_t impossible = std::size_t{1} << 56;
  if (bytes >= impossible || alignment >= impossible) return nullptr;
  return driver_->allocate(kind, bytes, alignment);
}

std::shared_ptr<void> DeviceState::allocate(std::size_t bytes, std::size_t alignment,
                                            std::string_view purpose) const {
  constexpr auto kind = backend::MemoryKind::device;
  void* memory = try_allocate(kind, bytes, std::max(alignment, base_alignment));
  if (memory == nullptr) {
    fail(sycl::errc::memory_allocation,
         text("cannot allocate ", bytes, " bytes for ", purpose, " on '", info_.name,
              "', which has ", info_.global_memory_bytes, " bytes and allows ",
              info_.max_allocation_bytes, " in one allocation. Use less memory, or free some."));
  }
  return {memory, [this, bytes](void* freed) { driver_->deallocate(freed, kind, bytes); }};
}

bool DeviceState::reaches(const DeviceState& owner) const {
  return &owner == this || owner.info_.memory_is_host_memory ||
         (&owner.platform_ == &platform_ && driver_->reaches(*owner.driver_));
}

void DeviceState::copy_now(void* to, const void* from, std::size_t bytes) const {
  const std::lock_guard lock(copying_);
  if (!copy_stream_) copy_stream_ = driver_->create_stream({});
  copy_stream_->wait(copy_stream_->copy(to, from, bytes, nullptr));
  for (const std::exception_ptr& error : copy_stream_->take_errors()) std::rethrow_exception(error);
}

PlatformState::PlatformState(sycl::backend owner, backend::Platform found)
    : kind(owner),
      facts{std::move(found.name), std::move(found.vendor), std::move(found.version),
            lasting(std::move(found.extensions))},
      default_context(std::make_shared<ContextState>()) {
  for (auto& driver : found.devices) {
    default_context->devices.push_back(&devices.emplace_back(*this, std::move(driver)));
  }
}

std::string_view spelling(sycl::backend kind) {
  static constexpr std::string_view names[] = {"host", "opencl", "level-zero", "cuda", "hip"};
  return names[static_cast<std::size_t>(kind)];
}

std::string_view spelling(sycl::aspect aspect) {
  static constexpr std::string_view names[] = {
      "cpu",
      "gpu",
      "accelerator",
      "custom",
      "emulated",
      "host_debuggable",
      "fp16",
      "fp64",
      "atomic64",
      "image",
      "online_compiler",
      "online_linker",
      "queue_profiling",
      "usm_device_allocations",
      "usm_host_allocations",
      "usm_atomic_host_allocations",
      "usm_shared_allocations",
      "usm_atomic_shared_allocations",
      "usm_system_allocations",
      "ext_intel_device_id",
      "ext_intel_device_info_uuid",
      "ext_intel_free_memory",
      "ext_intel_memory_clock_rate",
      "ext_intel_memory_bus_width",
  };
  const auto index = static_cast<std::size_t>(aspect);
  return index < std::size(names) ? names[index] : "unknown";
}

std::string_view spelling(sycl::info::device_type type) {
  static constexpr std::string_view names[] = {"CPU",     "GPU",  "accelerator", "custom",
                                               "default", "host", "any"};
  return names[static_cast<std::size_t>(type)];
}

}  // namespace falx

namespace sycl {

using falx::Private;

device::device() : Handle(&falx::default_device()) {}
device::device(Private, falx::DeviceState& state) : Handle(&state.root()) {}

backend device::get_backend() const noexcept { return state_->platform().kind; }
platform device::get_platform() const { return Private::make<platform>(state_->platform()); }
bool device::has(aspect asp) const { return state_->has(asp); }
const detail::DeviceFacts& device::facts() const { return state_->facts(); }

template <>
platform device::get_info<info::device::platform>() const {
  return get_platform();
}

template <>
device device::get_info<info::device::parent_device>() const {
  if (falx::DeviceState* parent = state_->parent()) return Private::make<device>(*parent);
  falx::fail(errc::invalid, falx::text("'", facts().name,
                                       "' is not a sub-device, so it has no parent. Ask for "
                                       "info::device::partition_type_property first."));
}

bool device::has_extension(const std::string& extension) const {
  return std::ranges::contains(facts().extensions, extension);
}

std::string device::backend_info(info::platform::version) const {
  detail::check_backend(backend::opencl, get_backend(), "get_backend_info");
  return state_->platform().facts.version;
}

std::string device::backend_info(info::device::version) const {
  detail::check_backend(backend::opencl, get_backend(), "get_backend_info");
  return facts().version;
}

void detail::check_opencl_query(const DeviceFacts& facts) {
  if (facts.owner == backend::opencl) return;
  falx::fail(errc::invalid, falx::text("only OpenCL devices answer this query, and '", facts.name,
                                       "' is not one. Ask get_backend() first."));
}

void detail::check_backend(backend wanted, backend actual, const char* function) {
  if (wanted == actual) return;
  using falx::spelling;
  falx::fail(
      errc::backend_mismatch,
      falx::text(function, " needs an object of the ", spelling(wanted),
                 " backend, and this one is of the ", spelling(actual),
                 " backend. Ask get_backend() first, or set FALX_BACKEND=", spelling(wanted), "."));
}

std::vector<device> device::partition(info::partition_affinity_domain domain) const {
  if (!std::ranges::contains(facts().partition_domains, domain)) fail_to_partition();
  std::vector<device> parts;
  for (falx::DeviceState& part : state_->sub_devices())
    parts.push_back(Private::make<device>(part));
  return parts;
}

void device::fail_to_partition() const {
  falx::fail(
      errc::feature_not_supported,
      falx::text("'", facts().name,
                 "' cannot be divided into sub-devices in that way. Ask for "
                 "info::device::partition_properties and partition_affinity_domains first."));
}

std::vector<device> device::get_devices(info::device_type type) {
  std::vector<device> devices;
  for (const platform& each : platform::get_platforms()) {
    std::ranges::move(each.get_devices(type), std::back_inserter(devices));
  }
  return devices;
}

platform::platform() : Handle(&falx::default_device().platform()) {}

backend platform::get_backend() const noexcept { return state_->kind; }
const detail::PlatformFacts& platform::facts() const { return state_->facts; }

std::vector<device> platform::get_devices(info::device_type type) const {
  std::vector<device> devices;
  for (falx::DeviceState& state : state_->devices) {
    if (state.is_of_type(type)) devices.push_back(Private::make<device>(state));
  }
  if (devices.empty() && type == info::device_type::automatic) {
    devices.push_back(Private::make<device>(state_->devices.front()));
  }
  return devices;
}

bool platform::has(aspect asp) const {
  return std::ranges::all_of(state_->devices, [asp](const auto& each) { return each.has(asp); });
}

bool platform::has_extension(const std::string& extension) const {
  return std::ranges::contains(facts().extensions, extension);
}

std::ostream& operator<<(std::ostream& out, backend kind) { return out << falx::spelling(kind); }

void detail::fail_missing_aspect(const DeviceFacts& facts, aspect missing) {
  falx::fail(errc::feature_not_supported,
             falx::text("'", facts.name, "' lacks aspect::", falx::spelling(missing),
                        ", so it cannot answer this query. Ask device::has first."));
}

context platform::khr_get_default_context() const {
  return Private::make<context>(state_->default_context);
}

context platform::ext_oneapi_get_default_context() const { return khr_get_default_context(); }

std::vector<platform> platform::get_platforms() {
  std::vector<platform> platforms;
  for (const falx::DeviceState* each : falx::all_devices()) {
    const auto owner = Private::make<platform>(each->platform());
    if (platforms.empty() || platforms.back() != owner) platforms.push_back(owner);
  }
  return platforms;
}

}  // namespace sycl
