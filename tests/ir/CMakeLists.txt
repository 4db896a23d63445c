add_executable(falx-opt falx_opt.cpp)
target_link_libraries(falx-opt PRIVATE falx-codegen falx-codegen-cpu falx-codegen-ptx
  falx-codegen-spirv LLVM)

file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.ll)
foreach(file IN LISTS files)
  falx_add_run_test(ir "${file}")
endforeach()
