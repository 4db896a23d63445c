// SYCL's ways to launch and to cooperate, each as the bulk of a kernel.
#include "worker/benchmark.hpp"

/// For feature_types.cpp.
SYCL_EXTERNAL float soft_clip(float x, float limit) { return limit * x / (limit + sycl::fabs(x)); }

namespace bench {
namespace {

constexpr std::size_t group_size = 128;
constexpr sycl::specialization_id<int> taps{1};

Workload hierarchical(Device& device) {
  const auto groups = at_run_time<std::size_t>(8000);
  const std::size_t n = groups * group_size;
  const float* in = device.upload(random_values(n, 0.0f, 1.0f));
  float* out = device.allocate<float>(n);
  const auto kernel = [=](sycl::group<1> group) {
    float tile[group_size];
    sycl::private_memory<float> own{group};
    group.parallel_for_work_item([&](sycl::h_item<1> item) {
      tile[item.get_local_id(0)] = own(item) = in[item.get_global_id(0)];
    });
    for (std::size_t half = group_size / 2; half > 0; half /= 2) {
      group.parallel_for_work_item([&](sycl::h_item<1> item) {
        const std::size_t i = item.get_local_id(0);
        if (i < half) tile[i] += tile[i + half];
      });
    }
    group.parallel_for_work_item(
        [&](sycl::h_item<1> item) { out[item.get_global_id(0)] = own(item) / tile[0]; });
  };
  const auto run = [=, &device] {
    device.queue.submit([&](sycl::handler& handler) {
      handler.parallel_for_work_group(sycl::range{groups}, sycl::range{group_size}, kernel);
    });
  };
  return {{4.0 * n, 4.0 * n, 2.0 * n}, {1e-5}, device.output<float>(out, n), run};
}

Workload constants(Device& device) {
  const auto n = at_run_time<std::size_t>(1'000'003);
  const int width = at_run_time(9);
  const float* in = device.upload(random_values(n + width, 0.0f, 1.0f));
  float* out = device.allocate<float>(n);
  const auto run = [=, &device] {
    device.queue.submit([&](sycl::handler& handler) {
      handler.set_specialization_constant<taps>(width);
      handler.parallel_for(sycl::range{n}, [=](sycl::item<1> i, sycl::kernel_handler known) {
        const int count = known.get_specialization_constant<taps>();
        float sum = 0;
        for (int tap = 0; tap < count; ++tap) sum += in[i[0] + tap] * (tap + 1);
        out[i] = sum;
      });
    });
  };
  return {{4.0 * n, 4.0 * n, 2.0 * width * n}, {1e-5}, device.output<float>(out, n), run};
}

Workload span_reduction(Device& device) {
  constexpr int bins = 16;
  const auto n = at_run_time<std::size_t>(500'009);
  const int* in = device.upload(random_values(n, 0, bins));
  int* out = device.allocate<int>(bins);
  const auto run = [=, &device] {
    device.queue.parallel_for(sycl::range{n},
                              sycl::reduction(sycl::span<int, bins>{out, bins}, sycl::plus<int>{},
                                              sycl::property::reduction::initialize_to_identity{}),
                              [=](sycl::id<1> i, auto& counts) { counts[in[i]] += 1; });
  };
  return {{4.0 * n, 4 * bins, 1.0 * n, Arithmetic::int32}, {}, device.output<int>(out, bins), run};
}

Workload two_reductions(Device& device) {
  struct Best {
    int value, index;
  };
  const auto better = [](Best a, Best b) {
    return a.value > b.value || (a.value == b.value && a.index < b.index) ? a : b;
  };
  const auto n = at_run_time<std::size_t>(1'000'003);
  const int* in = device.upload(random_values(n, 1, 1 << 30));
  Best* out = device.allocate<Best>(2);
  const auto run = [=, &device] {
    const sycl::property::reduction::initialize_to_identity afresh;
    device.queue.parallel_for(sycl::range{n}, sycl::reduction(out, Best{0, 0}, better, afresh),
                              sycl::reduction(&out[1].value, sycl::minimum<int>{}, afresh),
                              [=](sycl::id<1> i, auto& best, auto& least) {
                                best.combine(Best{in[i], static_cast<int>(i[0])});
                                least.combine(in[i]);
                              });
  };
  return {{4.0 * n, 12, 4.0 * n, Arithmetic::int32}, {}, device.output<int>(out, 2), run};
}

Workload group_copies(Device& device) {
  constexpr std::size_t tile_size = 4 * group_size;
  const auto groups = at_run_time<std::size_t>(2000);
  const std::size_t n = groups * tile_size;
  auto in = device.buffer(sycl::range{n}, random_values(n, 0.0f, 1.0f));
  auto out = device.buffer<float>(sycl::range{n});
  const auto run = [=, &device]() mutable {
    device.queue.submit([&](sycl::handler& handler) {
      const sycl::accessor from{in, handler};
      const sycl::accessor to{out, handler, sycl::write_only, sycl::no_init};
      const sycl::local_accessor<float> tile{tile_size, handler};
      handler.parallel_for(
          sycl::nd_range<1>{groups * group_size, group_size}, [=](sycl::nd_item<1> item) {
            constexpr auto decorated = sycl::access::decorated::yes;
            const std::size_t start = item.get_group(0) * tile_size;
            item.wait_for(item.async_work_group_copy(tile.get_multi_ptr<decorated>(),
                                                     from.get_multi_ptr<decorated>() + start,
                                                     tile_size));
            for (std::size_t i = item.get_local_id(0); i < tile_size; i += group_size)
              to[start + i] = tile[i] - tile[tile_size - 1 - i];
          });
    });
  };
  return {{4.0 * n, 4.0 * n, 1.0 * n}, {}, Device::output(out), run};
}

/// Gives each group a row of `width` numbers, and stores `function(item, row)` for each work-item.
template <typename Function>
Workload over_rows(Device& device, std::size_t width, Function function) {
  const auto groups = at_run_time<std::size_t>(500'000 / width);
  const std::size_t n = groups * group_size;
  const int* in = device.upload(random_values(groups * width, 0, 1000));
  int* out = device.allocate<int>(n);
  const auto run = [=, &device] {
    device.queue.parallel_for(sycl::nd_range<1>{n, group_size}, [=](sycl::nd_item<1> item) {
      out[item.get_global_id(0)] = function(item, in + item.get_group(0) * width);
    });
  };
  const double read = groups * width;
  return {{4 * read, 4.0 * n, read, Arithmetic::int32}, {}, device.output<int>(out, n), run};
}

Workload joint_algorithms(Device& device) {
  const int width = at_run_time(1001);
  return over_rows(device, width, [=](sycl::nd_item<1> item, const int* row) {
    const auto group = item.get_group();
    return sycl::joint_reduce(group, row, row + width, sycl::maximum<int>{}) +
           (sycl::joint_any_of(group, row, row + width, [](int x) { return x == 7; }) ? 1000 : 0);
  });
}

Workload group_scans(Device& device) {
  return over_rows(device, group_size, [](sycl::nd_item<1> item, const int* row) {
    const int sum =
        sycl::inclusive_scan_over_group(item.get_group(), row[item.get_local_id(0)], sycl::plus{});
    return sycl::group_broadcast(item.get_group(), sum, group_size - 1) - sum;
  });
}

Workload shuffles(Device& device) {
  return over_rows(device, group_size, [](sycl::nd_item<1> item, const int* row) {
    int value = row[item.get_local_id(0)];
    for (int mask = 1; mask < 4; mask *= 2)
      value += sycl::permute_group_by_xor(item.get_sub_group(), value, mask);
    return value;
  });
}

Workload sum(Device& device) {
  const auto n = device.size<std::size_t>(4'000'037, 128'000'037);
  const float* in = device.upload(random_values(n, 0.0f, 1.0f));
  float* result = device.allocate<float>(1);
  const auto run = [=, &device] {
    const auto total = sycl::reduction(result, sycl::plus<float>{},
                                       sycl::property::reduction::initialize_to_identity{});
    device.queue.parallel_for(sycl::range<1>{n}, total,
                              [=](sycl::id<1> i, auto& own) { own += in[i]; });
  };
  return {{4.0 * n, 4, 1.0 * n}, {1e-4}, device.output<float>(result, 1), run, [=] {
            twin_sum(result, in, n);
          }};
}

const Kind kind{"features",
                {{"sum", sum},
                 {"hierarchical", hierarchical},
                 {"constants", constants},
                 {"span_reduction", span_reduction},
                 {"two_reductions", two_reductions},
                 {"group_copies", group_copies},
                 {"joint_algorithms", joint_algorithms},
                 {"group_scans", group_scans},
                 {"shuffles", shuffles}}};

}  // namespace
}  // namespace bench
