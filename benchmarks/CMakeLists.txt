# Only `./dev bench` builds this folder: its target is `benchmarks`.
set(FALX_BENCH_DPCPP "" CACHE PATH "The conda environment of DPC++; empty to build for Falx alone")

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
include_directories(.)

add_executable(bench-harness
  harness/machine.cpp harness/main.cpp harness/measure.cpp harness/process.cpp harness/report.cpp)
set_source_files_properties(harness/machine.cpp PROPERTIES
  COMPILE_OPTIONS "-O3;-march=native;-ffp-contract=fast")
target_link_libraries(bench-harness PRIVATE Threads::Threads)

set(sources worker/main.cpp)
foreach(kind IN ITEMS streaming reductions stencils dense sparse particles transcendental hashing
    sorting fft atomics divergent graphs structs feature_types feature_groups
    feature_handles)
  list(APPEND sources kernels/${kind}.cpp)
endforeach()

falx_add_sycl_executable(bench-falx ${sources})
target_compile_options(bench-falx PRIVATE -O3)
set_target_properties(bench-falx PROPERTIES BUILD_RPATH "$ORIGIN")

falx_add_gcc_executable(bench-falx-gcc ${sources})
target_compile_options(bench-falx-gcc PRIVATE -O3)

add_custom_target(benchmarks)
add_dependencies(benchmarks bench-harness bench-falx falx-backends falx-jit)

# compare.py builds these itself. As a target they are linted too.
add_library(bench-waiting-for-lint OBJECT
  waiting/commands.cpp waiting/growth.cpp waiting/interfaces.cpp
  waiting/many_kernels.cpp waiting/neighbour.cpp waiting/one_kernel.cpp)
target_link_libraries(bench-waiting-for-lint PRIVATE falx)

if(FALX_TEST_OPENCL_LOADER)
  falx_add_sycl_executable(bench-launches launches/opencl.cpp)
  target_link_libraries(bench-launches PRIVATE "${FALX_TEST_OPENCL_LOADER}")
  add_dependencies(bench-launches falx-backends)
endif()

falx_add_sycl_executable(bench-cuda-launches launches/cuda.cpp)
target_include_directories(bench-cuda-launches PRIVATE "${PROJECT_SOURCE_DIR}/backends")
add_custom_target(benchmarks-cuda)
add_dependencies(benchmarks-cuda benchmarks bench-cuda-launches)

find_program(FALX_BENCH_NVCC nvcc)
set(FALX_BENCH_CUDA_ARCHITECTURE sm_90 CACHE STRING "What nvcc compiles the twins for")
if(FALX_BENCH_NVCC)
  file(GLOB twins CONFIGURE_DEPENDS twins/*.cu)
  add_custom_command(OUTPUT libbench-twins.so
    COMMAND "${FALX_BENCH_NVCC}" -O3 -arch=${FALX_BENCH_CUDA_ARCHITECTURE} -shared -Xcompiler -fPIC
      ${twins} -o libbench-twins.so
    DEPENDS ${twins} twins/grid.cuh twins/twins.hpp VERBATIM)
  add_custom_target(bench-twins DEPENDS libbench-twins.so)
  add_dependencies(benchmarks-cuda bench-twins)
endif()

if(NOT FALX_BENCH_DPCPP)
  return()
endif()

# Left alone, conda's icpx takes its C and C++ libraries from its own, older system root.
execute_process(COMMAND g++ -print-libgcc-file-name OUTPUT_VARIABLE libgcc COMMAND_ERROR_IS_FATAL ANY)
cmake_path(GET libgcc PARENT_PATH gcc_directory)
set(icpx "${FALX_BENCH_DPCPP}/bin/icpx" -fsycl -O3 -fp-model=precise -std=c++${CMAKE_CXX_STANDARD}
  --sysroot=/ "--gcc-install-dir=${gcc_directory}")

file(GLOB headers CONFIGURE_DEPENDS *.hpp worker/*.hpp kernels/*.hpp twins/*.hpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM stem)
  set(object "${CMAKE_CURRENT_BINARY_DIR}/dpcpp-${stem}.o")
  add_custom_command(OUTPUT "${object}"
    COMMAND ${icpx} -isystem "${FALX_BENCH_DPCPP}/include" -I "${CMAKE_CURRENT_SOURCE_DIR}"
      -c "${CMAKE_CURRENT_SOURCE_DIR}/${source}" -o "${object}"
    DEPENDS ${source} ${headers}
    COMMENT "Compiling ${source} with DPC++" VERBATIM)
  list(APPEND objects "${object}")
endforeach()
add_custom_command(OUTPUT bench-dpcpp
  COMMAND ${icpx} ${objects} -L "${FALX_BENCH_DPCPP}/lib" "-Wl,-rpath,${FALX_BENCH_DPCPP}/lib"
    -o bench-dpcpp
  DEPENDS ${objects} COMMENT "Linking bench-dpcpp with DPC++" VERBATIM)
add_custom_target(benchmarks-dpcpp DEPENDS bench-dpcpp)
