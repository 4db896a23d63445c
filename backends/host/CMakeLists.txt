# Boost.Context is linked statically, so a machine that runs Falx programs need not have it.
set(Boost_USE_STATIC_LIBS ON)
find_package(Boost 1.74 REQUIRED CONFIG COMPONENTS context)
find_package(Threads REQUIRED)

add_library(falx-host MODULE
  allocator.cpp
  checking/bounds.cpp
  checking/checker.cpp
  checking/guarded_memory.cpp
  checking/history.cpp
  checking/ordering.cpp
  checking/report.cpp
  command.cpp
  command_queue.cpp
  device.cpp
  executor_choice.cpp
  fiber_executor.cpp
  fiber_group.cpp
  fiber_stacks.cpp
  host_copy.cpp
  kernel.cpp
  machine.cpp
  mapping.cpp
  shipped.cpp
  specials.cpp
  stream.cpp
  thread_pool.cpp
  tile_shares.cpp
  variant.cpp
)
target_link_libraries(falx-host PRIVATE
  falx-backend-common falx-jit-client falx-oldest-libstdcxx Boost::context Threads::Threads)
target_compile_definitions(falx-host PRIVATE FALX_VERSION="${PROJECT_VERSION}")
target_link_options(falx-host PRIVATE LINKER:--exclude-libs,ALL LINKER:-z,noexecstack)
set_target_properties(falx-host PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${FALX_MODULE_DIRECTORY}")
