# Stand-ins for a GPU's driver. docs/testing.md says what they check.
add_library(falx-test-driver-support STATIC device_memory.cpp)
target_include_directories(falx-test-driver-support PUBLIC . "${PROJECT_SOURCE_DIR}/backends")
target_compile_definitions(falx-test-driver-support PUBLIC CL_TARGET_OPENCL_VERSION=300)

add_library(falx-checking-layer MODULE
  opencl_layer/layer.cpp opencl_layer/launches.cpp opencl_layer/memory.cpp)
target_link_libraries(falx-checking-layer PRIVATE falx-test-driver-support)

add_library(falx-level-zero-driver MODULE
  level_zero/commands.cpp
  level_zero/devices.cpp
  level_zero/events.cpp
  level_zero/memory.cpp
  level_zero/modules.cpp
  level_zero/state.cpp
  level_zero/unused_tables.cpp)
target_link_libraries(falx-level-zero-driver PRIVATE
  falx-test-driver-support "${FALX_TEST_OPENCL_LOADER}")

set_target_properties(falx-checking-layer falx-level-zero-driver PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY "${FALX_TEST_DRIVER_DIRECTORY}")
# Their threads and callbacks outlast the loaders' own clean-up.
target_link_options(falx-checking-layer PRIVATE LINKER:-z,nodelete)
target_link_options(falx-level-zero-driver PRIVATE LINKER:-z,nodelete)

add_library(falx-cuda-driver SHARED cuda/decode.cpp cuda/driver.cpp cuda/parse.cpp cuda/run.cpp)
target_link_libraries(falx-cuda-driver PRIVATE falx-headers)
target_include_directories(falx-cuda-driver PUBLIC "${PROJECT_SOURCE_DIR}/backends")
set_target_properties(falx-cuda-driver PROPERTIES
  OUTPUT_NAME cuda SOVERSION 1 LIBRARY_OUTPUT_DIRECTORY "${FALX_TEST_DRIVER_DIRECTORY}/cuda")
