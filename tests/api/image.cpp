#include "support/runtime.hpp"

using namespace falx::test;
using sycl::access_mode;
using sycl::addressing_mode;
using sycl::filtering_mode;
using sycl::image_format;
using Coordinates = sycl::coordinate_normalization_mode;

namespace {

template <typename T>
std::vector<T> channels(const sycl::vec<T, 4>& color) {
  return {color[0], color[1], color[2], color[3]};
}

/// Has a kernel write one pixel. Returns what is stored, and checks what another kernel reads.
template <typename Stored, typename Color>
std::vector<Stored> stored(image_format format, Color color, Color read_back) {
  sycl::queue queue;
  std::vector<Stored> pixel(4);
  const auto seen = shared_array<Color>(queue, 1);
  {
    sycl::unsampled_image<1> image(pixel.data(), format, 1);
    queue.submit([&](sycl::handler& h) {
      const auto out = image.get_access<Color, access_mode::write>(h, sycl::no_init);
      h.single_task([=] { out.write(0, color); });
    });
    queue.submit([&](sycl::handler& h) {
      const auto in = image.get_access<const Color>(h);
      h.single_task([=, result = seen.get()] { *result = in.read(0); });
    });
  }
  for (int c = 0; c < 4; ++c) CHECK(seen[0][c] == Approx(read_back[c]).epsilon(1e-6));
  return pixel;
}

/// Samples the row 10, 20, 30, 40 in a kernel, and checks that the host agrees.
std::vector<float> sampled(sycl::image_sampler sampler, std::vector<float> positions) {
  const sycl::float4 row[] = {sycl::float4(10), sycl::float4(20), sycl::float4(30),
                              sycl::float4(40)};
  sycl::sampled_image<1> image(row, image_format::r32g32b32a32_sfloat, sampler, 4);
  sycl::buffer<float> values(positions.begin(), positions.end());
  sycl::queue().submit([&](sycl::handler& h) {
    const auto in = image.get_access<sycl::float4>(h);
    const sycl::accessor each(values, h);
    h.parallel_for(values.get_range(), [=](sycl::id<1> i) { each[i] = in.read(each[i])[3]; });
  });
  const auto on_host = image.get_host_access<sycl::float4>();
  for (float& position : positions) position = on_host.read(position)[0];
  CHECK(contents(values) == positions);
  return positions;
}

}  // namespace

TEST_CASE("floats are converted to each format and back", "[image][smoke]") {
  using Bytes = std::vector<std::uint8_t>;
  const sycl::float4 color(0.5F, -3, 7, 0.2F);
  const sycl::float4 narrow(128 / 255.0F, 0, 1, 0.2F);
  CHECK(stored<std::uint8_t>(image_format::r8g8b8a8_unorm, color, narrow) ==
        Bytes{128, 0, 255, 51});
  CHECK(stored<std::uint8_t>(image_format::b8g8r8a8_unorm, color, narrow) ==
        Bytes{255, 0, 128, 51});
  CHECK(stored<std::uint16_t>(image_format::r16g16b16a16_unorm, color,
                              sycl::float4(32768 / 65535.0F, 0, 1, 0.2F)) ==
        std::vector<std::uint16_t>{32768, 0, 65535, 13107});
  CHECK(stored<std::uint16_t>(image_format::r16b16g16a16_sfloat, color,
                              sycl::float4(0.5F, -3, 7, float{sycl::half(0.2F)})) ==
        std::vector<std::uint16_t>{0x3800, 0xc200, 0x4700, 0x3266});
  CHECK(stored<float>(image_format::r32g32b32a32_sfloat, color, color) == channels(color));
}

TEST_CASE("integers saturate in narrow formats", "[image]") {
  const sycl::int4 color(-70000, -5, 200, 70000);
  const auto check = [&](auto type, image_format format, sycl::int4 expected) {
    const auto pixel = stored<decltype(type)>(format, color, expected);
    CHECK(std::vector<int>(pixel.begin(), pixel.end()) == channels(expected));
  };
  check(std::int8_t(), image_format::r8g8b8a8_sint, {-128, -5, 127, 127});
  check(std::uint8_t(), image_format::r8g8b8a8_uint, {0, 0, 200, 255});
  check(std::int16_t(), image_format::r16g16b16a16_sint, {-32768, -5, 200, 32767});
  check(std::uint16_t(), image_format::r16g16b16a16_uint, {0, 0, 200, 65535});
  check(std::int32_t(), image_format::r32b32g32a32_sint, color);
  check(std::uint32_t(), image_format::r32b32g32a32_uint, {0, 0, 200, 70000});
}

