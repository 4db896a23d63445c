# Each file is a test of falx++, driven by its RUN lines; inputs/ holds what they share.
file(GLOB files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp *.test)
foreach(file IN LISTS files)
  falx_add_run_test(compiler "${file}")
endforeach()
