#include "memory_model.hpp"

#include "runtime/error.hpp"
#include "runtime/settings.hpp"

namespace falx::opencl {
namespace {

struct Model {
  OpenClMemory setting;
  std::string_view feature;
  std::unique_ptr<MemoryModel> (*make)(const DriverDevice&);
};

/// The best comes first.
constexpr Model models[] = {
    {OpenClMemory::usm, "cl_intel_unified_shared_memory", make_usm_memory},
    {OpenClMemory::system_svm, "fine-grained system SVM", make_system_svm_memory},
    {OpenClMemory::device_address, "cl_ext_buffer_device_address", make_device_address_memory},
    {OpenClMemory::coarse_svm, "coarse-grained SVM", make_coarse_svm_memory},
};

}  // namespace

std::variant<std::unique_ptr<MemoryModel>, backend::LeftOut> choose_memory_model(
    const DriverDevice& device) {
  const OpenClMemory wanted = settings().opencl_memory;
  const bool forced = wanted != OpenClMemory::automatic;
  std::vector<std::string_view> lacking;
  for (const Model& model : models) {
    if (forced && wanted != model.setting) continue;
    if (auto memory = model.make(device)) return memory;
    lacking.push_back(model.feature);
  }
  if (!forced)
    return backend::LeftOut{
        "", text("it has none of ", join(lacking, ", "), ", so kernels cannot use pointers"),
        "Install a driver that has one of them, such as PoCL 7.1."};
  return backend::LeftOut{"",
                          text("FALX_OPENCL_MEMORY asks for ", spelling(wanted),
                               ", and the device lacks ", lacking.front()),
                          "Unset FALX_OPENCL_MEMORY to let Falx choose."};
}

}  // namespace falx::opencl
