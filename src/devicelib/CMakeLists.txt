# Every .cpp here but embedded.cpp becomes unoptimized bitcode for no particular processor. The
# target falx-devicelib holds the joined bitcode as data.

find_program(FALX_LLVM_LINK llvm-link PATHS "${LLVM_TOOLS_BINARY_DIR}" NO_DEFAULT_PATH REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM sources "${CMAKE_CURRENT_SOURCE_DIR}/embedded.cpp")

set(flags -std=c++20 -Wall -Wextra -O2 -Xclang -disable-llvm-passes -fno-builtin -fno-exceptions
  -fno-math-errno -ffp-contract=off "-I${PROJECT_SOURCE_DIR}/include" "-I${PROJECT_SOURCE_DIR}/src")

set(parts)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  set(part "${CMAKE_CURRENT_BINARY_DIR}/${name}.bc")
  add_custom_command(OUTPUT "${part}"
    COMMAND "${FALX_CLANG}" ${flags} -MD -MF "${part}.d" -emit-llvm -c "${source}" -o "${part}"
    DEPENDS "${source}" DEPFILE "${part}.d" VERBATIM)
  list(APPEND parts "${part}")
endforeach()

set(library "${CMAKE_CURRENT_BINARY_DIR}/falx-devicelib.bc")
add_custom_command(OUTPUT "${library}"
  COMMAND "${FALX_LLVM_LINK}" ${parts} -o "${library}" DEPENDS ${parts} VERBATIM)

add_library(falx-devicelib STATIC embedded.cpp)
target_link_libraries(falx-devicelib PUBLIC falx-headers)
target_compile_definitions(falx-devicelib PRIVATE "FALX_DEVICELIB_FILE=\"${library}\"")
set_source_files_properties(embedded.cpp PROPERTIES OBJECT_DEPENDS "${library}")

# Never built: it puts the sources into compile_commands.json, for editors and clang-tidy.
add_library(falx-devicelib-sources OBJECT EXCLUDE_FROM_ALL ${sources})
target_link_libraries(falx-devicelib-sources PRIVATE falx-headers)
target_compile_options(falx-devicelib-sources PRIVATE -fno-builtin)
