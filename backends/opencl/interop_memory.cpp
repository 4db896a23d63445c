// OpenCL's buffers and images, as mirrors of memory on the host.
#include "interop.hpp"
#include "runtime/error.hpp"

#include <algorithm>

namespace falx::opencl {
namespace {

/// In the order of sycl::image_format.
constexpr cl_image_format formats[] = {
    {CL_RGBA, CL_UNORM_INT8},     {CL_RGBA, CL_UNORM_INT16},    {CL_RGBA, CL_SIGNED_INT8},
    {CL_RGBA, CL_SIGNED_INT16},   {CL_RGBA, CL_SIGNED_INT32},   {CL_RGBA, CL_UNSIGNED_INT8},
    {CL_RGBA, CL_UNSIGNED_INT16}, {CL_RGBA, CL_UNSIGNED_INT32}, {CL_RGBA, CL_HALF_FLOAT},
    {CL_RGBA, CL_FLOAT},          {CL_BGRA, CL_UNORM_INT8},
};

/// By the number of dimensions, from 1.
constexpr cl_mem_object_type image_types[] = {CL_MEM_OBJECT_IMAGE1D, CL_MEM_OBJECT_IMAGE2D,
                                              CL_MEM_OBJECT_IMAGE3D};

cl_mem_object_type type_of(cl_mem memory) {
  return query<cl_mem_object_type>(api().clGetMemObjectInfo, memory, CL_MEM_TYPE);
}

/// Reads or writes, by the two functions that it is given, and waits.
template <typename BufferCopy, typename ImageCopy>
void copy(cl_command_queue queue, const backend::Mirror& mirror, BufferCopy copy_buffer,
          ImageCopy copy_image) {
  auto* memory = static_cast<cl_mem>(mirror.memory);
  if (mirror.image == nullptr) {
    return check(copy_buffer(queue, memory, CL_TRUE, 0, mirror.bytes.size(), mirror.bytes.data(), 0,
                             nullptr, nullptr),
                 "copy a buffer");
  }
  const ImageLayout& image = *mirror.image;
  const std::size_t origin[3] = {0, 0, 0};
  std::size_t region[3];
  std::ranges::copy(image.extent, region);
  check(copy_image(queue, memory, CL_TRUE, origin, region, image.row_pitch,
                   image.dimensions == 3 ? image.slice_pitch : 0, mirror.bytes.data(), 0, nullptr,
                   nullptr),
        "copy an image");
}

}  // namespace

std::size_t Interop::size_of_buffer(void* memory, void*) {
  auto* buffer = static_cast<cl_mem>(memory);
  if (type_of(buffer) != CL_MEM_OBJECT_BUFFER)
    fail(sycl::errc::invalid,
         "the cl_mem is not a buffer. For an image, use make_unsampled_image.");
  return query<std::size_t>(api().clGetMemObjectInfo, buffer, CL_MEM_SIZE);
}

ImageLayout Interop::layout_of_image(void* memory) {
  auto* image = static_cast<cl_mem>(memory);
  const auto* type = std::ranges::find(image_types, type_of(image));
  if (type == std::end(image_types))
    fail(sycl::errc::invalid,
         "the cl_mem is not an image of 1, 2 or 3 dimensions. For a buffer, use make_buffer.");

  const auto own = query<cl_image_format>(api().clGetImageInfo, image, CL_IMAGE_FORMAT);
  const auto* format = std::ranges::find_if(formats, [&](const cl_image_format& each) {
    return each.image_channel_order == own.image_channel_order &&
           each.image_channel_data_type == own.image_channel_data_type;
  });
  if (format == std::end(formats))
    fail(sycl::errc::invalid,
         "the OpenCL image has a format that sycl::image_format lacks. Use one of four channels.");

  const auto size = [&](cl_image_info name) {
    return query<std::size_t>(api().clGetImageInfo, image, name);
  };
  const std::size_t sizes[] = {size(CL_IMAGE_WIDTH), size(CL_IMAGE_HEIGHT), size(CL_IMAGE_DEPTH)};
  return ImageLayout::checked(static_cast<sycl::image_format>(format - formats),
                              static_cast<int>(type - image_types) + 1, sizes, nullptr, nullptr);
}

backend::Native Interop::create_memory(const backend::Device& device, std::size_t bytes,
                                       const ImageLayout* image) {
  auto* owner = static_cast<cl_context>(context_of(device));
  cl_int status = CL_SUCCESS;
  Owned<cl_mem> memory;
  if (image == nullptr) {
    memory.reset(api().clCreateBuffer(owner, CL_MEM_READ_WRITE, bytes, nullptr, &status));
  } else {
    cl_image_desc shape{};
    shape.image_type = image_types[image->dimensions - 1];
    shape.image_width = image->extent[0];
    shape.image_height = image->extent[1];
    shape.image_depth = image->extent[2];
    memory.reset(api().clCreateImage(owner, CL_MEM_READ_WRITE,
                                     &formats[static_cast<int>(image->format)], &shape, nullptr,
                                     &status));
  }
  check(status, image == nullptr ? "create a buffer" : "create an image");
  return memory;
}

/// A queue of its own, since the user's may hold commands that wait for this copy.
Owned<cl_command_queue> Interop::queue_for_copying(const backend::Device& device) {
  cl_int status = CL_SUCCESS;
  Owned<cl_command_queue> queue{api().clCreateCommandQueueWithProperties(
      static_cast<cl_context>(context_of(device)), static_cast<cl_device_id>(device_of(device)),
      nullptr, &status)};
  check(status, "create a queue");
  return queue;
}

void Interop::upload(const backend::Mirror& mirror) {
  const auto queue = queue_for_copying(mirror.device);
  copy(queue.get(), mirror, api().clEnqueueWriteBuffer, api().clEnqueueWriteImage);
  // A blocking write may return before other queues can see it.
  finish(queue.get(), mirror.device);
}

void Interop::download(const backend::Mirror& mirror) {
  copy(queue_for_copying(mirror.device).get(), mirror, api().clEnqueueReadBuffer,
       api().clEnqueueReadImage);
}

}  // namespace falx::opencl
