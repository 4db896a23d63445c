# A user's project, which install.sh builds against an installed Falx.
cmake_minimum_required(VERSION 4.4)
project(Consumer LANGUAGES CXX)

find_package(Falx 0.1 REQUIRED)
add_executable(program program.cpp)
add_sycl_to_target(TARGET program)
