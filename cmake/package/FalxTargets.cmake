# What a user's project gets, whether it finds Falx or builds it.
include_guard(GLOBAL)

# Makes Falx::sycl, which is the headers and libfalx, from the tree at `prefix`.
function(falx_import prefix headers)
  if(TARGET Falx::sycl)
    return()
  endif()
  get_filename_component(prefix "${prefix}" ABSOLUTE)
  get_filename_component(headers "${headers}" ABSOLUTE)
  add_library(Falx::sycl SHARED IMPORTED GLOBAL)
  set_target_properties(Falx::sycl PROPERTIES
    IMPORTED_LOCATION "${prefix}/lib/libfalx.so"
    INTERFACE_INCLUDE_DIRECTORIES "${headers}"
    INTERFACE_COMPILE_FEATURES cxx_std_17)
  add_executable(Falx::compiler IMPORTED GLOBAL)
  set_target_properties(Falx::compiler PROPERTIES IMPORTED_LOCATION "${prefix}/bin/falx++")
endfunction()

# Clang's objects call its own OpenMP library. That serves GCC's objects too, if it comes first.
function(falx_link_openmp target)
  file(GLOB folders /usr/lib/llvm-*/lib)
  find_library(FALX_OPENMP_LIBRARY omp HINTS ${folders})
  if(FALX_OPENMP_LIBRARY)
    set(is_used "$<IN_LIST:OpenMP::OpenMP_CXX,$<TARGET_PROPERTY:${target},LINK_LIBRARIES>>")
    file(REAL_PATH "${FALX_OPENMP_LIBRARY}" library)
    target_link_options(${target} PUBLIC
      "$<BUILD_INTERFACE:$<${is_used}:LINKER:--push-state,--no-as-needed,${library},--pop-state>>")
  endif()
endfunction()

# Has falx++ compile all the target's C++ sources, of which SOURCES may add some.
function(add_sycl_to_target)
  cmake_parse_arguments(PARSE_ARGV 0 given "" TARGET SOURCES)
  if(NOT TARGET "${given_TARGET}")
    message(FATAL_ERROR "add_sycl_to_target needs TARGET and the name of an existing target.")
  endif()
  target_sources(${given_TARGET} PRIVATE ${given_SOURCES})
  get_target_property(compiler Falx::compiler IMPORTED_LOCATION)
  # The project's compiler would do the scanning, and pass flags that only it knows.
  set_target_properties(${given_TARGET} PROPERTIES
    CXX_COMPILER_LAUNCHER "${compiler};--falx-launcher" CXX_SCAN_FOR_MODULES OFF)
  # target_link_libraries would fix which of its two signatures the project must use.
  set_property(TARGET ${given_TARGET} APPEND PROPERTY LINK_LIBRARIES Falx::sycl)
  set_property(TARGET ${given_TARGET} APPEND PROPERTY INTERFACE_LINK_LIBRARIES Falx::sycl)
  falx_link_openmp(${given_TARGET})
endfunction()
