# falx_add_run_test(GROUP FILE) adds the test GROUP/NAME, which runs the RUN lines of a file in the
# calling folder. With CONFIGURATION C, it adds C/GROUP/NAME in that configuration's environment.
# ONLY_IN_ALL leaves it to `./dev test --all`.
function(falx_add_run_test group file)
  cmake_parse_arguments(PARSE_ARGV 2 arg ONLY_IN_ALL CONFIGURATION "")
  cmake_path(REMOVE_EXTENSION file OUTPUT_VARIABLE name)
  set(test "${group}/${name}")
  set(command "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/run-test" "${CMAKE_CURRENT_SOURCE_DIR}/${file}"
    "${CMAKE_CURRENT_BINARY_DIR}/scratch/${name}${arg_CONFIGURATION}")
  if(arg_ONLY_IN_ALL)
    list(APPEND command CONFIGURATIONS all)
  endif()
  if(arg_CONFIGURATION)
    falx_add_test("${test}" ${arg_CONFIGURATION} COMMAND ${command})
    set(test "${arg_CONFIGURATION}/${test}")
  else()
    add_test(NAME "${test}" COMMAND ${command})
    set_tests_properties("${test}" PROPERTIES ENVIRONMENT "${falx_test_environment}" TIMEOUT 300)
  endif()
  set_property(TEST "${test}" APPEND PROPERTY LABELS "${group}")
  set_property(TEST "${test}" PROPERTY ENVIRONMENT_MODIFICATION
    "PATH=path_list_prepend:${LLVM_TOOLS_BINARY_DIR}"
    "PATH=path_list_prepend:${PROJECT_BINARY_DIR}/bin")
endfunction()
