# One test for each page that has a sample.
file(GLOB pages CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/README.md" "${PROJECT_SOURCE_DIR}/docs/*.md")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})
foreach(page IN LISTS pages)
  file(STRINGS "${page}" fences REGEX "^```.")
  if(NOT fences)
    continue()
  endif()
  cmake_path(GET page STEM name)
  set(scratch "${CMAKE_CURRENT_BINARY_DIR}/${name}")
  file(MAKE_DIRECTORY "${scratch}")
  falx_add_test(docs/${name} host WORKING_DIRECTORY "${scratch}"
    COMMAND /usr/bin/python3 "${CMAKE_CURRENT_SOURCE_DIR}/run_samples.py" "${page}"
      "${PROJECT_BINARY_DIR}")
  set_tests_properties(host/docs/${name} PROPERTIES ENVIRONMENT_MODIFICATION
    "PATH=path_list_prepend:${PROJECT_BINARY_DIR}/bin;HOME=set:${scratch};LD_LIBRARY_PATH=set:${FALX_TEST_DRIVER_DIRECTORY}/cuda")
endforeach()
