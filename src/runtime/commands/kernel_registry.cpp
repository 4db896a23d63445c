#include "runtime/commands/kernel_registry.hpp"

#include "runtime/error.hpp"
#include "runtime/kernels/derived_images.hpp"
#include "runtime/trace.hpp"

#include <cstring>
#include <unordered_map>

namespace falx {

void check_format(const KernelImage& image) {
  if (image.magic != kernel_image_magic || !image.has_known_version()) {
    fail(sycl::errc::build,
         text("this program has a kernel image of version ", image.version,
              ", and this libfalx reads versions ", oldest_kernel_image_version, " to ",
              kernel_image_version, ". Run it with the Falx that built it, or build it again."));
  }
}

KernelRecord& KernelRecord::of(const KernelImage* image) {
  static constinit std::mutex mutex;
  static auto* by_content = new std::unordered_map<std::string_view, KernelRecord*>;
  const auto content = [](const KernelImage* of) { return of != nullptr ? of->bytes() : ""; };

  if (image != nullptr) check_format(*image);
  const std::lock_guard lock(mutex);
  if (const auto known = by_content->find(content(image)); known != by_content->end()) {
    return *known->second;
  }
  auto* record = new KernelRecord(image);
  by_content->emplace(content(record->image()), record);
  return *record;
}

KernelRecord& KernelRecord::of(KernelDescriptor& descriptor) {
  const std::atomic_ref<void*> state(descriptor.runtime_state);
  if (void* known = state.load(std::memory_order_acquire)) {
    return *static_cast<KernelRecord*>(known);
  }
  KernelRecord& record = of(descriptor.image);
  state.store(&record, std::memory_order_release);
  return record;
}

KernelRecord::KernelRecord(const KernelImage* image)
    : name_(image != nullptr ? image->read(image->name) : "a kernel built without falx++") {
  if (image == nullptr) return;
  image_words_.resize(image->size / sizeof(std::uint64_t));
  std::memcpy(image_words_.data(), image, image->size);
}

const KernelImage* KernelRecord::image() const {
  return image_words_.empty() ? nullptr : reinterpret_cast<const KernelImage*>(image_words_.data());
}

backend::Kernel* KernelRecord::find(const DeviceState& device) const {
  for (const Loaded* each = loaded_.load(std::memory_order_acquire); each; each = each->next) {
    if (each->device == &device) return each->kernel.get();
  }
  return nullptr;
}

backend::Kernel& KernelRecord::on(DeviceState& device) {
  if (backend::Kernel* kernel = find(device)) return *kernel;
  const std::lock_guard lock(loading_);
  if (backend::Kernel* kernel = find(device)) return *kernel;
  const trace::Span span{device.info().spirv ? "compile" : "load", name_};
  loaded_ = new Loaded{&device, device.driver().load({in_dialect(*this, device).image()}), loaded_};
  return *loaded_.load()->kernel;
}

}  // namespace falx
