# falx-llvm-static: LLVM and lld for falx-jit. Every cold start of a SYCL program waits for that
# process, and loading and relocating the shared library would be most of the wait.

find_package(Threads REQUIRED)

# LLVM's CMake targets would add shared libraries that nothing here calls, such as Z3. The linker,
# lld, takes archives in any order and reads only the members that it needs.
file(GLOB llvm_archives "${LLVM_LIBRARY_DIR}/libLLVM*.a")
find_library(FALX_LLD_ELF liblldELF.a PATHS "${LLVM_LIBRARY_DIR}" NO_DEFAULT_PATH REQUIRED)
find_library(FALX_LLD_COMMON liblldCommon.a PATHS "${LLVM_LIBRARY_DIR}" NO_DEFAULT_PATH REQUIRED)

add_library(falx-llvm-static INTERFACE)
target_link_libraries(falx-llvm-static INTERFACE
  ${FALX_LLD_ELF} ${FALX_LLD_COMMON} ${llvm_archives} z zstd Threads::Threads)
target_link_options(falx-llvm-static INTERFACE
  "--ld-path=${LLVM_TOOLS_BINARY_DIR}/ld.lld" -no-pie -static-libstdc++ LINKER:--gc-sections
  # Only link-time optimization calls Polly, and falx-jit links no bitcode.
  LINKER:--defsym=_Z18getPollyPluginInfov=0)
