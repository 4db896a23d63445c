add_executable(falx-info falx-info.cpp)
target_link_libraries(falx-info PRIVATE falx)

add_subdirectory(driver)
