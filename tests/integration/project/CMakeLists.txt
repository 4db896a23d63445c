# A user's project. FALX_SOURCE or FALX_REPOSITORY has it build Falx instead of finding it.
cmake_minimum_required(VERSION 4.4)
project(Squares LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 20)

if(FALX_REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(Falx GIT_REPOSITORY "${FALX_REPOSITORY}" GIT_TAG main)
  FetchContent_MakeAvailable(Falx)
elseif(FALX_SOURCE)
  add_subdirectory("${FALX_SOURCE}" _deps/falx-build)
else()
  find_package(Falx 0.1 REQUIRED)
endif()

add_library(plain STATIC plain.cpp)

add_library(squares STATIC)
add_sycl_to_target(TARGET squares SOURCES squares.cpp)
target_compile_definitions(squares PRIVATE "FACTOR=$<IF:$<CONFIG:Release>,3,2>")
target_compile_options(squares PRIVATE -Wall -Werror $<$<CXX_COMPILER_ID:GNU>:-Wlogical-op>)
target_precompile_headers(squares PRIVATE <vector>)

find_package(OpenMP REQUIRED)
add_executable(app main.cpp)
target_link_libraries(app squares plain OpenMP::OpenMP_CXX)
add_sycl_to_target(TARGET app)

install(TARGETS squares EXPORT Squares)
install(EXPORT Squares DESTINATION lib/cmake/Squares FILE SquaresTargets.cmake)
install(FILES SquaresConfig.cmake DESTINATION lib/cmake/Squares)
