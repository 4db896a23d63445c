# What takes particular drivers to test.
set(module "${CMAKE_CURRENT_BINARY_DIR}/kernels.spv")
add_custom_command(OUTPUT "${module}"
  COMMAND spirv-as --target-env spv1.0 "${CMAKE_CURRENT_SOURCE_DIR}/kernels.spvasm" -o "${module}"
  DEPENDS kernels.spvasm VERBATIM)

falx_add_sycl_executable(falx-backend-tests
  checked_memory.cpp level_zero.cpp several_devices.cpp spirv_modules.cpp "${module}")
target_compile_definitions(falx-backend-tests PRIVATE "FALX_TEST_MODULE=\"${module}\""
  "FALX_TEST_DRIVER_DIRECTORY=\"${FALX_TEST_DRIVER_DIRECTORY}\"")
target_compile_options(falx-backend-tests PRIVATE -O1)
target_link_libraries(falx-backend-tests PRIVATE falx-test-support falx-require-device
  "${FALX_TEST_OPENCL_LOADER}" "${FALX_TEST_LEVEL_ZERO_LOADER}" ${CMAKE_DL_LIBS})

function(add_backend_test name tags)
  foreach(configuration IN LISTS ARGN)
    falx_add_test(${name} ${configuration} COMMAND falx-backend-tests "${tags}")
  endforeach()
endfunction()

add_backend_test(spirv_modules "[spirv]" opencl-usm checked-device-address intel level-zero)
add_backend_test(level_zero "[level-zero]" level-zero)
add_backend_test(checked_memory "[checked]" checked-coarse-svm checked-device-address)

# Two PoCL devices, in each memory model, with one context and with two.
set(two_devices "POCL_DEVICES=cpu cpu")
foreach(model IN LISTS falx_memory_models)
  set(falx_environment_two-${model} ${falx_environment_opencl-${model}} "${two_devices}")
  add_backend_test(several_devices "[several]" two-${model})
endforeach()
set(falx_environment_two-checked ${falx_environment_checked-usm} "${two_devices}")
set(falx_environment_two-apart ${falx_environment_two-checked} FALX_OPENCL_SHARED_CONTEXT=0)
add_backend_test(several_devices "[several],[moves]" two-checked two-apart)

# The host, PoCL, Intel's runtime and Level Zero at once.
set(vendors "${CMAKE_CURRENT_BINARY_DIR}/vendors")
file(REMOVE_RECURSE "${vendors}")
file(GLOB icd_files "${FALX_TEST_OPENCL_VENDORS}/*.icd" "${FALX_TEST_INTEL_VENDORS}/*.icd")
file(COPY ${icd_files} DESTINATION "${vendors}")
set(falx_environment_every-backend FALX_BACKEND=host,opencl,level-zero ${falx_level_zero_driver}
  "OCL_ICD_VENDORS=${vendors}")
if(FALX_TEST_REQUIRE_DRIVERS OR (FALX_TEST_OPENCL_VENDORS AND FALX_TEST_INTEL_VENDORS))
  add_backend_test(several_devices "[several],[every]" every-backend)
endif()

falx_add_run_test(backends binary_cache.cpp CONFIGURATION level-zero)
falx_add_run_test(backends intel_binary_cache.test CONFIGURATION intel)
falx_add_run_test(backends layer_rules.cpp CONFIGURATION checked-coarse-svm)
falx_add_run_test(backends level_zero_rules.cpp CONFIGURATION level-zero)
falx_add_run_test(backends unused_drivers.cpp)
