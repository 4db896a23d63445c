# What find_package(Falx) reads. docs/cmake.md is the manual.

include("${CMAKE_CURRENT_LIST_DIR}/FalxTargets.cmake")
falx_import("${CMAKE_CURRENT_LIST_DIR}/../../.." "${CMAKE_CURRENT_LIST_DIR}/../../../include")
