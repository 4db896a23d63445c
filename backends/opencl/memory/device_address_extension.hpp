// cl_ext_buffer_device_address 1.0.2, which Debian 12's headers lack.
#pragma once

#include <CL/cl.h>

namespace falx::opencl::device_address {

inline constexpr char extension[] = "cl_ext_buffer_device_address";
inline constexpr cl_mem_properties private_address_property = 0x5000;
inline constexpr cl_mem_info addresses_query = 0x5001;
inline constexpr cl_kernel_exec_info pointers_setting = 0x5002;

inline constexpr char set_argument_name[] = "clSetKernelArgDevicePointerEXT";
using SetArgument = cl_int(cl_kernel kernel, cl_uint index, cl_ulong address);

}  // namespace falx::opencl::device_address
