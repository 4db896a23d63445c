add_executable(falx-driver
  choose_header.cpp compilation.cpp flags.cpp header_cache.cpp main.cpp preamble.cpp
  response_files.cpp)
set_target_properties(falx-driver PROPERTIES OUTPUT_NAME falx++)
target_link_libraries(falx-driver PRIVATE falx-jit-common falx-llvm-headers falx-llvm-static)
target_compile_definitions(falx-driver PRIVATE "FALX_CLANG=\"${FALX_CLANG}\"")
add_dependencies(falx-driver falx-plugin)

configure_file(falx.cfg "${FALX_MODULE_DIRECTORY}/falx.cfg" COPYONLY)
configure_file(precompiled.hpp "${FALX_MODULE_DIRECTORY}/precompiled.hpp" COPYONLY)
configure_file(clang++.cfg "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/clang++.cfg" COPYONLY)
file(MAKE_DIRECTORY "${FALX_MODULE_DIRECTORY}/include")
foreach(folder IN ITEMS CL falx sycl)
  file(CREATE_LINK "../../../include/${folder}" "${FALX_MODULE_DIRECTORY}/include/${folder}" SYMBOLIC)
endforeach()
