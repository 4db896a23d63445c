#include <sycl/sycl.hpp>

SYCL_EXTERNAL int triple(int value) { return 3 * value; }
