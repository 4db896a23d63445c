# The configurations that tests run in. docs/testing.md describes them.

set(FALX_TEST_OPENCL_VENDORS "" CACHE PATH
  "The folder of .icd files that tests use; empty for the system's drivers")
option(FALX_TEST_REQUIRE_OPENCL "Fail the OpenCL tests, not skip them, without a usable driver" OFF)

# For every test.
set(falx_test_environment
  "FALX_CACHE_DIR=${PROJECT_BINARY_DIR}/test-caches/falx"
  "POCL_CACHE_DIR=${PROJECT_BINARY_DIR}/test-caches/pocl")
if(FALX_TEST_OPENCL_VENDORS)
  list(APPEND falx_test_environment "OCL_ICD_VENDORS=${FALX_TEST_OPENCL_VENDORS}")
endif()

set(falx_environment_host FALX_BACKEND=host)
set(falx_environment_fibers FALX_BACKEND=host FALX_HOST_EXECUTOR=fibers)
set(falx_environment_avx2 FALX_BACKEND=host FALX_HOST_ISA=avx2)
set(falx_environment_sse2 FALX_BACKEND=host FALX_HOST_ISA=sse2)
set(falx_environment_opencl-usm FALX_BACKEND=opencl FALX_OPENCL_MEMORY=usm)
set(falx_environment_opencl-svm FALX_BACKEND=opencl FALX_OPENCL_MEMORY=system-svm)

# falx_add_test(NAME CONFIGURATION ARGUMENTS...) adds the test CONFIGURATION/NAME, with the
# arguments of add_test. In an OpenCL configuration, exit status 77 means that there is no device.
function(falx_add_test name configuration)
  set(test "${configuration}/${name}")
  add_test(NAME "${test}" ${ARGN})
  set_tests_properties("${test}" PROPERTIES LABELS "${configuration}" TIMEOUT 600
    ENVIRONMENT "${falx_test_environment};${falx_environment_${configuration}}")
  if(configuration MATCHES "^opencl" AND NOT FALX_TEST_REQUIRE_OPENCL)
    set_tests_properties("${test}" PROPERTIES SKIP_RETURN_CODE 77)
  endif()
endfunction()
