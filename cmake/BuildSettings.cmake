# Settings that every target of the project shares.

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2")

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra)
add_link_options(LINKER:--enable-new-dtags)  # So that LD_LIBRARY_PATH comes first.

# Clang takes its standard library from GCC. A failure is not cached, so that a remedy is noticed.
try_compile(has_libstdcxx_16 SOURCE_FROM_CONTENT check.cpp [[
  #include <version>
  static_assert(_GLIBCXX_RELEASE >= 16);
  int main() {}
]] NO_CACHE)
if(NOT has_libstdcxx_16)
  message(FATAL_ERROR "Falx needs the C++ library of GCC 16, and ${CMAKE_CXX_COMPILER} does not "
    "find it. Install GCC 16. If it is outside /usr, add --gcc-install-dir=FOLDER to Clang's "
    "configuration file, with the folder that 'g++ -print-search-dirs' names first.")
endif()

# The build tree has the layout of an install, so that each part finds the others in one way:
# bin/ has the tools, lib/ has libfalx, and lib/falx/ has the backends and the plugin.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
set(FALX_MODULE_DIRECTORY "${PROJECT_BINARY_DIR}/lib/falx")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/include" "${PROJECT_BINARY_DIR}/include" SYMBOLIC)

# Public headers are <sycl/...> and <falx/...>; private ones are named from src/.
add_library(falx-headers INTERFACE)
target_include_directories(falx-headers INTERFACE
  "${PROJECT_SOURCE_DIR}/include" "${PROJECT_SOURCE_DIR}/src")
