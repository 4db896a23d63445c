// What Falx's own OpenCL C has. Clang is told it, and devices report it.
#pragma once

#include <string_view>

namespace falx::jit {

inline constexpr std::string_view opencl_c_extensions[] = {
    "cl_khr_byte_addressable_store",    "cl_khr_fp64",
    "cl_khr_global_int32_base_atomics", "cl_khr_global_int32_extended_atomics",
    "cl_khr_int64_base_atomics",        "cl_khr_int64_extended_atomics",
    "cl_khr_local_int32_base_atomics",  "cl_khr_local_int32_extended_atomics",
    "cl_khr_subgroup_shuffle",          "cl_khr_subgroups",
};

inline constexpr std::string_view opencl_c_features[] = {
    "__opencl_c_atomic_order_acq_rel",
    "__opencl_c_atomic_order_seq_cst",
    "__opencl_c_atomic_scope_all_devices",
    "__opencl_c_atomic_scope_device",
    "__opencl_c_fp64",
    "__opencl_c_generic_address_space",
    "__opencl_c_int64",
    "__opencl_c_subgroups",
    "__opencl_c_work_group_collective_functions",
};

}  // namespace falx::jit
