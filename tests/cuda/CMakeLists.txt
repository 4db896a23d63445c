falx_add_sycl_executable(falx-cuda-tests backend.cpp)
target_include_directories(falx-cuda-tests PRIVATE "${PROJECT_SOURCE_DIR}/backends")
target_compile_options(falx-cuda-tests PRIVATE -O1)
target_link_libraries(falx-cuda-tests PRIVATE falx-test-support falx-require-device)

foreach(program IN ITEMS api differential cuda)
  falx_add_test(ptxas/${program} cuda COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/assemble"
    "${FALX_TEST_PTXAS}" $<TARGET_FILE:falx-jit> $<TARGET_FILE:falx-${program}-tests>)
endforeach()

if(NOT FALX_TEST_DRIVERS)
  return()
endif()
falx_add_sycl_executable(falx-cuda-driver-tests on_test_driver.cpp)
target_compile_options(falx-cuda-driver-tests PRIVATE -O1)
target_link_libraries(falx-cuda-driver-tests PRIVATE falx-test-support falx-cuda-driver)
falx_add_test(test_driver cuda-idle COMMAND falx-cuda-driver-tests)
falx_add_run_test(cuda discovery.test CONFIGURATION cuda)
# Without a cache, each kernel has to be compiled.
set(uncached env FALX_CACHE_DIR=/dev/null $<TARGET_FILE:falx-cuda-tests>)
falx_add_test(fault cuda COMMAND ${uncached} "[fault]")
falx_add_test(interop cuda COMMAND ${uncached} "~[hardware]~[fault]")
