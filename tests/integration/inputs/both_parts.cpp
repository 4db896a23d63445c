#include <sycl/sycl.hpp>

int plain(sycl::queue& queue, sycl::buffer<int>& values);
int compiled(sycl::queue& queue, sycl::buffer<int>& values);

const std::size_t devices_before_main = sycl::device::get_devices().size();

int main() {
  sycl::queue queue;
  std::vector<int> ones(64, 1);
  sycl::buffer values{ones};
  std::cout << plain(queue, values) << ' ' << compiled(queue, values) << ' '
            << (devices_before_main > 1 ? "several" : "one") << '\n';
}
