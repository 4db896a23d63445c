#include "support/runtime.hpp"

namespace {

using falx::test::check_error;
using falx::test::shared_array;
using sycl::bundle_state;

struct alignas(32) Weights {
  char tag;
  double values[150];  // Past what OpenCL takes as an argument.
};

constexpr sycl::specialization_id<int> factor{3};
constexpr sycl::specialization_id<int> same_default{3};
constexpr sycl::specialization_id<bool> negate;
constexpr sycl::specialization_id<Weights> weights{Weights{'d', {0.5}}};

template <int Number>
struct Scale {
  int* to;
  void operator()(sycl::kernel_handler kernel) const {
    const int value = 10 * kernel.get_specialization_constant<factor>() +
                      kernel.get_specialization_constant<same_default>();
    *to = kernel.get_specialization_constant<negate>() ? -value : value;
  }
};

}  // namespace

TEST_CASE("A specialization constant has its default until its command group sets it", "[smoke]") {
  sycl::queue queue;
  const auto results = shared_array<int>(queue, 3);
  queue.single_task(Scale<0>{&results[0]});
  queue.submit([&](sycl::handler& h) {
    CHECK(h.get_specialization_constant<factor>() == 3);
    h.set_specialization_constant<factor>(4);
    h.set_specialization_constant<factor>(5);
    h.set_specialization_constant<negate>(true);
    CHECK(h.get_specialization_constant<factor>() == 5);
    h.single_task(Scale<0>{&results[1]});
  });
  queue.single_task(Scale<0>{&results[2]});
  queue.wait();
  CHECK(std::vector(&results[0], &results[3]) == std::vector{33, -53, 33});
}

TEST_CASE("Each kind of kernel can take a kernel_handler") {
  sycl::queue queue;
  sycl::buffer<int> buffer(4);
  const auto sum = shared_array<int>(queue, 1);
  const auto run = [&](auto launch) {
    queue.submit([&](sycl::handler& h) {
      h.set_specialization_constant<factor>(7);
      launch(h, sycl::accessor(buffer, h));
    });
  };
  run([](sycl::handler& h, auto out) {
    h.parallel_for(4, [=](auto i, sycl::kernel_handler kernel) {
      out[i] = kernel.get_specialization_constant<factor>();
    });
  });
  run([](sycl::handler& h, auto out) {
    h.parallel_for(sycl::nd_range<1>(2, 2), [=](sycl::nd_item<1> i, sycl::kernel_handler kernel) {
      out[i.get_global_id()] *= kernel.get_specialization_constant<factor>();
    });
  });
  run([](sycl::handler& h, auto out) {
    h.parallel_for_work_group(sycl::range{1}, sycl::range{4},
                              [=](sycl::group<1>, sycl::kernel_handler kernel) {
                                out[0] += kernel.get_specialization_constant<factor>();
                              });
  });
  run([&](sycl::handler& h, auto out) {
    h.parallel_for(4, sycl::reduction(sum.get(), sycl::plus<>()),
                   [=](sycl::id<1> i, auto& total, sycl::kernel_handler kernel) {
                     total += out[i] * kernel.get_specialization_constant<factor>();
                   });
  });
  queue.wait();
  CHECK(falx::test::contents(buffer) == std::vector{56, 49, 7, 7});
  CHECK(sum[0] == 119 * 7);
}

TEST_CASE("A constant may change at every launch") {
  sycl::queue queue;
  constexpr int launches = 18;  // The last ones read it from memory.
  const auto results = shared_array<double>(queue, launches);
  for (int launch = 0; launch < launches; ++launch) {
    queue.submit([&](sycl::handler& h) {
      Weights chosen{static_cast<char>(launch), {}};
      chosen.values[8 * launch] = launch + 0.25;
      h.set_specialization_constant<weights>(chosen);
      h.single_task([launch, to = results.get()](sycl::kernel_handler kernel) {
        const Weights read = kernel.get_specialization_constant<weights>();
        to[launch] = read.tag + read.values[8 * launch];
      });
    });
  }
  queue.wait();
  for (int launch = 0; launch < launches; ++launch) CHECK(results[launch] == 2 * launch + 0.25);
}

TEST_CASE("The kernels of a bundle keep the values that they were built with", "[plugin]") {
  sycl::queue queue;
  auto first = sycl::get_kernel_bundle<Scale<1>, bundle_state::input>(queue.get_context());
  auto second = sycl::get_kernel_bundle<Scale<2>, bundle_state::input>(queue.get_context());
  CHECK(first.has_specialization_constant<factor>());
  CHECK_FALSE(first.has_specialization_constant<weights>());
  CHECK(first.native_specialization_constant());
  first.set_specialization_constant<factor>(1);
  second.set_specialization_constant<factor>(2);
  const auto built = sycl::build(first);
  first.set_specialization_constant<factor>(9);
  CHECK(built.get_specialization_constant<factor>() == 1);

  const auto both = sycl::join<bundle_state::executable>({built, sycl::build(second)});
  const auto results = shared_array<int>(queue, 2);
  const auto run = [&](auto kernel) {
    queue.submit([&](sycl::handler& h) {
      h.use_kernel_bundle(both);
      h.single_task(kernel);
    });
  };
  run(Scale<1>{&results[0]});
  run(Scale<2>{&results[1]});
  queue.wait();
  CHECK(results[0] == 13);
  CHECK(results[1] == 23);

  check_error(sycl::errc::invalid, {"uses a kernel bundle"}, [&] {
    queue.submit([&](sycl::handler& h) {
      h.use_kernel_bundle(both);
      h.set_specialization_constant<factor>(1);
    });
  });
  check_error(sycl::errc::invalid, {"cannot use a kernel bundle"}, [&] {
    queue.submit([&](sycl::handler& h) {
      h.set_specialization_constant<factor>(1);
      h.use_kernel_bundle(both);
    });
  });
}
