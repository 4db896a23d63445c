# Every .cpp here but embedded.cpp becomes unoptimized bitcode for no particular processor; those
# in forms/ become optimized, scalar bitcode. The target falx-devicelib holds both libraries as data.

find_program(FALX_LLVM_LINK llvm-link PATHS "${LLVM_TOOLS_BINARY_DIR}" NO_DEFAULT_PATH REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM sources "${CMAKE_CURRENT_SOURCE_DIR}/embedded.cpp")

file(GLOB form_sources CONFIGURE_DEPENDS forms/*.cpp)

set(flags -std=c++${CMAKE_CXX_STANDARD} -Wall -Wextra -O2 -fno-builtin -fno-exceptions -fno-math-errno
  -ffp-contract=off "-I${PROJECT_SOURCE_DIR}/include" "-I${PROJECT_SOURCE_DIR}/src")

function(add_bitcode library)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;FLAGS")
  set(parts)
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(GET source STEM name)
    set(part "${CMAKE_CURRENT_BINARY_DIR}/${name}.bc")
    add_custom_command(OUTPUT "${part}"
      COMMAND "${FALX_CLANG}" ${flags} ${arg_FLAGS} -MD -MF "${part}.d" -emit-llvm
        -c "${source}" -o "${part}"
      DEPENDS "${source}" DEPFILE "${part}.d" VERBATIM)
    list(APPEND parts "${part}")
  endforeach()
  add_custom_command(OUTPUT "${library}"
    COMMAND "${FALX_LLVM_LINK}" ${parts} -o "${library}" DEPENDS ${parts} VERBATIM)
endfunction()

set(library "${CMAKE_CURRENT_BINARY_DIR}/falx-devicelib.bc")
add_bitcode("${library}" SOURCES ${sources} FLAGS -Xclang -disable-llvm-passes)
set(math_forms "${CMAKE_CURRENT_BINARY_DIR}/falx-math-forms.bc")
add_bitcode("${math_forms}" SOURCES ${form_sources} FLAGS -fno-vectorize -fno-slp-vectorize)

add_library(falx-devicelib STATIC embedded.cpp)
target_link_libraries(falx-devicelib PUBLIC falx-headers)
target_compile_definitions(falx-devicelib PRIVATE
  "FALX_DEVICELIB_FILE=\"${library}\"" "FALX_MATH_FORMS_FILE=\"${math_forms}\"")
set_source_files_properties(embedded.cpp PROPERTIES OBJECT_DEPENDS "${library};${math_forms}")

# Never built: it puts the sources into compile_commands.json, for editors and clang-tidy.
add_library(falx-devicelib-sources OBJECT EXCLUDE_FROM_ALL ${sources} ${form_sources})
target_link_libraries(falx-devicelib-sources PRIVATE falx-headers)
target_compile_options(falx-devicelib-sources PRIVATE -fno-builtin)
