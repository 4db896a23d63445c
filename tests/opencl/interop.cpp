// Programs that use SYCL and OpenCL together.
#include <sycl/backend/opencl.hpp>

#include "support/runtime.hpp"

using namespace falx::test;
using sycl::opencl::get_reference_count;

extern "C" sycl::opencl::cl_int scaled(sycl::opencl::cl_int* x);

namespace {

constexpr auto opencl = sycl::backend::opencl;

template <typename Handle>
auto owned(Handle handle, cl_int (*release)(Handle)) {
  REQUIRE(handle != nullptr);
  return std::unique_ptr<std::remove_pointer_t<Handle>, cl_int (*)(Handle)>(handle, release);
}

/// A context and a queue that the program made with OpenCL.
struct Foreign {
  explicit Foreign(cl_queue_properties flags = 0) {
    const cl_queue_properties properties[] = {CL_QUEUE_PROPERTIES, flags, 0};
    native_queue = clCreateCommandQueueWithProperties(native_context, device, properties, nullptr);
  }
  ~Foreign() {
    clReleaseCommandQueue(native_queue);
    clReleaseContext(native_context);
  }

  sycl::queue queue() const { return sycl::make_queue<opencl>(native_queue, context); }
  auto memory(std::vector<unsigned> values) const {
    return owned(clCreateBuffer(native_context, CL_MEM_COPY_HOST_PTR,
                                values.size() * sizeof(unsigned), values.data(), nullptr),
                 clReleaseMemObject);
  }
  auto program(const char* source) const {
    return owned(clCreateProgramWithSource(native_context, 1, &source, nullptr, nullptr),
                 clReleaseProgram);
  }
  std::vector<unsigned> read(cl_mem memory, std::size_t count) const {
    std::vector<unsigned> values(count);
    CHECK(clEnqueueReadBuffer(native_queue, memory, CL_TRUE, 0, count * sizeof(unsigned),
                              values.data(), 0, nullptr, nullptr) == CL_SUCCESS);
    return values;
  }

  cl_device_id device = sycl::get_native<opencl>(sycl::device());
  cl_context native_context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
  cl_command_queue native_queue;
  sycl::context context = sycl::make_context<opencl>(native_context);
};

}  // namespace

TEST_CASE("the host backend has no OpenCL objects", "[host]") {
  std::vector<std::exception_ptr> errors;
  sycl::queue queue(
      [&](const sycl::exception_list& list) { errors.assign(list.begin(), list.end()); });
  check_error(sycl::errc::backend_mismatch, {"get_native", "FALX_BACKEND=opencl"},
              [&] { sycl::get_native<opencl>(queue); });
  queue.submit([](sycl::handler& h) {
    h.host_task([](sycl::interop_handle handle) { handle.get_native_device<opencl>(); });
  });
  queue.wait_and_throw();
  REQUIRE(errors.size() == 1);
  check_error(sycl::errc::backend_mismatch, {"interop_handle"},
              [&] { std::rethrow_exception(errors[0]); });
}

TEST_CASE("native handles lead back to their objects", "[opencl]") {
  const sycl::device device;
  CHECK(sycl::make_device<opencl>(sycl::get_native<opencl>(device)) == device);
  CHECK(sycl::make_platform<opencl>(sycl::get_native<opencl>(sycl::platform())) ==
        sycl::platform());
  CHECK(sycl::opencl::has_extension(device, "cl_khr_byte_addressable_store"));

  const auto outliving = owned(sycl::get_native<opencl>(sycl::queue()), clReleaseCommandQueue);
  CHECK(get_reference_count(outliving.get()) == 1);

  const Foreign foreign;
  const auto before = get_reference_count(foreign.native_context);
  {
    const sycl::context again = sycl::make_context<opencl>(foreign.native_context);
    CHECK(again.get_devices() == std::vector{device});
    CHECK(get_reference_count(foreign.native_context) == before + 1);
  }
  CHECK(get_reference_count(foreign.native_context) == before);

  check_error(sycl::errc::invalid, {"another context"},
              [&] { sycl::make_queue<opencl>(outliving.get(), foreign.context); });
  try {
    sycl::make_context<opencl>(nullptr);
    FAIL("nothing was thrown");
  } catch (const sycl::exception& error) {
    CHECK(sycl::opencl::get_error_code(error) == CL_INVALID_CONTEXT);
  }
}

