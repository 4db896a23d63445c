add_library(falx-codegen-spirv STATIC compile.cpp)
target_link_libraries(falx-codegen-spirv PUBLIC falx-codegen)
