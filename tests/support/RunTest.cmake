# Adds a test, GROUP/NAME, that runs the RUN lines of a file in the calling folder.
function(falx_add_run_test group file)
  cmake_path(REMOVE_EXTENSION file OUTPUT_VARIABLE name)
  add_test(NAME "${group}/${name}"
    COMMAND "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/run-test"
      "${CMAKE_CURRENT_SOURCE_DIR}/${file}" "${CMAKE_CURRENT_BINARY_DIR}/scratch/${name}")
  set_tests_properties("${group}/${name}" PROPERTIES LABELS "${group}" TIMEOUT 300
    ENVIRONMENT "${falx_test_environment}"
    ENVIRONMENT_MODIFICATION
    "PATH=path_list_prepend:${LLVM_TOOLS_BINARY_DIR};PATH=path_list_prepend:${PROJECT_BINARY_DIR}/bin")
endfunction()
