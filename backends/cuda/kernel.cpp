#include "kernel.hpp"

#include "runtime/paths.hpp"
#include "runtime/rounding.hpp"

#include <bit>
#include <cstring>

namespace falx::cuda {
namespace {

/// A kernel is compiled for this many shapes of launch. Further ones share a form.
constexpr std::size_t max_forms = 8;
/// Of a range's group. Short rows leave fewer threads idle, and neighbouring rows share a cache.
constexpr std::size_t longest_row = 64;
/// The host does not learn how long a launch takes. This makes the second one with the same values
/// hot.
constexpr std::chrono::microseconds assumed_time{500};

std::uint32_t items_to_spare(std::size_t has, std::size_t needs) {
  return std::bit_floor(std::clamp<std::size_t>(has / needs, 1, ptx::max_items_per_thread));
}

}  // namespace

Kernel::Form::Form(const Device& device, const KernelImage& image, const ptx::Variant& wanted)
    : variant{wanted},
      compiled{precompiled_folder().empty() ? wanted : Code::nearest_shipped(image, wanted)},
      plain{Code::get(device, image, compiled, Code::Urgency::now)},
      specializer{{device, image, variant}, plain->facts().candidates} {}

Kernel::Kernel(const Device& device, const KernelImage* image)
    : DriverKernel{device.info(), image}, device_{device} {}

ptx::Variant Kernel::variant_for(const backend::Launch& launch, const common::Sizes& group) const {
  const Gpu& gpu = device_.gpu();
  const LaunchShape& shape = launch.shape;
  const bool fits_grid = shape.global[1] <= max_grid_height * group[1] &&
                         shape.global[2] <= max_grid_height * group[2];
  // Each block also takes a kibibyte for itself.
  const std::size_t resident_groups =
      gpu.shared_bytes_per_multiprocessor / (launch.local_bytes + 1024);
  ptx::Variant variant{
      .architecture = gpu.architecture,
      .driver = gpu.driver,
      .general_ids = codegen::has_narrow_ids(shape) && fits_grid ? 0U : 1U,
      .spare_items = items_to_spare(common::volume(shape.global),
                                    device_.info().compute_units * gpu.threads_per_multiprocessor),
      .spare_items_in_group =
          items_to_spare(resident_groups * common::volume(group), gpu.threads_per_multiprocessor)};
  variant.spare_items_in_group = std::min(variant.spare_items_in_group, variant.spare_items);
  std::ranges::copy(group, variant.group.begin());
  return variant;
}

Kernel::Form& Kernel::form_for(ptx::Variant variant) {
  const std::lock_guard lock{mutex_};
  auto form = std::ranges::find(forms_, variant, &Form::variant);
  if (form == forms_.end() && forms_.size() >= max_forms) {
    variant = {variant.architecture, variant.driver, {}, variant.general_ids};
    form = std::ranges::find(forms_, variant, &Form::variant);
  }
  return form != forms_.end() ? *form : forms_.emplace_back(device_, image(), variant);
}

std::function<void()> Kernel::first_compilation(const backend::Launch& launch) {
  if (was_launched_ || was_launched_.exchange(true) || !Code::has_compiled()) return nullptr;
  return [this, variant = variant_for(launch, group_for(launch.shape, longest_row))] {
    form_for(variant).plain->function();
  };
}

Code& Kernel::best_code(Form& form, const backend::Launch& launch,
                        const Parameter& parameter) const {
  if (!precompiled_folder().empty()) return *form.plain;
  const codegen::Captures& candidates = form.plain->facts().candidates;
  common::AllocationNumbers pointers = common::number_allocations(candidates, launch);
  for (std::size_t index = 0; index < candidates.size() && candidates[index].is_pointer; ++index) {
    std::uint64_t address = 0;
    std::memcpy(&address, &parameter.bytes[candidates[index].offset], sizeof address);
    if (address % codegen::wide_access_bytes == 0) pointers[index] |= codegen::aligned_pointer;
  }
  if (const auto* special = form.specializer.choose(parameter.bytes, pointers)) return **special;
  form.specializer.record(assumed_time);
  return *form.plain;
}

ptx::LaunchArguments& Kernel::arguments_in(Parameter& parameter) const {
  return *reinterpret_cast<ptx::LaunchArguments*>(parameter.bytes + ptx::arguments_offset(image()));
}

Kernel::Plan Kernel::plan(const backend::Launch& launch, Parameter& parameter) {
  const LaunchShape& shape = launch.shape;
  const common::Sizes group = group_for(shape, longest_row);
  Form& form = form_for(variant_for(launch, group));

  if (takes_closure_by_value()) std::ranges::copy(launch.closure, parameter.bytes);
  ptx::LaunchArguments& arguments = *new (&arguments_in(parameter)) ptx::LaunchArguments{};
  std::ranges::copy(shape.global, arguments.global_size);
  std::ranges::copy(shape.offset, arguments.offset);
  std::ranges::copy(group, arguments.group);
  arguments.local_bytes = launch.local_bytes;

  const std::size_t shared_bytes = ptx::scratch_bytes(image(), form.compiled) + launch.local_bytes;
  check_local_memory(shared_bytes, device_.gpu().shared_bytes_per_block);
  Code& code = best_code(form, launch, parameter);
  if (shared_bytes > default_shared_bytes) code.allow_all_shared_memory();

  const ptx::Blocks& layout = code.facts().blocks;
  common::Sizes blocks;
  for (std::size_t axis = 0; axis < blocks.size(); ++axis)
    blocks[axis] = divide_up(shape.global[axis],
                             group[axis] * (axis == layout.axis ? layout.groups_per_block : 1));
  const std::size_t threads =
      common::volume(group) / layout.items_per_thread * layout.groups_per_block;
  return {code.function(), blocks, form.variant.general_ids != 0, static_cast<unsigned>(threads),
          std::max<unsigned>(shared_bytes, layout.staging_bytes)};
}

}  // namespace falx::cuda
