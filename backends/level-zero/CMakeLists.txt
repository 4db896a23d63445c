falx_add_driver_backend(level-zero
  api.cpp
  command_lists.cpp
  device.cpp
  device_info.cpp
  discover.cpp
  events.cpp
  interop.cpp
  interop_kernels.cpp
  kernel.cpp
  module.cpp
  stream.cpp
)
target_include_directories(falx-level-zero SYSTEM PRIVATE "${FALX_LEVEL_ZERO_INCLUDE_DIR}")
