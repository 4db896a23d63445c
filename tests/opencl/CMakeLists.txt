falx_add_run_test(opencl discovery.test)

# Debian 12's PoCL is a real driver that Falx cannot use.
find_library(FALX_TEST_OLD_POCL libpocl.so.2.10.0)
if(FALX_TEST_OLD_POCL)
  falx_add_run_test(opencl old_pocl.test)
endif()

falx_add_run_test(spirv validate_api_kernels.test)
set_property(TEST spirv/validate_api_kernels APPEND PROPERTY
  ENVIRONMENT "API_TESTS=$<TARGET_FILE:falx-api-tests>")
