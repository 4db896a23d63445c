// What the four kinds of image accessor share.
#pragma once

#include <sycl/detail/buffer_accessor.hpp>
#include <sycl/detail/sampling.hpp>

namespace sycl::detail {

/// A number in one dimension, a vector of 2 in two, and a vector of 4 in three.
template <typename T, int Dimensions>
using ImageCoordinates = std::conditional_t<Dimensions == 1, T, vec<T, Dimensions == 2 ? 2 : 4>>;

template <typename Color, int Dimensions>
class ImageAccess : public WithProperties<ImageAccess<Color, Dimensions>> {
  using Channel = typename Color::value_type;
  static_assert(std::is_same_v<Color, vec<Channel, 4>> &&
                    (std::is_same_v<Computed<Channel>, float> ||
                     std::is_same_v<Channel, std::int32_t> ||
                     std::is_same_v<Channel, std::uint32_t>),
                "an image is accessed as int4, uint4, float4 or half4");

public:
  using const_reference = const Color&;

  std::size_t size() const noexcept {
    return static_cast<std::size_t>(layout_.extent[0]) * layout_.extent[1] * layout_.extent[2];
  }

  friend bool operator==(const ImageAccess& a, const ImageAccess& b) {
    return a.state_.access() == b.state_.access();
  }
  friend bool operator!=(const ImageAccess& a, const ImageAccess& b) { return !(a == b); }

protected:
  using Index = ImageCoordinates<int, Dimensions>;
  using Position = ImageCoordinates<float, Dimensions>;

  template <typename Image>
  ImageAccess(const Image& image, falx::CommandGroup* group, access_mode mode, image_target target,
              const property_list& properties)
      : state_(falx::access_image(image.handle(), group, std::is_integral_v<Channel>, mode, target,
                                  properties)),
        layout_(image.layout_) {}

  Color load(const Index& coords) const {
    return to<Channel>(load_pixel<Computed<Channel>>(state_.first(), layout_, index_of(coords)));
  }
  void store(const Index& coords, const Color& color) const {
    store_pixel(state_.first(), layout_, index_of(coords), to<Computed<Channel>>(color));
  }
  Color load(const Position& coords, const image_sampler& sampler) const {
    float position[Dimensions];
    unpack(coords, position);
    return to<Channel>(sample<Computed<Channel>>(state_.first(), layout_, sampler, position));
  }

private:
  friend Private;
  friend WithProperties<ImageAccess>;

  template <typename T>
  static void unpack(const ImageCoordinates<T, Dimensions>& coords, T* along) {
    if constexpr (Dimensions == 1) {
      along[0] = coords;
    } else {
      for (int d = 0; d < Dimensions; ++d) along[d] = coords[d];
    }
  }
  static PixelIndex index_of(const Index& coords) {
    PixelIndex index;
    unpack(coords, index.along);
    return index;
  }
  template <typename T, typename From>
  static vec<T, 4> to(const vec<From, 4>& color) {
    return {T(color[0]), T(color[1]), T(color[2]), T(color[3])};
  }

  property_list properties() const { return state_.properties(); }

  falx::AccessorHandle state_;
  falx::ImageLayout layout_;
};

template <typename DataT, int Dimensions, access_mode Mode>
class UnsampledAccess : public ImageAccess<std::remove_const_t<DataT>, Dimensions> {
  static_assert(!std::is_const_v<DataT> || Mode == access_mode::read,
                "an accessor to const elements must have access_mode::read");

protected:
  using Color = std::remove_const_t<DataT>;
  using Access = ImageAccess<Color, Dimensions>;
  using Access::Access;
  explicit UnsampledAccess(const Access& other) : Access(other) {}

public:
  using value_type = AccessedAs<DataT, Mode>;
  using reference = value_type&;

  template <typename CoordT, access_mode M = Mode, When<M != access_mode::write> = 0>
  Color read(const CoordT& coords) const noexcept {
    return this->load(coords);
  }
  template <typename CoordT, access_mode M = Mode, When<M != access_mode::read> = 0>
  void write(const CoordT& coords, const DataT& color) const {
    this->store(coords, color);
  }
};

template <typename Color, int Dimensions>
class SampledAccess : public ImageAccess<Color, Dimensions> {
public:
  using value_type = const Color;
  using reference = const Color&;

  template <typename CoordT>
  Color read(const CoordT& coords) const noexcept {
    return this->load(coords, sampler_);
  }

protected:
  template <typename Image>
  SampledAccess(const Image& image, falx::CommandGroup* group, image_target target,
                const property_list& properties)
      : ImageAccess<Color, Dimensions>(image, group, access_mode::read, target, properties),
        sampler_(image.sampler_) {}

private:
  image_sampler sampler_;
};

}  // namespace sycl::detail
