// The layer's entry points, and what it tells of the device. FALX_TEST_LAYER_MODEL names the model
// that it shows, as FALX_OPENCL_MEMORY would; with "-bare" it has no memory that the host shares.
#include "layer.hpp"

#include "opencl/memory/device_address_extension.hpp"

#include <string>

namespace falx::test::layer {
namespace {

namespace address = opencl::device_address;

void read_model() {
  const char* setting = std::getenv("FALX_TEST_LAYER_MODEL");
  std::string_view name = setting ? setting : "";
  const bool is_bare = name.ends_with("-bare");
  if (is_bare) name = name.substr(0, name.rfind('-'));
  const std::map<std::string_view, Model> models{{"usm", Model::usm},
                                                 {"system-svm", Model::system_svm},
                                                 {"device-address", Model::device_address},
                                                 {"coarse-svm", Model::coarse_svm}};
  require(models.contains(name), "FALX_TEST_LAYER_MODEL names a memory model");
  state().model = models.at(name);
  state().has_fine_grained_buffers = !is_bare && state().model != Model::usm;
}

cl_bitfield svm_capabilities() {
  cl_bitfield bits = state().model == Model::coarse_svm ? CL_DEVICE_SVM_COARSE_GRAIN_BUFFER : 0;
  if (state().has_fine_grained_buffers)
    bits =
        CL_DEVICE_SVM_COARSE_GRAIN_BUFFER | CL_DEVICE_SVM_FINE_GRAIN_BUFFER | CL_DEVICE_SVM_ATOMICS;
  return state().model == Model::system_svm ? bits | CL_DEVICE_SVM_FINE_GRAIN_SYSTEM : bits;
}

std::string extensions_of(cl_device_id device) {
  std::size_t size = 0;
  state().driver.clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS, 0, nullptr, &size);
  std::string list(size, '\0');
  state().driver.clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS, size, list.data(), nullptr);
  const auto hide = [&](std::string_view name) { list.erase(list.find(name), name.size()); };
  if (state().model != Model::usm) hide("cl_intel_unified_shared_memory");
  if (state().model != Model::device_address) hide(address::extension);
  return list;
}

cl_int get_device_info(cl_device_id device, cl_device_info name, std::size_t room, void* value,
                       std::size_t* size) {
  const auto answer = [&](cl_ulong bits) { return reply(&bits, sizeof bits, room, value, size); };
  if (name == CL_DEVICE_SVM_CAPABILITIES) return answer(svm_capabilities());
  if (name == CL_DEVICE_SHARED_SYSTEM_MEM_CAPABILITIES_INTEL) return answer(0);
  if (name == CL_DEVICE_MAX_MEM_ALLOC_SIZE) return answer(device_memory::largest_allocation);
  if (name != CL_DEVICE_EXTENSIONS)
    return state().driver.clGetDeviceInfo(device, name, room, value, size);
  const std::string list = extensions_of(device);
  return reply(list.data(), list.size(), room, value, size);
}

void* find_function(cl_platform_id, const char* name) {
  if (state().model == Model::usm) return find_usm_function(name);
  const bool is_known = state().model == Model::device_address &&
                        std::string_view{name} == address::set_argument_name;
  // An address and a pointer are passed alike.
  return is_known ? reinterpret_cast<void*>(state().driver.clSetKernelArgSVMPointer) : nullptr;
}

}  // namespace

State& state() {
  static State& only = *new State;
  return only;
}

}  // namespace falx::test::layer

using namespace falx::test::layer;

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
[[gnu::visibility("default")]] cl_int clGetLayerInfo(cl_layer_info name, std::size_t room,
                                                     void* value, std::size_t* size) {
  constexpr cl_layer_api_version version = CL_LAYER_API_VERSION_100;
  if (name != CL_LAYER_API_VERSION) return CL_INVALID_VALUE;
  return reply(&version, sizeof version, room, value, size);
}

[[gnu::visibility("default")]] cl_int clInitLayer(cl_uint, const cl_icd_dispatch* driver,
                                                  cl_uint* entries, const cl_icd_dispatch** layer) {
  static cl_icd_dispatch table{};
  read_model();
  state().driver = *driver;
  table.clGetDeviceInfo = get_device_info;
  table.clGetExtensionFunctionAddressForPlatform = find_function;
  intercept_memory(table);
  intercept_launches(table);
  *entries = sizeof table / sizeof(void*);
  *layer = &table;
  return CL_SUCCESS;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

/// For tests: how often something has happened.
extern "C" [[gnu::visibility("default")]] std::size_t falx_test_count(const char* what) {
  const std::lock_guard lock{state().mutex};
  const auto found = state().counts.find(what);
  return found != state().counts.end() ? found->second : 0;
}
