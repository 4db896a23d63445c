find_package(Threads REQUIRED)

add_library(falx SHARED
  exception.cpp
  paths.cpp
  settings.cpp
  work_item.cpp
  work_item_atomics.cpp
)
target_link_libraries(falx PUBLIC falx-headers PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
set_target_properties(falx PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
# The runtime's threads and devices live until the process ends, so its code must too.
target_link_options(falx PRIVATE LINKER:-z,nodelete LINKER:-Bsymbolic-functions)
