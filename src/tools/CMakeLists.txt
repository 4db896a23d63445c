add_executable(falx-info falx-info.cpp)
target_link_libraries(falx-info PRIVATE falx falx-oldest-libstdcxx)

add_subdirectory(driver)
add_executable(falx-jit falx-jit.cpp)
target_link_libraries(falx-jit PRIVATE falx-jit-server)
set_target_properties(falx-jit PROPERTIES POSITION_INDEPENDENT_CODE OFF)

configure_file(falx-ship "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/falx-ship" COPYONLY)
