// OpenCL C among SYCL kernels. A driver compiles it where there is one, and Falx otherwise.
#include "support/runtime.hpp"

#include <unistd.h>

#include <filesystem>
#include <ranges>

using namespace falx::test;
namespace syclex = sycl::ext::oneapi::experimental;

extern "C" float weigh(const float* values, int count, float weight);
extern "C" int defined_nowhere(int value);

namespace {

class CallsOpenClC;
class CallsNothing;

auto source_bundle(const sycl::queue& queue, const std::string& source) {
  return syclex::create_kernel_bundle_from_source(queue.get_context(),
                                                  syclex::source_language::opencl, source);
}

sycl::kernel kernel_of(const sycl::queue& queue, const std::string& source,
                       const std::string& options = "") {
  const syclex::properties settings{syclex::build_options{options}};
  return syclex::build(source_bundle(queue, source), {queue.get_device()}, settings)
      .ext_oneapi_get_kernel("run");
}

/// Runs `run(global T* out)`, and gives what it wrote.
template <typename T, typename Range>
std::vector<T> output_of(const std::string& source, Range range, std::size_t count,
                         const std::string& options = "") {
  sycl::queue queue;
  std::vector<T> values(count);
  {
    sycl::buffer buffer(values);
    queue.submit([&](sycl::handler& h) {
      h.set_args(sycl::accessor(buffer, h));
      h.parallel_for(range, kernel_of(queue, source, options));
    });
  }
  return values;
}

}  // namespace

TEST_CASE("OpenCL C takes accessors, pointers, values and local memory", "[smoke][compiled]") {
  struct Scaling {
    const unsigned* factor;
    char offset;
  };
  sycl::queue queue;
  const sycl::kernel kernel = kernel_of(queue, R"(
      typedef struct { ulong factor; char offset; } Scaling;
      kernel void run(global uint* data, local uint* row, Scaling scaling, global uint* last,
                      uint2 salt) {
        local uint first;
        size_t x = get_local_id(0), at = get_global_id(1) * 3 + x;
        row[x] = data[at];
        if (x == 0) first = data[at];
        barrier(CLK_LOCAL_MEM_FENCE);
        data[at] = row[2 - x] * *(global uint*)scaling.factor + scaling.offset + first * salt.y;
        if (at == 5) *last = salt.x + get_work_dim();
      })");
  CHECK(kernel.get_info<sycl::info::kernel::num_args>() == 5);
  CHECK(kernel.get_info<sycl::info::kernel_device_specific::work_group_size>(sycl::device()) >= 3);
  CHECK(kernel.get_kernel_bundle().ext_oneapi_has_kernel("run"));

  const auto shared = shared_array<unsigned>(queue, 2);
  shared[0] = 10;
  std::vector<unsigned> data{1, 2, 3, 4, 5, 6};
  sycl::buffer buffer(data);
  step(queue, buffer, 0);
  queue.submit([&](sycl::handler& h) {
    h.parallel_for(sycl::nd_range<2>({2, 3}, {1, 3}), kernel);
    h.set_args(sycl::accessor(buffer, h), sycl::local_accessor<unsigned>(3, h),
               Scaling{shared.get(), 1}, &shared[1], sycl::uint2(70, 1000));
  });
  step(queue, buffer, 0);
  CHECK(contents(buffer) == std::vector{9273U, 9183U, 9093U, 36543U, 36453U, 36363U});
  CHECK(shared[1] == 72);
}

TEST_CASE("OpenCL C over a range has work-groups if it looks for them", "[compiled]") {
  const std::size_t count = GENERATE(1, 1009, 1536);
  const auto ids = output_of<std::size_t>(R"(
      kernel void run(global ulong* out) {
        out[get_global_id(0)] = get_group_id(0) * get_local_size(0) + get_local_id(0);
      })",
                                          sycl::range<1>(count), count);
  CHECK(std::ranges::equal(ids, std::views::iota(std::size_t{0}, count)));
  CHECK(output_of<int>(R"(
      kernel __attribute__((reqd_work_group_size(2, 1, 1))) void run(global int* out) {
        out[get_global_id(0)] = get_local_id(0) + get_global_size(get_work_dim() + 3);
      })",
                       sycl::range<1>(4), 4) == std::vector{1, 2, 1, 2});
}

