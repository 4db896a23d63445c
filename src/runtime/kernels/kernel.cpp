// sycl::kernel and its information descriptors.
#include "runtime/kernels/kernel.hpp"

#include "runtime/devices/context.hpp"
#include "runtime/foreign/foreign_kernel.hpp"
#include "runtime/kernels/binding.hpp"
#include "runtime/kernels/bundle.hpp"
#include "runtime/kernels/compatibility.hpp"
#include "runtime/kernels/directory.hpp"
#include "runtime/kernels/sizes.hpp"
#include "runtime/private.hpp"

namespace falx {

sycl::detail::KernelFacts facts_of(KernelRecord& record, DeviceState& device) {
  const KernelImage table = record.image() != nullptr ? *record.image() : KernelImage{};

  const auto& required = table.required_group_size;
  const bool has_required = required[0] != 0;
  const std::size_t max_group =
      has_required ? product(required)
                   : std::min(record.on(device).max_group_size(), device.info().max_group_size);
  const std::size_t sub_group = table.required_sub_group_size != 0
                                    ? table.required_sub_group_size
                                    : std::ranges::max(device.info().sub_group_sizes);
  const auto sub_groups = static_cast<std::uint32_t>((max_group + sub_group - 1) / sub_group);

  sycl::range<3> required_range(0, 0, 0);
  for (std::uint32_t dimension = 0; has_required && dimension < 3; ++dimension)
    required_range[dimension] =
        dimension < table.dimensions ? required[table.dimensions - 1 - dimension] : 1;
  return {
      .max_group_size = max_group,
      .preferred_group_multiple = std::min(sub_group, max_group),
      .private_bytes = table.private_bytes,
      .required_group_size = required_range,
      .max_sub_groups = std::min(sub_groups, device.info().max_sub_groups),
      .required_sub_groups = has_required && table.required_sub_group_size != 0 ? sub_groups : 0,
      .sub_group_size = static_cast<std::uint32_t>(sub_group),
      .required_sub_group_size = table.required_sub_group_size,
  };
}

std::string attributes_of(const KernelImage& table) {
  std::vector<std::string> attributes;
  const auto add_sizes = [&](const char* name, const auto& sizes) {
    if (sizes[0] != 0)
      attributes.push_back(text(name, '(', spell(sizes, table.dimensions, ","), ')'));
  };
  add_sizes("reqd_work_group_size", table.required_group_size);
  add_sizes("work_group_size_hint", table.group_size_hint);
  if (table.required_sub_group_size != 0)
    attributes.push_back(text("reqd_sub_group_size(", table.required_sub_group_size, ')'));
  std::vector<std::string_view> aspects;
  for (int bit = 0; bit < 32; ++bit) {
    if ((table.required_aspects >> bit & 1) != 0)
      aspects.push_back(spelling(static_cast<sycl::aspect>(bit)));
  }
  if (!aspects.empty()) attributes.push_back(text("device_has(", join(aspects, ","), ')'));
  return join(attributes, " ");
}

}  // namespace falx

namespace sycl {

using falx::Private;
using falx::state_of;
using falx::text;

kernel::kernel(Private, std::shared_ptr<const falx::BundledKernel> state)
    : Handle(std::move(state)) {}

backend kernel::get_backend() const noexcept { return state_->bundle->context.get_backend(); }
context kernel::get_context() const { return state_->bundle->context; }

kernel_bundle<bundle_state::executable> kernel::get_kernel_bundle() const {
  return Private::make<kernel_bundle<bundle_state::executable>>(
      falx::BundleHandle(std::shared_ptr<falx::BundleState>(state_, state_->bundle)));
}

detail::KernelFacts detail::facts_of(const kernel& object, const device& dev) {
  const falx::BundledKernel& bundled = state_of(object);
  falx::DeviceState& device = state_of(dev);
  if (bundled.foreign) {
    const falx::ContextState& context = state_of(bundled.bundle->context);
    context.check_contains(device);
    return bundled.foreign->facts_on(context.working_device(device));
  }
  const auto descriptors = falx::descriptors_of(bundled.id);
  const auto usable = std::ranges::find_if(
      descriptors, [&](const auto* each) { return falx::is_compatible(*each, device); });
  if (usable == descriptors.end()) {
    falx::fail(errc::invalid, text("'", bundled.id.get_name(), "' cannot run on '",
                                   device.info().name, "'. Ask sycl::is_compatible first."));
  }
  return falx::facts_of(falx::bind_kernel(**usable, device, bundled.constants, &bundled).record,
                        device);
}

std::string detail::attributes_of(const kernel& object) {
  if (state_of(object).foreign) return state_of(object).foreign->attributes();
  const auto descriptors = falx::descriptors_of(state_of(object).id);
  if (descriptors.empty()) return {};
  return falx::attributes_of(falx::Linkage(*descriptors.front()).table);
}

std::uint32_t detail::count_arguments(const kernel& object) {
  if (!state_of(object).foreign) refuse_query(object, "num_args");
  return state_of(object).foreign->count_arguments();
}

void detail::refuse_query(const kernel& object, const char* descriptor) {
  if (state_of(object).foreign)
    falx::fail(errc::invalid, text("only a built-in kernel has ", descriptor, "."));
  falx::fail(errc::invalid,
             text("'", state_of(object).id.get_name(),
                  "' is written in SYCL, and only a built-in kernel or a backend's own has ",
                  descriptor, "."));
}

}  // namespace sycl
