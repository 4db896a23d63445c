#include <sycl/sycl.hpp>

int main() {
  sycl::queue queue;
  queue
      .parallel_for(2,
                    [](std::size_t i) {
                      const float x = 0.5F - i;
#include "1.inc"
                    })
      .wait_and_throw();
}