TEST_CASE("OpenCL C has its built-in functions", "[smoke][compiled]") {
  const auto [expression, expected] = GENERATE(table<std::string, std::vector<int>>({
      {"convert_int4(fract(f, &whole) * 4) + convert_int4(whole) * 10", {12, -28, 3000, 3}},
      {"convert_int4(convert_uchar4_sat_rte(f))", {2, 0, 255, 1}},
      {"convert_int4_rtn(f) + isless(f, (float4)1)", {1, -4, 300, -1}},
      {"select(n, -n, n > 1) + max(n, 0)", {2, -7, -5, 0}},
      {"(int4)(abs((char)(-128 * one)), all(n != 0), isnan(f.x), mul24(n.y, n.z))",
       {128, 1, 0, 35}},
      {"shuffle(n, (uint4)(3, 3, 0, 2)) + (int)dot(f.xy, f.yx)", {2, 2, -6, -12}},
      {"(vstore3(n.xyz, 1, cells), vload4(0, cells + 2))", {0, 1, -7, -5}},
      {"(vstore_half4_rtz(f * 7, 0, (private half*)cells), "
       "convert_int4(vload_half4(0, (private half*)cells) * 4))",
       {42, -70, 8400, 21}},
      {"(atomic_add(out, 5), atomic_inc(out), atomic_cmpxchg(out, 6, 9), atomic_max(out, 8))",
       {9, 9, 9, 9}},
  }));
  CAPTURE(expression);
  CHECK(output_of<int>(R"(
      kernel void run(global int* out) {
        int one = get_global_size(0), cells[8] = {0};
        float4 f = (float4)(1.5f, -2.5f, 300, 0.75f) * one, whole;
        int4 n = (int4)(1, -7, -5, 9) * one;
        int4 result = RESULT;
        vstore4(result, 0, out);
      })",
                       sycl::range<1>(1), 4, "-DRESULT=\"" + expression + '"') == expected);
}

TEST_CASE("Falx's OpenCL C 3.0 has group functions and atomics", "[host][compiled]") {
  const sycl::device device;
  CHECK(device.ext_oneapi_supports_cl_c_version(syclex::opencl_c_3_0));
  CHECK(device.ext_oneapi_supports_cl_c_feature("__opencl_c_subgroups"));
  CHECK(!device.ext_oneapi_supports_cl_extension("cl_khr_fp16"));
  CHECK(output_of<int>(R"(
      kernel void run(global int* out) {
        local int copy[4];
        int i = get_local_linear_id();
        out[i] = work_group_scan_inclusive_add(i) + 10 * sub_group_reduce_max(i) +
                 100 * sub_group_shuffle_xor(i, 1) + 1000 * work_group_broadcast(i, 2);
        atomic_fetch_add_explicit((global atomic_int*)out + 4, i, memory_order_relaxed);
        work_group_barrier(CLK_GLOBAL_MEM_FENCE);
        event_t done = async_work_group_strided_copy(copy, out, 2, 2, 0);
        wait_group_events(1, &done);
        if (i == 0) out[5] = copy[1];
      })",
                       sycl::nd_range<1>(4, 4), 6,
                       "-cl-std=CL3.0") == std::vector{2130, 2031, 2333, 2236, 6, 2333});
}

