find_package(Threads REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)

add_library(falx SHARED
  exception.cpp
  paths.cpp
  properties.cpp
  reduction.cpp
  settings.cpp
  trace.cpp
  work_item.cpp
  work_item_atomics.cpp
  work_item_spaces.cpp
  commands/accessor_handle.cpp
  commands/command.cpp
  commands/command_group.cpp
  commands/kernel_registry.cpp
  commands/launch_checks.cpp
  commands/launches.cpp
  commands/queue.cpp
  commands/transfers.cpp
  devices/context.cpp
  devices/device.cpp
  devices/discovery.cpp
  devices/facts.cpp
  devices/selection.cpp
  foreign/arguments.cpp
  foreign/compiled_kernel.cpp
  foreign/driver_kernel.cpp
  foreign/languages.cpp
  foreign/source_checks.cpp
  foreign/sources.cpp
  interop/common.cpp
  interop/devices.cpp
  interop/events.cpp
  interop/kernels.cpp
  interop/memory.cpp
  interop/session.cpp
  kernels/binding.cpp
  kernels/bundle.cpp
  kernels/bundle_functions.cpp
  kernels/compatibility.cpp
  kernels/derived_images.cpp
  kernels/directory.cpp
  kernels/kernel.cpp
  kernels/online_compiler.cpp
  kernels/specialization_values.cpp
  memory/access.cpp
  memory/allocations.cpp
  memory/buffer.cpp
  memory/contents.cpp
  memory/device_variables.cpp
  memory/image.cpp
  memory/regions.cpp
  memory/relay.cpp
  memory/storage.cpp
  memory/usm.cpp
  scheduling/async_errors.cpp
  scheduling/contention.cpp
  scheduling/event.cpp
  scheduling/lane.cpp
  scheduling/shutdown.cpp
  scheduling/task.cpp
  scheduling/work.cpp
  scheduling/workers.cpp
  streams/printf_text.cpp
  streams/stream_handle.cpp
  streams/stream_log.cpp
  streams/stream_text.cpp
)
target_link_libraries(falx PUBLIC falx-headers
  PRIVATE falx-jit-client falx-oldest-libstdcxx nlohmann_json::nlohmann_json
    Threads::Threads ${CMAKE_DL_LIBS})
set_target_properties(falx PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
target_link_options(falx PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
set_property(TARGET falx APPEND PROPERTY LINK_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
# The runtime's threads and devices live until the process ends, so its code must too.
target_link_options(falx PRIVATE LINKER:-z,nodelete LINKER:-Bsymbolic-functions)

# The host's copy of the math that C lacks. Without contraction it rounds as the bitcode does.
target_sources(falx PRIVATE ../devicelib/math.cpp)
set_source_files_properties(../devicelib/math.cpp PROPERTIES COMPILE_OPTIONS -ffp-contract=off)
