#include <sycl/sycl.hpp>

#include "2.inc"

template <int Size>
void Blur<Size>::operator()(sycl::nd_item<2> item) const {
  assert(item.get_local_range(0) == Size);
}

int main() {
  sycl::queue queue;
  int* sizes = sycl::malloc_shared<int>(64, queue);
  const sycl::nd_range<1> range{64, 64};
#include "1.inc"
  queue.parallel_for(sycl::nd_range<2>{{8, 8}, {4, 4}}, Blur<4>{});
  queue.wait_and_throw();
  return sizes[63] != 16;
}
