add_subdirectory(host)
add_custom_target(falx-backends DEPENDS falx-host)
add_subdirectory(common)
add_subdirectory(cuda)

# A backend is built if its driver's headers are there. It opens the loader at run time.
find_path(FALX_OPENCL_INCLUDE_DIR CL/cl_ext.h)
if(FALX_OPENCL_INCLUDE_DIR)
  add_subdirectory(opencl)
else()
  message(NOTICE "Leaving out the OpenCL backend. It needs Debian's opencl-c-headers.")
endif()

find_path(FALX_LEVEL_ZERO_INCLUDE_DIR level_zero/ze_api.h)
if(FALX_LEVEL_ZERO_INCLUDE_DIR)
  add_subdirectory(level-zero)
else()
  message(NOTICE "Leaving out the Level Zero backend. It needs Debian's libze-dev.")
endif()
