add_library(falx-codegen STATIC
  builtins.cpp kernel.cpp limb_arithmetic.cpp math_functions.cpp pipeline.cpp rewriting.cpp
  source_lines.cpp)
target_link_libraries(falx-codegen PUBLIC falx-llvm-headers)

add_subdirectory(passes)
add_subdirectory(spirv)
add_subdirectory(cpu)
add_subdirectory(ptx)
add_subdirectory(opencl_c)

add_library(falx-codegen-image STATIC image_builder.cpp)
target_link_libraries(falx-codegen-image PUBLIC falx-codegen-spirv falx-codegen)
