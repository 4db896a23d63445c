# What a long job meets: failing drivers, scarce memory, many threads and damaged input.
falx_add_sycl_executable(falx-random-graphs random_graphs.cpp)
falx_add_sycl_executable(falx-short-job short_job.cpp)
add_library(falx-failing-driver MODULE failing_driver.cpp)
target_link_libraries(falx-failing-driver PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(falx-failing-driver PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY "${FALX_TEST_DRIVER_DIRECTORY}")

# The readers are compiled again, so that libFuzzer can see their branches.
set(readers jit/cache_entry jit/cache_limit jit/files jit/image_reader jit/protocol runtime/settings)
list(TRANSFORM readers REPLACE ".+" "${PROJECT_SOURCE_DIR}/src/\\0.cpp")
add_executable(falx-fuzz-readers fuzz_readers.cpp ${readers})
set(fuzzing -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
target_compile_options(falx-fuzz-readers PRIVATE -O1 ${fuzzing})
target_link_options(falx-fuzz-readers PRIVATE ${fuzzing})
target_link_libraries(falx-fuzz-readers PRIVATE falx falx-llvm-headers falx-llvm-static)
set_target_properties(falx-fuzz-readers PROPERTIES UNITY_BUILD ON)

falx_add_run_test(robustness scarce_memory.cpp CONFIGURATION host)
foreach(configuration IN ITEMS host opencl-usm)
  falx_add_test(robustness/random_graphs ${configuration} COMMAND falx-random-graphs 0 20)
endforeach()

function(add_script_test name configuration script)
  falx_add_test(robustness/${name} ${configuration}
    COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/${script}.sh" "${PROJECT_BINARY_DIR}" ${ARGN})
endfunction()

add_script_test(thread_sanitizer host sanitized thread)
add_script_test(address_sanitizer host sanitized address,undefined)
add_script_test(fuzzers host fuzz 3)
if(FALX_TEST_DRIVERS)
  foreach(configuration IN ITEMS opencl-usm level-zero cuda)
    add_script_test(some_failing_calls ${configuration} failing_calls ${configuration}-some 11)
    add_script_test(failing_calls ${configuration} failing_calls ${configuration} 1 CONFIGURATIONS all)
  endforeach()
endif()
