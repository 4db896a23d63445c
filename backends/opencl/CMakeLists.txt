falx_add_driver_backend(opencl
  api.cpp
  device.cpp
  device_info.cpp
  discover.cpp
  icd_files.cpp
  interop.cpp
  interop_kernels.cpp
  interop_memory.cpp
  kernel.cpp
  memory/coarse_svm.cpp
  memory/declared_memory.cpp
  memory/device_address.cpp
  memory/memory_model.cpp
  memory/system_svm.cpp
  memory/usm.cpp
  pocl.cpp
  stream.cpp
)
target_include_directories(falx-opencl SYSTEM PRIVATE "${FALX_OPENCL_INCLUDE_DIR}")
target_compile_definitions(falx-opencl PRIVATE CL_TARGET_OPENCL_VERSION=300)
