// Compiled twice, with NAME as the function's name: by g++, and by falx++.
#include <sycl/sycl.hpp>

int NAME(sycl::queue& queue, sycl::buffer<int>& values) {
  queue.submit([&](sycl::handler& handler) {
    const sycl::accessor all{values, handler};
    handler.parallel_for(sycl::nd_range<1>{64, 64}, [=](sycl::nd_item<1> item) {
      int& own = all[item.get_global_id()];
      own = sycl::inclusive_scan_over_group(item.get_group(), own, sycl::plus<>());
    });
  });
  return sycl::host_accessor{values}[2];
}