TEST_CASE("SYCL's commands run on the program's own queue", "[opencl]") {
  const bool in_order = GENERATE(true, false);
  const Foreign foreign(in_order ? CL_QUEUE_PROFILING_ENABLE
                                 : CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  sycl::queue queue = foreign.queue();
  CHECK(queue.get_device() == sycl::device());
  CHECK(queue.is_in_order() == in_order);
  CHECK(queue.has_property<sycl::property::queue::enable_profiling>() == in_order);

  const auto value = shared_array<unsigned>(queue, 1);
  CHECK(sycl::get_pointer_device(value.get(), foreign.context) == sycl::device());
  step(queue, value.get(), 2, {queue.fill(value.get(), 5U, 1)});
  clFinish(foreign.native_queue);
  CHECK(value[0] == stepped(5, 2));
}

TEST_CASE("events cross in both directions", "[opencl]") {
  sycl::queue queue;
  const auto context = owned(sycl::get_native<opencl>(queue.get_context()), clReleaseContext);
  const auto gate = owned(clCreateUserEvent(context.get(), nullptr), clReleaseEvent);
  const sycl::event opened = sycl::make_event<opencl>({gate.get()}, queue.get_context());
  CHECK(owned(sycl::get_native<opencl>(opened).at(0), clReleaseEvent) == gate);

  const auto value = shared_array<unsigned>(queue, 1);
  const auto wait_natively = [](const sycl::event& event, cl_event first_open) {
    cl_event native = sycl::get_native<opencl>(event).at(0);
    if (first_open != nullptr) clSetUserEventStatus(first_open, CL_COMPLETE);
    CHECK(clWaitForEvents(1, &native) == CL_SUCCESS);
    clReleaseEvent(native);
  };
  const sycl::event held = step(queue, value.get(), 1, {opened});
  CHECK(!is_complete(held));
  wait_natively(held, gate.get());
  CHECK(value[0] == 1);
  wait_natively(step(queue, value.get(), 2), nullptr);
  CHECK(value[0] == stepped(1, 2));
}

TEST_CASE("a cl_mem becomes a buffer once it is available, and gets the result", "[opencl]") {
  const Foreign foreign;
  const auto memory = foreign.memory({1, 2});
  sycl::queue queue = foreign.queue();
  {
    Gate gate(queue);
    auto buffer = sycl::make_buffer<opencl, unsigned>(memory.get(), foreign.context, gate.event());
    step(queue, buffer, 1);
    const unsigned late = 7;
    clEnqueueWriteBuffer(foreign.native_queue, memory.get(), CL_TRUE, 0, sizeof late, &late, 0,
                         nullptr, nullptr);
    clFinish(foreign.native_queue);  // A blocking write may return before it has landed.
    gate.open();
    CHECK(owned(sycl::get_native<opencl>(buffer).at(0), clReleaseMemObject) == memory);
    CHECK(foreign.read(memory.get(), 2) == std::vector{22U, 7U});
    step(queue, buffer, 0);
  }
  CHECK(foreign.read(memory.get(), 2) == std::vector{66U, 21U});
}

TEST_CASE("a host task works on a buffer through OpenCL", "[opencl]") {
  sycl::queue queue;
  std::vector<unsigned> data{1, 2, 3, 4};
  sycl::buffer buffer(data);
  step(queue, buffer, 0);
  queue.submit([&](sycl::handler& h) {
    const sycl::accessor values(buffer, h);
    h.host_task([=](sycl::interop_handle handle) {
      cl_mem memory = handle.get_native_mem<opencl>(values).at(0);
      constexpr std::size_t half = 2 * sizeof(unsigned);
      clEnqueueCopyBuffer(handle.get_native_queue<opencl>(), memory, memory, 0, half, half, 0,
                          nullptr, nullptr);
    });
  });
  step(queue, buffer, 1);
  CHECK(contents(buffer) == std::vector{10U, 19U, 10U, 19U});
}

TEST_CASE("an OpenCL image becomes SYCL's", "[opencl]") {
  const Foreign foreign;
  std::vector<std::uint8_t> bytes{1, 2, 3, 4, 5, 6, 7, 8};
  const cl_image_format format{CL_RGBA, CL_UNSIGNED_INT8};
  cl_image_desc shape{};
  shape.image_type = CL_MEM_OBJECT_IMAGE2D;
  shape.image_width = 1;
  shape.image_height = 2;
  const auto memory = owned(clCreateImage(foreign.native_context, CL_MEM_COPY_HOST_PTR, &format,
                                          &shape, bytes.data(), nullptr),
                            clReleaseMemObject);
  {
    auto image = sycl::make_unsampled_image<opencl, 2>(memory.get(), foreign.context);
    const auto pixels = image.get_host_access<sycl::uint4>();
    pixels.write(sycl::int2(0, 0), pixels.read(sycl::int2(0, 1)));
  }
  auto image = sycl::make_sampled_image<opencl, 2>(
      memory.get(), foreign.context,
      {sycl::addressing_mode::none, sycl::coordinate_normalization_mode::unnormalized,
       sycl::filtering_mode::nearest});
  CHECK(image.get_host_access<sycl::uint4>().read(sycl::float2(0, 0))[2] == 7);
  check_error(sycl::errc::invalid, {"not a buffer"},
              [&] { sycl::make_buffer<opencl, unsigned>(memory.get(), foreign.context); });
}

TEST_CASE("an OpenCL kernel takes accessors, pointers and values", "[opencl]") {
  const Foreign foreign;
  const auto program = foreign.program(R"(
      kernel void reverse(global uint* data, local uint* row, global const uint* scale, uint salt) {
        size_t x = get_global_id(0), at = get_global_id(1) * 3 + x;
        row[x] = data[at];
        barrier(CLK_LOCAL_MEM_FENCE);
        data[at] = row[2 - x] * *scale + salt;
      })");
  const auto bundle = sycl::make_kernel_bundle<opencl, sycl::bundle_state::executable>(
      program.get(), foreign.context);
  CHECK(owned(sycl::get_native<opencl>(bundle).at(0), clReleaseProgram) == program);
  const auto native = owned(clCreateKernel(program.get(), "reverse", nullptr), clReleaseKernel);
  const sycl::kernel kernel = sycl::make_kernel<opencl>(native.get(), foreign.context);
  CHECK(kernel.get_info<sycl::info::kernel::num_args>() == 4);
  CHECK(kernel.get_info<sycl::info::kernel_device_specific::work_group_size>(sycl::device()) >= 3);

  sycl::queue queue = foreign.queue();
  const auto scale = shared_array<unsigned>(queue, 1);
  scale[0] = 10;
  std::vector<unsigned> data{1, 2, 3, 4, 5, 6};
  sycl::buffer buffer(data);
  queue.submit([&](sycl::handler& h) {
    h.set_args(sycl::accessor(buffer, h), sycl::local_accessor<unsigned>(3, h), scale.get(), 1U);
    h.parallel_for(sycl::nd_range<2>({2, 3}, {1, 3}), kernel);
  });
  CHECK(contents(buffer) == std::vector{31U, 21U, 11U, 61U, 51U, 41U});
}

TEST_CASE("an OpenCL kernel takes an image", "[opencl]") {
  namespace syclex = sycl::ext::oneapi::experimental;
  sycl::queue queue;
  const auto bundle = syclex::build(syclex::create_kernel_bundle_from_source(
      queue.get_context(), syclex::source_language::opencl, R"(
      kernel void pick(read_only image2d_t image, global uint* out) {
        *out = read_imageui(image, (int2)(1, 0)).z;
      })"));
  std::vector<std::uint8_t> bytes{1, 2, 3, 4, 5, 6, 7, 8};
  sycl::unsampled_image<2> image(bytes.data(), sycl::image_format::r8g8b8a8_uint, {2, 1});
  sycl::buffer<unsigned> out(1);
  queue.submit([&](sycl::handler& h) {
    h.set_args(image.get_access<sycl::uint4, sycl::access_mode::read>(h), sycl::accessor(out, h));
    h.single_task(bundle.ext_oneapi_get_kernel("pick"));
  });
  CHECK(contents(out) == std::vector{7U});
}

TEST_CASE("a SYCL kernel calls a function of a cl_program", "[opencl]") {
  using sycl::bundle_state;
  const Foreign foreign;
  const auto program = foreign.program("int scaled(global int* x) { return *x * FACTOR; }");
  REQUIRE(clCompileProgram(program.get(), 0, nullptr, "-D FACTOR=7", 0, nullptr, nullptr, nullptr,
                           nullptr) == CL_SUCCESS);
  const auto linked = sycl::link(
      {sycl::get_kernel_bundle<class Caller, bundle_state::object>(foreign.context),
       sycl::make_kernel_bundle<opencl, bundle_state::object>(program.get(), foreign.context)});
  sycl::queue queue = foreign.queue();
  const auto value = shared_array<int>(queue, 1);
  value[0] = 6;
  queue.submit([&, x = value.get()](sycl::handler& h) {
    h.use_kernel_bundle(linked);
    h.single_task<class Caller>([=] { *x = scaled(x); });
  });
  queue.wait();
  CHECK(value[0] == 42);
}

TEST_CASE("OpenCL programs are compiled and linked as bundles", "[opencl]") {
  using sycl::bundle_state;
  const Foreign foreign;
  const auto caller =
      foreign.program("int one(void); kernel void call(global int* x) { *x = one(); }");
  const auto callee = foreign.program("int one(void) { return 1; }");
  const auto linked = sycl::build(sycl::opencl::create_bundle<bundle_state::input>(
      foreign.context, foreign.context.get_devices(), {caller.get(), callee.get()}));
  const auto program = owned(sycl::get_native<opencl>(linked).at(0), clReleaseProgram);
  CHECK(owned(clCreateKernel(program.get(), "call", nullptr), clReleaseKernel) != nullptr);

  check_error(sycl::errc::invalid, {"bundle_state"}, [&] {
    sycl::make_kernel_bundle<opencl, bundle_state::input>(program.get(), foreign.context);
  });
  check_error(sycl::errc::invalid, {"could not compile", "nonsense"}, [&] {
    sycl::make_kernel_bundle<opencl, bundle_state::executable>(foreign.program("nonsense").get(),
                                                               foreign.context);
  });
}
