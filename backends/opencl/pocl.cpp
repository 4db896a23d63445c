#include "pocl.hpp"

#include <cstdlib>

namespace falx::opencl {
namespace {

bool is_pocl_cpu(const DriverDevice& device) {
  return (device.get<cl_device_type>(CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU) != 0 &&
         query_text(api().clGetPlatformInfo, device.platform, CL_PLATFORM_NAME) ==
             "Portable Computing Language";
}

}  // namespace

// PoCL runs a sub-group's barriers and shuffles as barriers of the whole group, assumes that every
// work-item reaches them, and does not count a last, partial sub-group.
bool needs_lockstep(const DriverDevice& device) { return is_pocl_cpu(device); }

// PoCL takes these from the environment alone: it has no build option for them.
void avoid_driver_faults(const DriverDevice& device) {
  if (!is_pocl_cpu(device)) return;
  // PoCL 7.1 repeats a load after a barrier, although the memory may have changed.
  setenv("POCL_PREGION_VALUE_REMAT", "0", /*overwrite=*/0);
  // It also adds barriers to the loops of kernels that have none, and miscompiles some of them.
  setenv("POCL_FORCE_PARALLEL_OUTER_LOOP", "0", /*overwrite=*/0);
}

}  // namespace falx::opencl
