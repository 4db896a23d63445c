# Uses the installed library, and knows nothing of SYCL.
cmake_minimum_required(VERSION 4.4)
project(User LANGUAGES CXX)

find_package(Squares REQUIRED)
file(WRITE "${PROJECT_BINARY_DIR}/user.cpp" "int last_square(); int main() { return last_square() != 147; }")
add_executable(user "${PROJECT_BINARY_DIR}/user.cpp")
target_link_libraries(user squares)
