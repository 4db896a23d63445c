cmake_minimum_required(VERSION 4.4)

if(NOT CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_SOURCE_DIR)
  include(cmake/Subproject.cmake)
  return()
endif()

# The device library is built to bitcode, which takes the Clang that the plugin serves.
if(NOT DEFINED CMAKE_CXX_COMPILER AND NOT DEFINED ENV{CXX})
  set(CMAKE_CXX_COMPILER clang++-22)
  set(CMAKE_C_COMPILER clang-22)
endif()
project(Falx VERSION 0.1.0 DESCRIPTION "A SYCL 2020 implementation" LANGUAGES C CXX)

option(FALX_BUILD_TESTS "Build the tests and the examples" ON)

include(cmake/BuildSettings.cmake)
include(cmake/Llvm.cmake)
include(cmake/OpenMp.cmake)
include(cmake/SyclExecutable.cmake)
include(cmake/StaticLlvm.cmake)

add_subdirectory(src/portability)
add_subdirectory(src/devicelib)
block()
  # The sources are small, and headers are most of the time that it takes to compile or lint one.
  set(CMAKE_UNITY_BUILD ON)
  set(CMAKE_UNITY_BUILD_BATCH_SIZE 10)
  add_subdirectory(src/codegen)
  add_subdirectory(compiler-plugin)
  add_subdirectory(src/runtime)
  add_subdirectory(src/jit)
  add_subdirectory(backends)
  add_subdirectory(src/tools)
endblock()

include(cmake/Install.cmake)
include(cmake/Packages.cmake)

if(FALX_BUILD_TESTS)
  enable_testing()
  include(cmake/TestConfigurations.cmake)
  add_subdirectory(examples)
  add_subdirectory(tests)
  add_subdirectory(benchmarks EXCLUDE_FROM_ALL)
endif()
