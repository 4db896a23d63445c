# The configurations that tests run in. docs/testing.md describes them.

set(FALX_TEST_OPENCL_VENDORS "" CACHE PATH
  "The folder of .icd files that tests use; empty for the system's drivers")
set(FALX_TEST_INTEL_VENDORS "" CACHE PATH "The folder with the .icd file of Intel's CPU runtime")
set(FALX_TEST_PTXAS ptxas CACHE STRING "NVIDIA's assembler, which checks PTX")
option(FALX_TEST_REQUIRE_DRIVERS "Fail tests, not skip them, without their driver" OFF)

# Unlike Falx itself, some tests call the drivers, and so link their loaders.
find_library(FALX_TEST_OPENCL_LOADER NAMES OpenCL libOpenCL.so.1)
find_library(FALX_TEST_LEVEL_ZERO_LOADER ze_loader)
if(FALX_TEST_OPENCL_LOADER AND FALX_TEST_LEVEL_ZERO_LOADER
    AND TARGET falx-opencl AND TARGET falx-level-zero)
  set(FALX_TEST_DRIVERS ON)
elseif(FALX_TEST_REQUIRE_DRIVERS)
  message(FATAL_ERROR "The tests need Debian's ocl-icd-opencl-dev and libze-dev.")
else()
  message(NOTICE "Leaving out the drivers' own tests. They need ocl-icd-opencl-dev and libze-dev.")
endif()
set(FALX_TEST_DRIVER_DIRECTORY "${PROJECT_BINARY_DIR}/tests/drivers")

# For every test.
set(falx_test_environment
  "FALX_CACHE_DIR=${PROJECT_BINARY_DIR}/test-caches/falx"
  "POCL_CACHE_DIR=${PROJECT_BINARY_DIR}/test-caches/pocl")
if(FALX_TEST_OPENCL_VENDORS)
  list(APPEND falx_test_environment "OCL_ICD_VENDORS=${FALX_TEST_OPENCL_VENDORS}")
endif()

set(falx_environment_host FALX_BACKEND=host)
set(falx_environment_gcc FALX_BACKEND=host)
set(falx_environment_fibers FALX_BACKEND=host FALX_HOST_EXECUTOR=fibers)
set(falx_environment_debug FALX_BACKEND=host FALX_DEBUG=1)
set(falx_environment_avx2 FALX_BACKEND=host FALX_HOST_ISA=avx2)
set(falx_environment_sse2 FALX_BACKEND=host FALX_HOST_ISA=sse2)

set(falx_memory_models usm system-svm device-address coarse-svm)
set(falx_checking_layer "OPENCL_LAYERS=${FALX_TEST_DRIVER_DIRECTORY}/libfalx-checking-layer.so")
foreach(model IN LISTS falx_memory_models ITEMS device-address-bare coarse-svm-bare)
  string(REPLACE -bare "" setting ${model})
  set(falx_environment_opencl-${model} FALX_BACKEND=opencl FALX_OPENCL_MEMORY=${setting})
  set(falx_environment_checked-${model} ${falx_environment_opencl-${model}}
    "${falx_checking_layer}" FALX_TEST_LAYER_MODEL=${model})
endforeach()

# With no folder, the loader is pointed at one that has no driver.
set(falx_intel "OCL_ICD_VENDORS=${FALX_TEST_INTEL_VENDORS}")
if(NOT FALX_TEST_INTEL_VENDORS)
  set(falx_intel "OCL_ICD_VENDORS=${PROJECT_BINARY_DIR}")
endif()
set(falx_environment_intel FALX_BACKEND=opencl "${falx_intel}")

set(falx_level_zero_driver ZE_ENABLE_VALIDATION_LAYER=1 ZE_ENABLE_PARAMETER_VALIDATION=1
  "ZE_ENABLE_ALT_DRIVERS=${FALX_TEST_DRIVER_DIRECTORY}/libfalx-level-zero-driver.so")
set(falx_environment_level-zero FALX_BACKEND=level-zero ${falx_level_zero_driver})
set(falx_environment_level-zero-intel ${falx_environment_level-zero} "${falx_intel}")

set(falx_environment_cuda FALX_BACKEND=cuda "LD_LIBRARY_PATH=${FALX_TEST_DRIVER_DIRECTORY}/cuda")
set(falx_environment_cuda-idle ${falx_environment_cuda} FALX_TEST_CUDA=idle)
set(falx_environment_cuda-special ${falx_environment_cuda} FALX_FORCE_SPECIALIZATION=1)

# falx_add_test(NAME CONFIGURATION ARGUMENTS...) adds the test CONFIGURATION/NAME, with the
# arguments of add_test. Where it needs a driver, exit status 77 means that there is no device.
function(falx_add_test name configuration)
  set(test "${configuration}/${name}")
  add_test(NAME "${test}" ${ARGN})
  set_tests_properties("${test}" PROPERTIES LABELS "${configuration}" TIMEOUT 600
    ENVIRONMENT "${falx_test_environment};${falx_environment_${configuration}}")
  if(NOT FALX_BACKEND=host IN_LIST falx_environment_${configuration}
      AND NOT FALX_TEST_REQUIRE_DRIVERS)
    set_tests_properties("${test}" PROPERTIES SKIP_RETURN_CODE 77)
  endif()
endfunction()
