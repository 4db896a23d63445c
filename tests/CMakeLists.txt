find_package(Catch2 REQUIRED)

# What every test program links: Catch2 with its main, and the headers of support/.
add_library(falx-test-support INTERFACE)
target_include_directories(falx-test-support INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(falx-test-support INTERFACE Catch2::Catch2WithMain)

include(support/RunTest.cmake)

add_library(falx-require-device OBJECT support/require_device.cpp)
target_link_libraries(falx-require-device PRIVATE falx)

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
if(NOT FALX_TEST_DRIVERS)
  list(FILTER suites EXCLUDE REGEX "/(backends|drivers|opencl)/CMakeLists.txt$")
endif()
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()
