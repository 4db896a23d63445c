falx_add_run_test(opencl discovery.test)

# Debian 12's PoCL is a real driver that Falx cannot use.
find_library(FALX_TEST_OLD_POCL libpocl.so.2.10.0)
if(FALX_TEST_OLD_POCL)
  falx_add_run_test(opencl old_pocl.test)
endif()

falx_add_run_test(spirv validate_api_kernels.test)
set_property(TEST spirv/validate_api_kernels APPEND PROPERTY
  ENVIRONMENT "API_TESTS=$<TARGET_FILE:falx-api-tests>")

falx_add_sycl_executable(falx-interop-tests interop.cpp)
target_link_libraries(falx-interop-tests PRIVATE
  falx-test-support falx-require-device "${FALX_TEST_OPENCL_LOADER}")
target_compile_options(falx-interop-tests PRIVATE -O1)
falx_add_test(interop host COMMAND falx-interop-tests "[host]")
foreach(model IN LISTS falx_memory_models)
  falx_add_test(interop opencl-${model} COMMAND falx-interop-tests "[opencl]")
endforeach()
falx_add_test(interop intel COMMAND falx-interop-tests "[opencl]")
