# One program tests the public API. The environment picks the backend that it runs on.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
falx_add_sycl_executable(falx-api-tests ${sources})
target_link_libraries(falx-api-tests PRIVATE falx-test-support falx-require-device)
# -O1 gives kernels the same IR as -O2, and spends less time on the assertions.
target_compile_options(falx-api-tests PRIVATE -O1 -ffalx-keep-host-kernels)
add_dependencies(falx-api-tests falx-backends falx-jit)

# The same tests with headers and library alone.
set(gcc_sources ${sources})
list(FILTER gcc_sources EXCLUDE REGEX "/kernel_compiler.cpp$")
falx_add_gcc_executable(falx-api-tests-gcc ${gcc_sources})
target_link_libraries(falx-api-tests-gcc PRIVATE falx-test-support)
target_compile_options(falx-api-tests-gcc PRIVATE -O0 -Wno-unknown-pragmas)

set(options --filenames-as-tags)
if(Catch2_VERSION VERSION_GREATER_EQUAL 3)
  list(APPEND options --allow-running-no-tests)
endif()

function(add_api_test name configuration tags)
  if(configuration MATCHES "^(level-zero|cuda)")
    set(other_backend "~[host]~[opencl]")
  elseif(NOT FALX_BACKEND=host IN_LIST falx_environment_${configuration})
    set(other_backend "~[host]")
  elseif(configuration STREQUAL fibers)
    set(other_backend "~[opencl]~[compiled]")
  elseif(configuration STREQUAL debug)
    # These use plain host memory, or do what SYCL forbids.
    set(other_backend "~[opencl]~[host]~[undefined]")
  else()
    set(other_backend "~[opencl]")
  endif()
  falx_add_test("${name}" ${configuration} ${ARGN}
    COMMAND falx-api-tests ${options} "${tags}${other_backend}")
endfunction()

set(smoke_configurations opencl-system-svm opencl-device-address opencl-coarse-svm intel fibers
  debug)
if(FALX_TEST_DRIVERS)
  list(TRANSFORM falx_memory_models PREPEND checked- OUTPUT_VARIABLE checked)
  list(APPEND smoke_configurations ${checked} level-zero cuda cuda-special)
  # Without shared allocations, which most tests use.
  add_api_test(device_memory checked-device-address-bare "[#device_memory]")
  add_api_test(device_memory checked-coarse-svm-bare "[#device_memory]")
  # PoCL has no true sub-groups to give the test driver. Intel's runtime miscompiles one case, which
  # only the OpenCL backend notices.
  add_api_test(smoke level-zero-intel "~nd_item*[smoke]")
endif()
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  list(APPEND smoke_configurations avx2 sse2)
endif()
foreach(configuration IN LISTS smoke_configurations)
  add_api_test(smoke ${configuration} "[smoke]")
endforeach()

foreach(source IN LISTS sources)
  cmake_path(GET source STEM topic)
  add_api_test(${topic} host "[#${topic}]")
  add_api_test(${topic} opencl-usm "[#${topic}]")
  if(source IN_LIST gcc_sources)
    falx_add_test(${topic} gcc
      COMMAND falx-api-tests-gcc ${options} "[#${topic}]~[opencl]~[compiled]~[plugin]")
  endif()
  # Only `ctest -C all` runs these.
  foreach(configuration IN LISTS smoke_configurations)
    add_api_test(${topic} ${configuration} "[#${topic}]~[smoke]" CONFIGURATIONS all)
  endforeach()
endforeach()
