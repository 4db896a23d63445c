foreach(example IN ITEMS heat histogram matrix_product nbody ray_tracer vector_sum)
  falx_add_sycl_executable(example-${example} ${example}.cpp)
  set_target_properties(example-${example} PROPERTIES
    OUTPUT_NAME ${example} RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  add_dependencies(example-${example} falx-backends falx-jit)
  falx_add_test(examples/${example} host COMMAND example-${example})
  falx_add_test(examples/${example} debug COMMAND example-${example} CONFIGURATIONS all)
  # It is too short to tell a missing device from a failure.
  if(NOT example STREQUAL vector_sum)
    falx_add_test(examples/${example} opencl-usm COMMAND example-${example})
  endif()
endforeach()

# Scripts in tests/ build these as a user would. As targets they are linted too.
add_library(examples-for-lint OBJECT EXCLUDE_FROM_ALL python/smooth.cpp)
target_link_libraries(examples-for-lint PRIVATE falx)
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI QUIET COMPONENTS CXX)
if(MPI_FOUND)
  target_sources(examples-for-lint PRIVATE mpi/stencil.cpp)
  target_link_libraries(examples-for-lint PRIVATE MPI::MPI_CXX)
endif()
