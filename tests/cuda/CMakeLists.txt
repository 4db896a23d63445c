# CI has no GPU: it builds these, and `./dev pack` takes them to one.
falx_add_sycl_executable(falx-cuda-tests on_a_gpu.cpp)
target_include_directories(falx-cuda-tests PRIVATE "${PROJECT_SOURCE_DIR}/backends")
target_compile_options(falx-cuda-tests PRIVATE -O1)
target_link_libraries(falx-cuda-tests PRIVATE falx-test-support falx-require-device)

add_library(falx-cuda-driver SHARED test_driver.cpp)
target_link_libraries(falx-cuda-driver PRIVATE falx-headers)
target_include_directories(falx-cuda-driver PUBLIC "${PROJECT_SOURCE_DIR}/backends")
set_target_properties(falx-cuda-driver PROPERTIES
  OUTPUT_NAME cuda SOVERSION 1 LIBRARY_OUTPUT_DIRECTORY "${FALX_TEST_DRIVER_DIRECTORY}/cuda")

falx_add_sycl_executable(falx-cuda-driver-tests on_test_driver.cpp)
target_compile_options(falx-cuda-driver-tests PRIVATE -O1)
target_link_libraries(falx-cuda-driver-tests PRIVATE falx-test-support falx-cuda-driver)
falx_add_test(test_driver cuda COMMAND falx-cuda-driver-tests)
falx_add_test(fault cuda COMMAND falx-cuda-driver-tests "[fault]")
falx_add_run_test(cuda discovery.test CONFIGURATION cuda)

foreach(program IN ITEMS api differential cuda)
  falx_add_test(ptxas/${program} cuda COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/assemble"
    "${FALX_TEST_PTXAS}" $<TARGET_FILE:falx-jit> $<TARGET_FILE:falx-${program}-tests>)
endforeach()
