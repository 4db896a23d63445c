#include <sycl/sycl.hpp>

#include "1.inc"

int main() {
  sycl::queue queue;
  float on_host[3]{};
#include "2.inc"
  return on_host[1] != 1;
}
