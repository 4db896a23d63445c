set(python /usr/bin/python3 -B)

file(GLOB pages CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/README.md" "${PROJECT_SOURCE_DIR}/docs/*.md")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})
foreach(page IN LISTS pages)
  file(STRINGS "${page}" samples REGEX "^```.|\\./app|app\\.cpp|`falx-info`")
  if(NOT samples)
    continue()
  endif()
  cmake_path(GET page STEM name)
  set(scratch "${CMAKE_CURRENT_BINARY_DIR}/${name}")
  file(MAKE_DIRECTORY "${scratch}")
  falx_add_test(docs/${name} host WORKING_DIRECTORY "${scratch}"
    COMMAND ${python} "${CMAKE_CURRENT_SOURCE_DIR}/run_samples.py" "${page}" "${PROJECT_BINARY_DIR}")
  set_tests_properties(host/docs/${name} PROPERTIES ENVIRONMENT_MODIFICATION
    "PATH=path_list_prepend:${PROJECT_BINARY_DIR}/bin;HOME=set:${scratch};LD_LIBRARY_PATH=set:${FALX_TEST_DRIVER_DIRECTORY}/cuda")
endforeach()

# These start ./dev, which works in build/ and rebuilds parts of it.
function(add_checkout_test configuration pattern)
  set(home "${CMAKE_CURRENT_BINARY_DIR}/home")
  file(MAKE_DIRECTORY "${home}")
  falx_add_test(docs/checkout ${configuration} CONFIGURATIONS all
    COMMAND ${python} "${CMAKE_CURRENT_SOURCE_DIR}/run_in_checkout.py" "${pattern}")
  set_tests_properties(${configuration}/docs/checkout PROPERTIES RUN_SERIAL ON TIMEOUT 3600
    ENVIRONMENT_MODIFICATION "PATH=path_list_prepend:${PROJECT_BINARY_DIR}/bin;HOME=set:${home}")
endfunction()

if(PROJECT_BINARY_DIR STREQUAL "${PROJECT_SOURCE_DIR}/build")
  add_checkout_test(level-zero "level-zero")
  add_checkout_test(host "^(?!.*level-zero)")
endif()
