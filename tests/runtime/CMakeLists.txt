# What takes a process of its own to test: settings, falx-info, and the ends of a program's life.
file(GLOB files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp *.test)
foreach(file IN LISTS files)
  falx_add_run_test(runtime "${file}")
endforeach()
