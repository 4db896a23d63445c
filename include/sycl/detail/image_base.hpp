// What sampled and unsampled images share.
#pragma once

#include <falx/image_layout.hpp>
#include <sycl/buffer.hpp>

namespace sycl::detail {

template <typename Color, int Dimensions>
class ImageAccess;

/// An image of one dimension has no pitch, so nothing converts to this.
struct NoPitch {
  explicit NoPitch(Internal) {}
};
template <int Dimensions>
using ImagePitch = std::conditional_t<Dimensions == 1, NoPitch, RangeOf<Dimensions - 1>>;

/// `Byte` is const for a sampled image.
template <typename Byte, int Dimensions, typename Allocator>
class ImageBase : public WithProperties<ImageBase<Byte, Dimensions, Allocator>> {
public:
  range<Dimensions> get_range() const {
    range<Dimensions> sizes;
    for (int d = 0; d < Dimensions; ++d) sizes[d] = layout_.extent[d];
    return sizes;
  }
  template <int D = Dimensions, When<D != 1> = 0>
  ImagePitch<Dimensions> get_pitch() const {
    ImagePitch<Dimensions> pitch;
    pitch[0] = layout_.row_pitch;
    if constexpr (Dimensions == 3) pitch[1] = layout_.slice_pitch;
    return pitch;
  }
  std::size_t size() const noexcept { return get_range().size(); }
  std::size_t byte_size() const noexcept { return layout_.slice_pitch * layout_.extent[2]; }

  friend bool operator==(const ImageBase& a, const ImageBase& b) { return a.state_ == b.state_; }
  friend bool operator!=(const ImageBase& a, const ImageBase& b) { return !(a == b); }

protected:
  using Range = range<Dimensions>;
  using Pitch = ImagePitch<Dimensions>;

  /// The program's memory, if any, with or without an owner.
  struct Memory {
    using Void = std::conditional_t<std::is_const_v<Byte>, const void, void>;

    Memory(Void* address) : Memory(std::shared_ptr<Void>(std::shared_ptr<Void>(), address)) {}
    template <typename T,
              When<std::is_convertible_v<decltype(std::shared_ptr<T>().get()), Void*>> = 0>
    Memory(const std::shared_ptr<T>& owner)
        : bytes(owner, static_cast<Byte*>(static_cast<Void*>(owner.get()))) {}
    Memory(std::nullptr_t) {}

    std::shared_ptr<Byte> bytes;
  };

  ImageBase(const Memory& data, image_format format, const Range& sizes, const Pitch* pitch,
            const Allocator& allocator, const property_list& properties)
      : layout_(layout_of(data, format, sizes, pitch)),
        state_(data.bytes, layout_.used_bytes(), allocator, properties) {
    falx::make_image_of(handle(), layout_);
  }

  const falx::BufferHandle& handle() const { return Private::state(state_); }

  falx::ImageLayout layout_;
  buffer<Byte, 1, Allocator> state_;

private:
  friend Private;
  friend WithProperties<ImageBase>;
  template <typename, int>
  friend class ImageAccess;

  static falx::ImageLayout layout_of(const Memory& data, image_format format, const Range& extent,
                                     const Pitch* pitch) {
    std::size_t sizes[3] = {};
    std::size_t pitches[2] = {};
    for (int d = 0; d < Dimensions; ++d) sizes[d] = extent[d];
    if constexpr (Dimensions != 1) {
      for (int d = 0; pitch != nullptr && d < Dimensions - 1; ++d) pitches[d] = (*pitch)[d];
    }
    return falx::ImageLayout::checked(format, Dimensions, sizes,
                                      pitch != nullptr ? pitches : nullptr, data.bytes.get());
  }

  property_list properties() const { return handle().properties(); }
};

/// What the destination of an image's final data holds; bytes if it does not say.
template <typename Destination, typename = void>
struct FinalElement {
  using type = std::byte;
};
template <typename Destination>
struct FinalElement<Destination, std::enable_if_t<std::is_object_v<std::remove_reference_t<
                                     typename std::iterator_traits<Destination>::reference>>>> {
  using type = typename std::iterator_traits<Destination>::value_type;
};
template <>
struct FinalElement<void*> {
  using type = std::byte;
};
template <typename T>
struct FinalElement<std::weak_ptr<T>> : FinalElement<std::remove_extent_t<T>*> {};
template <typename T>
struct FinalElement<std::shared_ptr<T>> : FinalElement<std::weak_ptr<T>> {};
template <typename Container>
struct FinalElement<std::back_insert_iterator<Container>> {
  using type = typename Container::value_type;
};

}  // namespace sycl::detail
