add_library(falx-codegen-opencl-c STATIC builtin_wrappers.cpp kernels.cpp)
target_link_libraries(falx-codegen-opencl-c PUBLIC falx-codegen-image)

# Never built: it shows clang-tidy and editors a header that only falx-jit compiles.
add_library(falx-opencl-c-header OBJECT EXCLUDE_FROM_ALL
  "${PROJECT_SOURCE_DIR}/include/falx/opencl_c_builtins.hpp")
set_source_files_properties("${PROJECT_SOURCE_DIR}/include/falx/opencl_c_builtins.hpp"
  PROPERTIES LANGUAGE CXX COMPILE_OPTIONS -Wno-pragma-once-outside-header)
target_link_libraries(falx-opencl-c-header PRIVATE falx-headers)
