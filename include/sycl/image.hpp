#pragma once

#include <sycl/detail/image_base.hpp>
#include <sycl/image_accessor.hpp>

namespace sycl {

using image_allocator = std::allocator<std::byte>;

template <int Dimensions = 1, typename AllocatorT = image_allocator>
class unsampled_image : public detail::ImageBase<std::byte, Dimensions, AllocatorT> {
  using Base = detail::ImageBase<std::byte, Dimensions, AllocatorT>;
  using Memory = typename Base::Memory;
  using Pitch = typename Base::Pitch;

public:
  // The conditions keep a pitch or a property from being deduced as the allocator.
  template <typename A = AllocatorT, typename = typename A::value_type>
  unsampled_image(image_format format, const range<Dimensions>& rangeRef, AllocatorT allocator,
                  const property_list& propList = {})
      : Base(nullptr, format, rangeRef, nullptr, allocator, propList) {}
  unsampled_image(image_format format, const range<Dimensions>& rangeRef,
                  const property_list& propList = {})
      : Base(nullptr, format, rangeRef, nullptr, AllocatorT(), propList) {}
  template <typename A = AllocatorT, typename = typename A::value_type>
  unsampled_image(image_format format, const range<Dimensions>& rangeRef, const Pitch& pitch,
                  AllocatorT allocator, const property_list& propList = {})
      : Base(nullptr, format, rangeRef, &pitch, allocator, propList) {}
  unsampled_image(image_format format, const range<Dimensions>& rangeRef, const Pitch& pitch,
                  const property_list& propList = {})
      : Base(nullptr, format, rangeRef, &pitch, AllocatorT(), propList) {}

  // `hostPointer` is a pointer or a std::shared_ptr.
  template <typename A = AllocatorT, typename = typename A::value_type>
  unsampled_image(const Memory& hostPointer, image_format format, const range<Dimensions>& rangeRef,
                  AllocatorT allocator, const property_list& propList = {})
      : Base(hostPointer, format, rangeRef, nullptr, allocator, propList) {}
  unsampled_image(const Memory& hostPointer, image_format format, const range<Dimensions>& rangeRef,
                  const property_list& propList = {})
      : Base(hostPointer, format, rangeRef, nullptr, AllocatorT(), propList) {}
  template <typename A = AllocatorT, typename = typename A::value_type>
  unsampled_image(const Memory& hostPointer, image_format format, const range<Dimensions>& rangeRef,
                  const Pitch& pitch, AllocatorT allocator, const property_list& propList = {})
      : Base(hostPointer, format, rangeRef, &pitch, allocator, propList) {}
  unsampled_image(const Memory& hostPointer, image_format format, const range<Dimensions>& rangeRef,
                  const Pitch& pitch, const property_list& propList = {})
      : Base(hostPointer, format, rangeRef, &pitch, AllocatorT(), propList) {}

  AllocatorT get_allocator() const { return this->state_.get_allocator(); }

  template <typename DataT, access_mode Mode = detail::default_mode<DataT>,
            image_target Targ = image_target::device>
  unsampled_image_accessor<DataT, Dimensions, Mode, Targ> get_access(
      handler& commandGroupHandler, const property_list& propList = {}) {
    return {*this, commandGroupHandler, propList};
  }
  template <typename DataT, access_mode Mode = detail::default_mode<DataT>>
  host_unsampled_image_accessor<DataT, Dimensions, Mode> get_host_access(
      const property_list& propList = {}) {
    return {*this, propList};
  }

  template <typename Destination = std::nullptr_t>
  void set_final_data(Destination finalData = nullptr) {
    using Element = typename detail::FinalElement<Destination>::type;
    detail::Private::state(this->state_)
        .set_final_data(detail::writer_to<Element>(std::move(finalData),
                                                   this->state_.size() / sizeof(Element)));
  }
  void set_write_back(bool flag = true) { this->state_.set_write_back(flag); }
};

template <int Dimensions = 1, typename AllocatorT = image_allocator>
class sampled_image : public detail::ImageBase<const std::byte, Dimensions, AllocatorT> {
  using Base = detail::ImageBase<const std::byte, Dimensions, AllocatorT>;
  using Memory = typename Base::Memory;
  using Pitch = typename Base::Pitch;

public:
  // `hostPointer` is a pointer or a std::shared_ptr.
  sampled_image(const Memory& hostPointer, image_format format, image_sampler sampler,
                const range<Dimensions>& rangeRef, const property_list& propList = {})
      : Base(hostPointer, format, rangeRef, nullptr, AllocatorT(), propList), sampler_(sampler) {}
  sampled_image(const Memory& hostPointer, image_format format, image_sampler sampler,
                const range<Dimensions>& rangeRef, const Pitch& pitch,
                const property_list& propList = {})
      : Base(hostPointer, format, rangeRef, &pitch, AllocatorT(), propList), sampler_(sampler) {}

  template <typename DataT, image_target Targ = image_target::device>
  sampled_image_accessor<DataT, Dimensions, Targ> get_access(handler& commandGroupHandler,
                                                             const property_list& propList = {}) {
    return {*this, commandGroupHandler, propList};
  }
  template <typename DataT>
  host_sampled_image_accessor<DataT, Dimensions> get_host_access(
      const property_list& propList = {}) {
    return {*this, propList};
  }

private:
  template <typename, int>
  friend class detail::SampledAccess;

  image_sampler sampler_;
};

}  // namespace sycl

template <int D, typename Allocator>
struct std::hash<sycl::unsampled_image<D, Allocator>>
    : sycl::detail::HandleHash<sycl::unsampled_image<D, Allocator>> {};
template <int D, typename Allocator>
struct std::hash<sycl::sampled_image<D, Allocator>>
    : sycl::detail::HandleHash<sycl::sampled_image<D, Allocator>> {};
