# What both sides of the socket need. It uses neither LLVM nor libfalx.
add_library(falx-jit-common STATIC cache_entry.cpp files.cpp protocol.cpp)
target_link_libraries(falx-jit-common PUBLIC falx-headers)

# The side that runs in the user's process.
add_library(falx-jit-client STATIC client.cpp code_loader.cpp)
target_link_libraries(falx-jit-client PUBLIC falx-jit-common falx PRIVATE ${CMAKE_DL_LIBS})
