foreach(example IN ITEMS heat histogram matrix_product nbody)
  falx_add_sycl_executable(example-${example} ${example}.cpp)
  set_target_properties(example-${example} PROPERTIES
    OUTPUT_NAME ${example} RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  add_dependencies(example-${example} falx-backends falx-jit)
  foreach(configuration IN ITEMS host opencl-usm)
    falx_add_test(examples/${example} ${configuration} COMMAND example-${example})
  endforeach()
endforeach()
