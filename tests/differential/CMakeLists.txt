# Random kernels must give the same bits compiled as on the fiber executor.
set(FALX_DIFFERENTIAL_SEED 1 CACHE STRING "The seed of the first random kernel")
set(FALX_DIFFERENTIAL_COUNT 32 CACHE STRING "The number of random kernels")
set(FALX_DIFFERENTIAL_SIZE full CACHE STRING "The size of the random kernels: small or full")

add_executable(falx-generate-kernels
  generator/actions.cpp
  generator/body.cpp
  generator/control_flow.cpp
  generator/expressions.cpp
  generator/main.cpp
  generator/plan.cpp
  generator/terms.cpp
)
add_custom_command(OUTPUT kernels.cpp DEPENDS falx-generate-kernels
  COMMAND falx-generate-kernels
    ${FALX_DIFFERENTIAL_SIZE} ${FALX_DIFFERENTIAL_SEED} ${FALX_DIFFERENTIAL_COUNT} kernels.cpp)

add_library(falx-differential-harness OBJECT harness.cpp)
target_link_libraries(falx-differential-harness PUBLIC falx falx-test-support)

falx_add_sycl_executable(falx-differential-tests "${CMAKE_CURRENT_BINARY_DIR}/kernels.cpp")
target_link_libraries(falx-differential-tests PRIVATE falx-differential-harness falx-require-device)
# The host's copy would not fuse the same operations. Generated code is not linted.
target_compile_options(falx-differential-tests PRIVATE -O1 -ffalx-keep-host-kernels -ffp-contract=off -w)
set_target_properties(falx-differential-tests PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
add_dependencies(falx-differential-tests falx-host)

function(add_differential_test configuration name filter)
  falx_add_test("differential/${name}" ${configuration} COMMAND falx-differential-tests "${filter}")
  set(test "${configuration}/differential/${name}")
  set_property(TEST "${test}" APPEND PROPERTY LABELS differential)
  set_property(TEST "${test}" PROPERTY ENVIRONMENT_MODIFICATION ${ARGN})
endfunction()

# Runs one of the four parts of the kernels in each of these layouts.
function(sweep_layouts configuration)
  set(part 0)
  foreach(layout IN LISTS ARGN)
    add_differential_test(${configuration} ${layout} "[part${part}]" FALX_FORCE_LAYOUT=set:${layout})
    math(EXPR part "(${part} + 1) % 4")
  endforeach()
endfunction()

add_differential_test(host chosen "*")
add_differential_test(host specialized "[part1]" FALX_FORCE_SPECIALIZATION=set:1)
sweep_layouts(host 16x2 32x1 8x4@1 4x2@2)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  sweep_layouts(avx2 8x1 8x2@1 16x1 8x2)
  sweep_layouts(sse2 4x2 8x1 4x1@1 1x1)
endif()
# The fiber executor's sub-groups are not the driver's.
add_differential_test(opencl-usm driver "[part0]~[sub_groups]" FALX_BACKEND=string_append:,host)
if(FALX_TEST_DRIVERS)
  set(beside_fibers FALX_BACKEND=string_append:,host)
  add_differential_test(cuda chosen "[part0]" ${beside_fibers})
  add_differential_test(cuda 4 "[part1]" ${beside_fibers} FALX_FORCE_MERGE=set:4)
  add_differential_test(cuda 2@1a "[part2]" ${beside_fibers} FALX_FORCE_MERGE=set:2@1a)
  add_differential_test(cuda-special 2a "[part3]" ${beside_fibers} FALX_FORCE_MERGE=set:2a)
endif()

falx_add_run_test(differential forced_layout.test CONFIGURATION host)
