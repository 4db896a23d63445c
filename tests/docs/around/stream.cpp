#include <sycl/sycl.hpp>

int main() {
  sycl::queue queue;
#include "1.inc"
  queue.wait_and_throw();
}
