// The members of a kernel bundle. bundle_functions.cpp makes bundles.
#include "runtime/kernels/bundle.hpp"

#include "runtime/error.hpp"
#include "runtime/kernels/binding.hpp"
#include "runtime/kernels/derived_images.hpp"
#include "runtime/kernels/directory.hpp"
#include "runtime/private.hpp"

#include <algorithm>

namespace falx {
namespace {

using sycl::bundle_state;

template <bundle_state State>
BundleState::Images<State> images_of(const std::vector<BundledKernel>& kernels) {
  BundleState::Images<State> images;
  images.reserve(kernels.size());
  for (const BundledKernel& kernel : kernels)
    images.push_back(Private::make<sycl::device_image<State>>(kernel.id));
  return images;
}

template <typename Test>
bool any_constant(const BundleState& bundle, Test test) {
  for (const BundledKernel& kernel : bundle.kernels) {
    for (const KernelDescriptor* descriptor : descriptors_of(kernel.id)) {
      if (std::ranges::any_of(Linkage(*descriptor).constants, test)) return true;
    }
  }
  return false;
}

}  // namespace

const BundledKernel* BundleContents::find(const sycl::kernel_id& id) const {
  const auto found = std::ranges::find(kernels, id, &BundledKernel::id);
  return found != kernels.end() ? &*found : nullptr;
}

BundleState::BundleState(bundle_state state, BundleContents contents)
    : BundleContents(std::move(contents)) {
  for (BundledKernel& kernel : kernels) kernel.bundle = this;
  for (BundledKernel& kernel : named) kernel.bundle = this;
  switch (state) {
    case bundle_state::ext_oneapi_source:
    case bundle_state::input: images = images_of<bundle_state::input>(kernels); break;
    case bundle_state::object: images = images_of<bundle_state::object>(kernels); break;
    case bundle_state::executable: images = images_of<bundle_state::executable>(kernels); break;
  }
}

BundleHandle::BundleHandle(std::shared_ptr<BundleState> state) : state_(std::move(state)) {}

bool BundleHandle::empty() const noexcept {
  return state_->kernels.empty() && state_->programs.empty() && state_->sources.empty() &&
         state_->named.empty();
}
sycl::backend BundleHandle::get_backend() const noexcept { return state_->context.get_backend(); }
sycl::context BundleHandle::get_context() const noexcept { return state_->context; }
BundleHandle::Devices BundleHandle::get_devices() const noexcept { return state_->devices; }

BundleHandle::Kernels BundleHandle::get_kernel_ids() const {
  Kernels ids;
  for (const BundledKernel& kernel : state_->kernels) ids.push_back(kernel.id);
  return ids;
}

bool BundleHandle::has_kernel(const sycl::kernel_id& kernelId) const noexcept {
  return state_->find(kernelId) != nullptr;
}

bool BundleHandle::has_kernel(const sycl::kernel_id& kernelId,
                              const sycl::device& dev) const noexcept {
  return has_kernel(kernelId) && sycl::is_compatible({kernelId}, dev);
}

sycl::kernel BundleHandle::find_kernel(const sycl::kernel_id& id) const {
  const BundledKernel* kernel = state_->find(id);
  if (kernel == nullptr) {
    fail(sycl::errc::invalid, text("the kernel bundle does not contain '", id.get_name(),
                                   "'. Ask kernel_bundle::has_kernel first."));
  }
  return Private::make<sycl::kernel>(std::shared_ptr<const BundledKernel>(state_, kernel));
}

const void* BundleHandle::images() const {
  return std::visit([](const auto& all) -> const void* { return all.data(); }, state_->images);
}

std::size_t BundleHandle::image_count() const { return state_->kernels.size(); }

bool BundleHandle::equals(const BundleHandle& other) const {
  return get_context() == other.get_context() &&
         std::ranges::is_permutation(state_->programs, other.state_->programs) &&
         std::ranges::is_permutation(state_->sources, other.state_->sources) &&
         std::ranges::is_permutation(state_->named, other.state_->named, {},
                                     &BundledKernel::foreign, &BundledKernel::foreign) &&
         std::ranges::is_permutation(state_->devices, other.state_->devices) &&
         std::ranges::is_permutation(get_kernel_ids(), other.get_kernel_ids());
}

bool BundleHandle::contains_specialization_constants() const noexcept {
  return any_constant(*state_, [](const ClosureSlot&) { return true; });
}

bool BundleHandle::native_specialization_constant() const noexcept {
  return contains_specialization_constants() && has_online_compiler();
}

bool BundleHandle::uses_constant(const void* id) const noexcept {
  return any_constant(*state_, [id](const ClosureSlot& slot) { return slot.id == id; });
}

void BundleHandle::set_constant(const void* id, const void* value, std::size_t size,
                                std::size_t alignment) {
  state_->constants.set(id, value, size, alignment);
}

const void* BundleHandle::constant(const void* id) const { return state_->constants.find(id); }

}  // namespace falx
