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

add_custom_target(benchmarks)
add_dependencies(benchmarks bench-harness bench-falx falx-backends falx-jit)

if(FALX_TEST_OPENCL_LOADER)
  falx_add_sycl_executable(bench-launches launches.cpp)
  target_link_libraries(bench-launches PRIVATE "${FALX_TEST_OPENCL_LOADER}")
  add_dependencies(bench-launches falx-backends)
endif()

if(NOT FALX_BENCH_DPCPP)
  return()
endif()

# Left alone, conda's icpx takes its C and C++ libraries from its own, older system root.
execute_process(COMMAND g++ -print-libgcc-file-name OUTPUT_VARIABLE libgcc COMMAND_ERROR_IS_FATAL ANY)
cmake_path(GET libgcc PARENT_PATH gcc_directory)
set(icpx "${FALX_BENCH_DPCPP}/bin/icpx" -fsycl -O3 -fp-model=precise -std=c++${CMAKE_CXX_STANDARD}
  --sysroot=/ "--gcc-install-dir=${gcc_directory}")

file(GLOB headers CONFIGURE_DEPENDS *.hpp worker/*.hpp kernels/*.hpp)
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
