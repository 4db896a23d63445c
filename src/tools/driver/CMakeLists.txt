add_executable(falx-driver flags.cpp main.cpp response_files.cpp)
set_target_properties(falx-driver PROPERTIES OUTPUT_NAME falx++)
target_link_libraries(falx-driver PRIVATE falx-llvm-headers falx-llvm-static)
target_compile_definitions(falx-driver PRIVATE "FALX_CLANG=\"${FALX_CLANG}\"")
add_dependencies(falx-driver falx-plugin)

configure_file(falx.cfg "${FALX_MODULE_DIRECTORY}/falx.cfg" COPYONLY)
