# Many SYCL programs also use OpenMP. Debian allows one version of its runtime at a time, so where
# Clang 22's is missing, falx++ is pointed at the one that the machine has.

set(folder "${FALX_MODULE_DIRECTORY}/openmp")
file(REMOVE_RECURSE "${folder}")
file(MAKE_DIRECTORY "${folder}")

file(GLOB others /usr/lib/llvm-*/lib/libomp.so /usr/lib/llvm-*/lib/clang/*/include/omp.h)
if(NOT EXISTS "${LLVM_LIBRARY_DIR}/libomp.so")
  foreach(file IN LISTS others)
    cmake_path(GET file FILENAME name)
    file(CREATE_LINK "${file}" "${folder}/${name}" SYMBOLIC)
  endforeach()
endif()
