# find_package(Falx) gives:
#
#   Falx::sycl                       The headers and libfalx.
#   add_sycl_to_target(TARGET name)  Links Falx::sycl, and has falx++ compile all the target's C++
#                                    sources. Other targets keep the project's compiler.

if(TARGET Falx::sycl)
  return()
endif()

get_filename_component(falx_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

add_library(Falx::sycl SHARED IMPORTED)
set_target_properties(Falx::sycl PROPERTIES
  IMPORTED_LOCATION "${falx_prefix}/lib/libfalx.so"
  INTERFACE_INCLUDE_DIRECTORIES "${falx_prefix}/include"
  INTERFACE_COMPILE_FEATURES cxx_std_17)

add_executable(Falx::compiler IMPORTED)
set_target_properties(Falx::compiler PROPERTIES IMPORTED_LOCATION "${falx_prefix}/bin/falx++")

unset(falx_prefix)

# SOURCES is accepted, as other SYCL implementations' packages ask for it.
function(add_sycl_to_target)
  cmake_parse_arguments(PARSE_ARGV 0 given "" TARGET SOURCES)
  if(NOT TARGET "${given_TARGET}")
    message(FATAL_ERROR "add_sycl_to_target needs TARGET and the name of an existing target.")
  endif()
  get_target_property(compiler Falx::compiler IMPORTED_LOCATION)
  set_target_properties(${given_TARGET} PROPERTIES
    CXX_COMPILER_LAUNCHER "${compiler};--falx-launcher")
  # target_link_libraries would fix which of its two signatures the project must use.
  set_property(TARGET ${given_TARGET} APPEND PROPERTY LINK_LIBRARIES Falx::sycl)
  set_property(TARGET ${given_TARGET} APPEND PROPERTY INTERFACE_LINK_LIBRARIES Falx::sycl)
endfunction()
