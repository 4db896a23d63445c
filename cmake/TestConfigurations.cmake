# The configurations that tests run in. docs/testing.md describes them.

set(FALX_TEST_OPENCL_VENDORS "" CACHE PATH
  "The folder of .icd files that tests use; empty for the system's drivers")
option(FALX_TEST_REQUIRE_OPENCL "Fail the OpenCL tests, not skip them, without a usable driver" OFF)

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
  set(caches "${PROJECT_BINARY_DIR}/test-caches")
  set(environment ${falx_environment_${configuration}}
    "FALX_CACHE_DIR=${caches}/falx" "POCL_CACHE_DIR=${caches}/pocl")
  if(FALX_TEST_OPENCL_VENDORS)
    list(APPEND environment "OCL_ICD_VENDORS=${FALX_TEST_OPENCL_VENDORS}")
  endif()

  add_test(NAME "${test}" ${ARGN})
  set_tests_properties("${test}" PROPERTIES
    ENVIRONMENT "${environment}" LABELS "${configuration}" TIMEOUT 600)
  if(configuration MATCHES "^opencl" AND NOT FALX_TEST_REQUIRE_OPENCL)
    set_tests_properties("${test}" PROPERTIES SKIP_RETURN_CODE 77)
  endif()
endfunction()