TEST_CASE("OpenCL C is read as people write it, and its includes are read anew", "[compiled]") {
  const auto folder =
      std::filesystem::temp_directory_path() / ("falx é " + std::to_string(getpid()));
  std::filesystem::create_directory(folder);
  // Drivers split options at spaces in their own ways.
  const bool is_falx = sycl::device().get_backend() != sycl::backend::opencl;
  const std::string source = "\xef\xbb\xbf#include \"" + (is_falx ? "" : folder.string() + '/') +
                             "value.h\"\r\nkernel void run(global int* out) { *out = VALUE; }\r\n";
  for (const int value : {1, 2}) {
    std::ofstream(folder / "value.h") << "#define VALUE " << value << '\n';
    CHECK(output_of<int>(source, sycl::range<1>(1), 1,
                         is_falx ? "-I \"" + folder.string() + '"' : "") == std::vector{value});
  }
  std::filesystem::remove_all(folder);
}

TEST_CASE("mistakes with OpenCL C are explained", "[smoke][compiled]") {
  sycl::queue queue;
  const std::string good = "kernel void run(global int* out, int value) { *out = value; }";
  check_error(sycl::errc::build, {"undeclared_name"},
              [&] { kernel_of(queue, "kernel void run() { undeclared_name = 1; }"); });
  check_error(sycl::errc::invalid, {}, [&] { kernel_of(queue, good, "--no-such-option"); });
  check_error(sycl::errc::invalid, {"no kernel 'run'", "walk"},
              [&] { kernel_of(queue, "kernel void walk() {}"); });
  check_error(sycl::errc::invalid, {"std::string"}, [&] {
    syclex::create_kernel_bundle_from_source(queue.get_context(), syclex::source_language::opencl,
                                             std::vector<std::byte>(4));
  });

  const auto out = shared_array<int>(queue, 1);
  check_error(sycl::errc::kernel_argument, {"argument 1 of 'run'"}, [&] {
    queue.submit([&](sycl::handler& h) {
      h.set_args(out.get(), 'c');
      h.single_task(kernel_of(queue, good));
    });
  });
}

TEST_CASE("Falx's OpenCL C keeps its warnings, and names what it lacks", "[host][compiled]") {
  const sycl::queue queue;
  std::string log;
  syclex::build(source_bundle(queue, "#warning take care\n"),
                syclex::properties{syclex::save_log{&log}});
  CHECK_THAT(log, ContainsSubstring("take care"));
  check_error(sycl::errc::build, {"get_image_width", "lacks"}, [&] {
    kernel_of(queue, "kernel void run(image2d_t i, global int* x) { *x = get_image_width(i); }");
  });
  CHECK(!sycl::device().ext_oneapi_can_build(syclex::source_language::spirv));
}

TEST_CASE("a SYCL kernel calls OpenCL C that it is linked with", "[smoke][compiled]") {
  using sycl::bundle_state;
  sycl::queue queue;
  const auto values = shared_array<float>(queue, 3);
  std::iota(values.get(), values.get() + 3, 3.0F);
  const auto launch = [&](const sycl::kernel_bundle<bundle_state::executable>& bundle) {
    queue.submit([&, data = values.get()](sycl::handler& h) {
      h.use_kernel_bundle(bundle);
      h.single_task<CallsOpenClC>([=] { data[2] = weigh(data, 2, 2); });
    });
    queue.wait();
  };
  const auto own = sycl::get_kernel_bundle<CallsOpenClC, bundle_state::object>(queue.get_context());
  const auto with = [&](const std::string& source) {
    return sycl::link({own, syclex::compile(source_bundle(queue, source))});
  };
  const auto linked = with(R"(
      float weigh(global const float* v, int n, float w) { return w * hypot(v[0], v[n - 1]); }
      kernel void beside() {})");
  launch(linked);
  CHECK(std::round(values[2]) == 10);
  CHECK(linked.ext_oneapi_has_kernel("beside"));
  check_error(sycl::errc::build, {"'weigh'", "other types"},
              [&] { launch(with("float weigh(float v) { return v; }")); });
  check_error(sycl::errc::build, {"'defined_nowhere'", "sycl::link"}, [&, data = values.get()] {
    queue.single_task<CallsNothing>([=] { *data = defined_nowhere(1); });
  });
}
