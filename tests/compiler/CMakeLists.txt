# Each file is a test of falx++, driven by its RUN lines; inputs/ holds what they share. Those
# named run_* launch kernels, so they run on each backend and start by looking for a device.
add_executable(falx-find-device inputs/empty_main.cpp)
target_link_libraries(falx-find-device PRIVATE falx-require-device)

file(GLOB files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp *.test)
foreach(file IN LISTS files)
  if(file MATCHES "^run_")
    falx_add_run_test(compiler "${file}" CONFIGURATION host)
    falx_add_run_test(compiler "${file}" CONFIGURATION opencl-usm)
    if(FALX_TEST_DRIVERS)
      falx_add_run_test(compiler "${file}" CONFIGURATION cuda ONLY_IN_ALL)
    endif()
  else()
    falx_add_run_test(compiler "${file}")
  endif()
endforeach()
