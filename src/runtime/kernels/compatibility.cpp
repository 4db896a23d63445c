#include "runtime/kernels/compatibility.hpp"

#include "runtime/kernels/binding.hpp"
#include "runtime/kernels/sizes.hpp"

#include <bit>

namespace falx {
namespace {

std::optional<std::string> missing_aspect(const KernelImage& image, const DeviceState& device) {
  if ((image.needs & needs_fp16) != 0 && !device.info().fp16)
    return "it computes with _Float16, which the device lacks. Use sycl::half.";

  constexpr std::pair<KernelNeed, sycl::aspect> implied[] = {
      {needs_fp64, sycl::aspect::fp64}, {needs_atomic64, sycl::aspect::atomic64}};
  std::uint32_t aspects = image.required_aspects;
  for (const auto& [need, aspect] : implied) {
    if ((image.needs & need) != 0) aspects |= 1U << static_cast<int>(aspect);
  }
  for (; aspects != 0; aspects &= aspects - 1) {
    const auto aspect = static_cast<sycl::aspect>(std::countr_zero(aspects));
    if (!device.has(aspect)) {
      return text("it needs aspect::", spelling(aspect),
                  ", which the device lacks. Ask device::has first, or use another device.");
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> find_incompatibility(const KernelImage& image,
                                                const DeviceState& device) {
  if (auto why = missing_aspect(image, device)) return why;

  const auto& info = device.info();
  const std::size_t sub_group = image.required_sub_group_size;
  if (sub_group != 0 && !std::ranges::contains(info.sub_group_sizes, sub_group)) {
    return text("it has reqd_sub_group_size(", sub_group, "), and the device has sub-groups of ",
                join(info.sub_group_sizes, ", "), ". Choose from info::device::sub_group_sizes.");
  }
  const auto& group = image.required_group_size;
  if (product(group) > info.max_group_size ||
      !std::ranges::equal(group, info.max_group_extent, std::less_equal<>())) {
    return text("its reqd_work_group_size is ", spell(group, image.dimensions),
                ", and the device allows ", info.max_group_size, " items, within ",
                spell(info.max_group_extent, image.dimensions), ". Require a smaller work-group.");
  }
  return std::nullopt;
}

bool runs_spirv(const DeviceState& device) { return device.info().spirv.has_value(); }

bool is_compatible(const KernelDescriptor& kernel, const DeviceState& device) {
  if (kernel.image == nullptr) return !runs_spirv(device);
  if (runs_spirv(device) && kernel.image->spirv.size == 0 && kernel.externals == nullptr)
    return false;
  return !find_incompatibility(Linkage(kernel).table, device);
}

}  // namespace falx
