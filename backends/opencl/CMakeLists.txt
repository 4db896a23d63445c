# Only the headers are needed to build: the ICD loader is opened at run time.
find_path(FALX_OPENCL_INCLUDE_DIR CL/cl_ext.h REQUIRED)

add_library(falx-opencl MODULE
  api.cpp
  device.cpp
  device_info.cpp
  discover.cpp
  icd_files.cpp
  interop.cpp
  interop_kernels.cpp
  interop_memory.cpp
  kernel.cpp
  memory_model.cpp
  pocl.cpp
  staging.cpp
  stream.cpp
  system_svm_memory.cpp
  usm_memory.cpp
)
target_include_directories(falx-opencl SYSTEM PRIVATE "${FALX_OPENCL_INCLUDE_DIR}")
target_compile_definitions(falx-opencl PRIVATE CL_TARGET_OPENCL_VERSION=300)
target_link_libraries(falx-opencl PRIVATE falx falx-headers ${CMAKE_DL_LIBS})
set_target_properties(falx-opencl PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${FALX_MODULE_DIRECTORY}")
