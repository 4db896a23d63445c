# `cpack`: a Debian package for each component of the install. docs/installing.md lists them.

# The C library is needed in the version that they were linked with.
execute_process(COMMAND getconf GNU_LIBC_VERSION OUTPUT_VARIABLE glibc)
string(REGEX MATCH "[0-9.]+" glibc "${glibc}")
set(system_packages "libc6 (>= ${glibc}), libstdc++6 (>= 12)")

# falx_package(COMPONENT SUMMARY DEPENDS [RECOMMENDS])
function(falx_package component summary depends)
  string(TOUPPER ${component} key)
  set(CPACK_DEBIAN_${key}_PACKAGE_NAME falx-${component} PARENT_SCOPE)
  set(CPACK_DEBIAN_${key}_DESCRIPTION "${summary}" PARENT_SCOPE)
  set(CPACK_DEBIAN_${key}_PACKAGE_DEPENDS "${depends}" PARENT_SCOPE)
  set(CPACK_DEBIAN_${key}_PACKAGE_RECOMMENDS "${ARGN}" PARENT_SCOPE)
endfunction()

set(runtime "falx-runtime (= ${PROJECT_VERSION})")
set(jit "falx-jit (= ${PROJECT_VERSION})")
falx_package(runtime "The runtime, its backend for the host CPU, and falx-info."
  "${system_packages}, libgcc-s1" "${jit}")
falx_package(jit "Compiles kernels at run time, for the host CPU and for NVIDIA GPUs."
  "${runtime}, libsleef3, libzstd1, zlib1g")
falx_package(compiler "falx++, falx-ship, the headers, and the files for CMake and pkg-config."
  "${jit}, clang-22" "libomp-22-dev")
falx_package(opencl "The backend for OpenCL drivers."
  "${runtime}, ocl-icd-libopencl1 | libopencl1" "${jit}")
falx_package(level-zero "The backend for Level Zero drivers." "${runtime}, libze1" "${jit}")
falx_package(cuda "The backend for NVIDIA's driver." "${jit}")

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Falx project")
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}/packages")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_STRIP_FILES ON)
set(CPACK_THREADS 0)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_COMPRESSION_TYPE zstd)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
include(CPack)
