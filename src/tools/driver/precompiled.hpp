// What falx++ precompiles.
#include <sycl/sycl.hpp>
