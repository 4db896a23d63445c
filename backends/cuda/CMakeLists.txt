falx_add_driver_backend(cuda
  api.cpp
  code.cpp
  device.cpp
  device_info.cpp
  discover.cpp
  interop.cpp
  kernel.cpp
  specials.cpp
  stream.cpp
)
target_link_libraries(falx-cuda PRIVATE falx-jit-client)
