cmake_minimum_required(VERSION 4.4)
project(Ported LANGUAGES CXX)
add_executable(ported app.cpp)
