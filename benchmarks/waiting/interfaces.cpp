// Prints the seconds that each interface takes, on little data and on much.
#include "../images.hpp"
#include "report.hpp"

#include <cmath>

using bench::report;

class Scaled;

namespace {

constexpr sycl::specialization_id<int> factor{1};

struct Size {
  std::string name;
  std::size_t items;
  int count;
};

void time_memory(sycl::queue& queue, const Size& size) {
  const std::size_t items = size.items;
  std::vector<int> host(items, 1);
  int* device = sycl::malloc_device<int>(items, queue);
  const auto time = [&](const char* what, auto command) {
    report(what + size.name, size.count, queue, command);
  };
  time("Copy", [&] { queue.copy(host.data(), device, items).wait(); });
  time("Fill", [&] { queue.fill(device, 7, items).wait(); });
  sycl::free(device, queue);

  const auto add_one = [&](sycl::buffer<int>& values) {
    queue.submit([&](sycl::handler& handler) {
      const sycl::accessor x{values, handler};
      handler.parallel_for(values.get_range(), [=](sycl::id<1> i) { x[i] += 1; });
    });
  };
  time("Buffer and write-back", [&] {
    sycl::buffer values{host};
    add_one(values);
  });
  sycl::buffer values{host};
  time("Kernel and host accessor", [&] {
    add_one(values);
    sycl::host_accessor{values}[0] = 0;
  });
  time("Sub-buffer", [&] {
    sycl::buffer half{values, sycl::id{items / 2}, sycl::range{items / 2}};
    add_one(half);
  });
}

void time_kernels(sycl::queue& queue, const Size& size) {
  const std::size_t items = size.items;
  int* x = sycl::malloc_device<int>(items, queue);
  queue.fill(x, 0, items);
  const auto time = [&](const char* what, auto group) {
    report(what + size.name, size.count, queue, [&] { queue.submit(group); });
  };
  time("Specialization constant", [&](sycl::handler& handler) {
    handler.set_specialization_constant<factor>(3);
    handler.parallel_for<Scaled>(
        sycl::range{items}, [=](sycl::item<1> i, sycl::kernel_handler kernel) {
          x[i] = static_cast<int>(i) * kernel.get_specialization_constant<factor>();
        });
  });
  time("Hierarchical", [&](sycl::handler& handler) {
    handler.parallel_for_work_group(
        sycl::range{items / 64}, sycl::range{64}, [=](sycl::group<1> group) {
          group.parallel_for_work_item(
              [&](sycl::h_item<1> item) { x[item.get_global_id(0)] += 1; });
        });
  });
  const sycl::nd_range<1> groups{items, 256};
  time("Work-groups", [&](sycl::handler& handler) {
    handler.parallel_for(groups, [=](sycl::nd_item<1> item) {
      x[item.get_global_id(0)] += static_cast<int>(item.get_local_id(0));
    });
  });
  time("Work-groups with a barrier", [&](sycl::handler& handler) {
    const sycl::local_accessor<int> tile{256, handler};
    handler.parallel_for(groups, [=](sycl::nd_item<1> item) {
      tile[item.get_local_id(0)] = x[item.get_global_id(0)];
      sycl::group_barrier(item.get_group());
      x[item.get_global_id(0)] = tile[255 - item.get_local_id(0)];
    });
  });
  queue.wait();
  sycl::free(x, queue);
}

void time_image(sycl::queue& queue, const Size& size) {
  const auto side = static_cast<std::size_t>(std::sqrt(size.items / 4));
  const std::vector<float> pixels(4 * side * side, 0.5f);
  auto* out = sycl::malloc_device<sycl::float4>(side * side, queue);
  report("New image and a kernel" + size.name, size.count, queue, [&] {
    auto image = bench::make_image(pixels, side);
    queue.submit([&](sycl::handler& handler) {
      handler.parallel_for(sycl::range{side, side},
                           [=, read = bench::sampling(image, handler)](sycl::item<2> at) {
                             out[at.get_linear_id()] = read({0.9f * at[1], 0.9f * at[0]});
                           });
    });
  });
  sycl::free(out, queue);
}

void time_reduction(sycl::queue& queue, const Size& size) {
  float* x = sycl::malloc_device<float>(size.items + 1, queue);
  queue.fill(x, 1.0f, size.items + 1);
  report("Reduction" + size.name, size.count, queue, [&] {
    queue.parallel_for(sycl::range{size.items}, sycl::reduction(x + size.items, std::plus<>{}),
                       [=](sycl::id<1> i, auto& sum) { sum += x[i]; });
  });
  sycl::free(x, queue);
}

void time_objects(sycl::queue& queue) {
  const sycl::device device = queue.get_device();
  const sycl::context context = queue.get_context();
  int* x = sycl::malloc_device<int>(1, queue);
  queue.memset(x, 0, sizeof *x).wait();
  report("New queue and a command", 100, queue,
         [&] { sycl::queue{context, device}.memset(x, 0, sizeof *x).wait(); });
  report("New context", 20, queue, [&] { const sycl::context another{device}; });
  report("Pointer query", 10'000, queue, [&] { sycl::get_pointer_type(x, context); });
  report("Kernel bundle", 20, queue, [&] {
    sycl::get_kernel_bundle<Scaled, sycl::bundle_state::executable>(context, {device});
  });
  report("Stream with no output", 10, queue, [&] {
    queue
        .submit([&](sycl::handler& handler) {
          sycl::stream out{1024, 128, handler};
          handler.parallel_for(sycl::range<1>{1}, [=](sycl::id<1>) {
            if (*x != 0) out << *x << sycl::endl;
          });
        })
        .wait();
  });
  sycl::free(x, queue);
}

}  // namespace

int main() try {
  sycl::queue queue{sycl::property::queue::in_order{}};
  for (const Size& size : {Size{", 2 KB", 512, 300}, Size{", 64 MB", 1 << 24, 2}}) {
    time_memory(queue, size);
    time_kernels(queue, size);
    time_image(queue, size);
  }
  time_reduction(queue, {" of 10", 10, 300});
  time_reduction(queue, {" of 100 million", 100'000'000, 1});
  // With the in-order queue, DPC++ hangs on the stream.
  sycl::queue any_order{queue.get_context(), queue.get_device()};
  time_objects(any_order);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
