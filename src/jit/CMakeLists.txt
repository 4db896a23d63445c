# What both sides of the socket need. It uses neither LLVM nor libfalx.
add_library(falx-jit-common STATIC
  cache_entry.cpp cache_limit.cpp files.cpp precompiled.cpp protocol.cpp)
target_link_libraries(falx-jit-common PUBLIC falx-headers)

# The side that runs in the user's process: in libfalx, or in a backend that links libfalx.
add_library(falx-jit-client STATIC client.cpp code_loader.cpp compilers.cpp)
target_link_libraries(falx-jit-client PUBLIC falx-jit-common PRIVATE ${CMAKE_DL_LIBS})

# The side that runs in falx-jit.
add_library(falx-jit-server STATIC
  derive.cpp emit.cpp image_reader.cpp link.cpp opencl_c.cpp precompile.cpp server.cpp)
target_link_libraries(falx-jit-server
  PUBLIC falx-llvm-headers
  PRIVATE falx-jit-common falx-codegen-cpu falx-codegen-opencl-c falx-codegen-ptx
    falx-llvm-static ${CMAKE_DL_LIBS})
target_compile_definitions(falx-jit-server PRIVATE "FALX_CLANG=\"${FALX_CLANG}\"")

# Kernels load SLEEF by the name under which a program built here would.
find_library(FALX_SLEEF sleef REQUIRED)
file(REAL_PATH "${FALX_SLEEF}" sleef_file)
string(REGEX MATCH "libsleef\\.so\\.[0-9]+" sleef_soname "${sleef_file}")
target_compile_definitions(falx-jit-server PRIVATE FALX_SLEEF_SONAME="${sleef_soname}")
