# Each script tries one way of installing, building with or shipping Falx.
function(add_integration_test name configuration script)
  cmake_parse_arguments(PARSE_ARGV 3 given "" CONFIGURATIONS "")
  set(only)
  if(given_CONFIGURATIONS)
    set(only CONFIGURATIONS ${given_CONFIGURATIONS})
  endif()
  falx_add_test(integration/${name} ${configuration} ${only}
    COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/${script}.sh" "${PROJECT_BINARY_DIR}"
      ${given_UNPARSED_ARGUMENTS})
endfunction()

foreach(topic IN ITEMS cmake_package cmake_subproject install library_only mpi python)
  add_integration_test(${topic} host ${topic})
endforeach()
add_integration_test(ship host ship)

add_integration_test(cmake_subproject_built host cmake_subproject built CONFIGURATIONS all)
set_tests_properties(host/integration/cmake_subproject_built PROPERTIES TIMEOUT 1800 PROCESSORS 2)
foreach(release IN ITEMS bookworm trixie)
  add_integration_test(${release} host debian ${release} CONFIGURATIONS all)
  set_tests_properties(host/integration/${release} PROPERTIES
    TIMEOUT 1800 SKIP_RETURN_CODE 77 RESOURCE_LOCK cpack)
endforeach()
