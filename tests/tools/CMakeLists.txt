# Each script tests one topic from outside, as a user would, in a scratch folder of its own.
falx_add_sycl_executable(tools-program program.cpp)
set_target_properties(tools-program PROPERTIES
  OUTPUT_NAME program RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
add_dependencies(tools-program falx-host falx-jit)

add_library(tools-dying-write MODULE dying_write.cpp)
set_target_properties(tools-dying-write PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

foreach(topic IN ITEMS cache compiler_process emit parallel precompiled_header)
  falx_add_test(tools/${topic} host
    COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/${topic}.sh" "${PROJECT_BINARY_DIR}")
endforeach()
if(FALX_TEST_DRIVERS)
  falx_add_test(tools/parallel cuda
    COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/parallel.sh" "${PROJECT_BINARY_DIR}" cuda)
endif()

# No public call asks for a background compilation, so this one uses the loader itself.
falx_add_sycl_executable(tools-background background.cpp)
set_target_properties(tools-background PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(tools-background PRIVATE falx-test-support falx-jit-client)
falx_add_test(tools/background host COMMAND tools-background)
set_tests_properties(host/tools/background PROPERTIES TIMEOUT 120)
