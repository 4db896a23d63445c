#include "offset.hpp"

#include <sycl/sycl.hpp>

int last_square() {
  sycl::queue queue;
  int* values = sycl::malloc_shared<int>(8, queue);
  const auto square = [=](sycl::nd_item<1> item) [[sycl::reqd_work_group_size(4)]] {
    const int i = static_cast<int>(item.get_global_id(0));
    values[i] = (FACTOR * i * i) + offset;
  };
  queue.parallel_for(sycl::nd_range<1>{8, 4}, square).wait();
  const int last = values[7];
  sycl::free(values, queue);
  return last;
}
