# falx-llvm-headers: what code that includes LLVM or Clang needs. It links nothing, because the
# plugin takes both from the compiler that loads it; programs add the `LLVM` library themselves.

find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22/lib/cmake/llvm)
find_program(FALX_CLANG clang++ PATHS "${LLVM_TOOLS_BINARY_DIR}" NO_DEFAULT_PATH REQUIRED)

add_library(falx-llvm-headers INTERFACE)
target_include_directories(falx-llvm-headers SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_link_libraries(falx-llvm-headers INTERFACE falx-headers)