TEST_CASE("each addressing mode has its own outside", "[image][smoke]") {
  using Values = std::vector<float>;
  const auto with = [](addressing_mode addressing, filtering_mode filtering) {
    return sampled({addressing, Coordinates::normalized, filtering},
                   {-0.375F, 0, 0.25F, 0.875F, 1, 1.375F});
  };
  CHECK(with(addressing_mode::clamp_to_edge, filtering_mode::nearest) ==
        Values{10, 10, 20, 40, 40, 40});
  CHECK(with(addressing_mode::clamp, filtering_mode::nearest) == Values{0, 10, 20, 40, 0, 0});
  CHECK(with(addressing_mode::repeat, filtering_mode::nearest) == Values{30, 10, 20, 40, 10, 20});
  CHECK(with(addressing_mode::mirrored_repeat, filtering_mode::nearest) ==
        Values{20, 10, 20, 40, 40, 30});
  CHECK(with(addressing_mode::clamp_to_edge, filtering_mode::linear) ==
        Values{10, 10, 15, 40, 40, 40});
  CHECK(with(addressing_mode::clamp, filtering_mode::linear) == Values{0, 5, 15, 40, 20, 0});
  CHECK(with(addressing_mode::repeat, filtering_mode::linear) == Values{30, 25, 15, 40, 25, 20});
  CHECK(with(addressing_mode::mirrored_repeat, filtering_mode::linear) ==
        Values{20, 10, 15, 40, 40, 30});
  CHECK(sampled({addressing_mode::none, Coordinates::unnormalized, filtering_mode::linear},
                {1.75F, 1e30F, NAN}) == Values{22.5F, 40, 10});
}

TEST_CASE("a padded volume keeps its padding, and blends in three dimensions", "[image]") {
  // 3 x 2 x 2 pixels within 4 x 3 x 2.
  const sycl::range<3> extent(3, 2, 2);
  const sycl::range<2> pitch(4 * sizeof(sycl::float4), 12 * sizeof(sycl::float4));
  std::vector data(24, sycl::float4(-1));
  sycl::queue queue;
  {
    sycl::unsampled_image image(data.data(), image_format::r32g32b32a32_sfloat, extent, pitch);
    CHECK(image.get_range() == extent);
    CHECK(image.get_pitch() == pitch);
    CHECK(image.byte_size() == data.size() * sizeof(sycl::float4));
    queue.submit([&](sycl::handler& h) {
      const auto out = image.get_access<sycl::float4, access_mode::write>(h, sycl::no_init);
      h.parallel_for(extent, [=](sycl::id<3> i) {
        out.write(sycl::int4(int(i[0]), int(i[1]), int(i[2]), 0),
                  sycl::float4(float(i[0] + 10 * i[1] + 100 * i[2])));
      });
    });
  }
  CHECK(data[12 + 4 + 2][0] == 112);
  CHECK(std::ranges::count(data, -1, [](const sycl::float4& pixel) { return pixel[0]; }) == 12);

  sycl::sampled_image<3> image(
      data.data(), image_format::r32g32b32a32_sfloat,
      {addressing_mode::clamp, Coordinates::unnormalized, filtering_mode::linear}, extent, pitch);
  float blend = 0;
  queue
      .submit([&](sycl::handler& h) {
        const auto in = image.get_access<sycl::half4, sycl::image_target::host_task>(h);
        h.host_task([in, &blend] { blend = in.read(sycl::float4(2, 0.75F, 1, 0))[1]; });
      })
      .wait();
  CHECK(blend == 54);
}

TEST_CASE("an image writes to its final data", "[image]") {
  STATIC_REQUIRE(sycl::is_property_of_v<sycl::property::image::use_mutex, sycl::sampled_image<2>>);
  const auto first = std::make_shared<std::array<std::uint8_t, 8>>();
  std::vector<std::uint8_t> result;
  {
    sycl::unsampled_image<2> image(first, image_format::r8g8b8a8_uint, {1, 2});
    image.set_final_data(std::back_inserter(result));
    const auto both = image.get_host_access<sycl::uint4>();
    both.write(sycl::int2(0, 1), {1U, 2U, 3U, 400U});
    const sycl::host_unsampled_image_accessor<const sycl::uint4, 2> reader = both;
    CHECK(reader.read(sycl::int2(0, 1))[3] == 255);
    CHECK(reader.size() == 2);
  }
  CHECK(result == std::vector<std::uint8_t>{0, 0, 0, 0, 1, 2, 3, 255});
  CHECK((*first)[4] == 0);
}

TEST_CASE("bad images and accessors are refused", "[image]") {
  using Image = sycl::unsampled_image<2>;
  constexpr auto format = image_format::r16g16b16a16_sint;
  CHECK(sycl::device().has(sycl::aspect::image));
  check_error(sycl::errc::invalid, {"row pitch is 24", "at least 32"},
              [] { return Image(format, {4, 4}, sycl::range<1>(24)); });
  check_error(sycl::errc::invalid, {"dimension 1"}, [] { return Image(format, {1, 1U << 30}); });
  alignas(8) char bytes[16];
  check_error(sycl::errc::invalid, {"Align it to 2"},
              [&] { return Image(bytes + 1, format, {1, 1}); });
  check_error(sycl::errc::invalid, {"r16g16b16a16_sint", "int4"},
              [] { Image(format, {1, 1}).get_host_access<sycl::float4>(); });
}
