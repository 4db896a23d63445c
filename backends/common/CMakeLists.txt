# What backends have in common.
add_library(falx-backend-common STATIC
  binary_cache.cpp
  driver_kernel.cpp
  memory_pool.cpp
  overlap.cpp
  watched_captures.cpp
  queue_stream.cpp
  spirv_kernel.cpp
)
target_include_directories(falx-backend-common PUBLIC ..)
target_link_libraries(falx-backend-common PUBLIC falx falx-jit-common ${CMAKE_DL_LIBS})

# falx_add_driver_backend(NAME SOURCES...) builds and installs libfalx-NAME.so.
function(falx_add_driver_backend name)
  add_library(falx-${name} MODULE ${ARGN})
  target_link_libraries(falx-${name} PRIVATE falx-backend-common falx-oldest-libstdcxx)
  set_target_properties(falx-${name} PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY "${FALX_MODULE_DIRECTORY}" INSTALL_RPATH "$ORIGIN/..")
  install(TARGETS falx-${name} DESTINATION lib/falx COMPONENT ${name})
  add_dependencies(falx-backends falx-${name})
endfunction()
