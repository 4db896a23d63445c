# falx_add_sycl_executable(NAME SOURCES...): a program whose sources the build tree's falx++
# compiles. It runs as a launcher, so compile_commands.json holds plain Clang commands.
function(falx_add_sycl_executable name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE falx)
  # This replaces ccache, which would not notice a changed plugin.
  set_target_properties(${name} PROPERTIES
    CXX_COMPILER_LAUNCHER "${PROJECT_BINARY_DIR}/bin/falx++;--falx-launcher")
  add_dependencies(${name} falx-driver)
  set_property(SOURCE ${ARGN} APPEND PROPERTY OBJECT_DEPENDS
    "${FALX_MODULE_DIRECTORY}/libfalx-plugin.so" "${FALX_MODULE_DIRECTORY}/falx.cfg")
endfunction()

# falx_add_gcc_executable(NAME SOURCES...): a program that has headers and library alone. The
# launcher puts g++ in place of the compiler.
function(falx_add_gcc_executable name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE falx)
  set_target_properties(${name} PROPERTIES
    CXX_COMPILER_LAUNCHER "${PROJECT_SOURCE_DIR}/cmake/use-gcc" EXPORT_COMPILE_COMMANDS OFF)
  add_dependencies(${name} falx-host)
endfunction()
