# Falx under add_subdirectory or FetchContent. It gets a build of its own, with Clang 22, so the
# project's compiler and settings and Falx's do not touch each other.

include(ExternalProject)
include("${CMAKE_CURRENT_LIST_DIR}/package/FalxTargets.cmake")

set(tree "${CMAKE_CURRENT_BINARY_DIR}/tree")
ExternalProject_Add(falx-build
  SOURCE_DIR "${CMAKE_CURRENT_SOURCE_DIR}"
  BINARY_DIR "${tree}"
  CMAKE_ARGS -DCMAKE_C_COMPILER=clang-22 -DCMAKE_CXX_COMPILER=clang++-22 -DFALX_BUILD_TESTS=OFF
    -DCMAKE_C_FLAGS= -DCMAKE_CXX_FLAGS=
  INSTALL_COMMAND ""
  BUILD_BYPRODUCTS "${tree}/lib/libfalx.so")

falx_import("${tree}" "${CMAKE_CURRENT_SOURCE_DIR}/include")
add_dependencies(Falx::sycl falx-build)
