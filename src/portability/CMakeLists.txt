# For all that is installed and loads the machine's C++ library.
add_library(falx-oldest-libstdcxx STATIC oldest_libstdcxx.cpp)
