#pragma once

#include <sycl/detail/image_access.hpp>
#include <sycl/handler.hpp>

namespace sycl {

template <typename DataT, int Dimensions, access_mode AccessMode,
          image_target AccessTarget = image_target::device>
class unsampled_image_accessor : public detail::UnsampledAccess<DataT, Dimensions, AccessMode> {
  using Base = detail::UnsampledAccess<DataT, Dimensions, AccessMode>;

public:
  template <typename AllocatorT>
  unsampled_image_accessor(unsampled_image<Dimensions, AllocatorT>& imageRef,
                           handler& commandGroupHandlerRef, const property_list& propList = {})
      : Base(imageRef, &detail::Private::state(commandGroupHandlerRef), AccessMode, AccessTarget,
             propList) {}

  template <typename T, access_mode Mode,
            detail::When<detail::accessor_converts<T, Mode, DataT, AccessMode>> = 0>
  unsampled_image_accessor(const unsampled_image_accessor<T, Dimensions, Mode, AccessTarget>& other)
      : Base(other) {}
};

template <typename DataT, int Dimensions = 1, access_mode AccessMode = detail::default_mode<DataT>>
class host_unsampled_image_accessor
    : public detail::UnsampledAccess<DataT, Dimensions, AccessMode> {
  using Base = detail::UnsampledAccess<DataT, Dimensions, AccessMode>;

public:
  template <typename AllocatorT>
  host_unsampled_image_accessor(unsampled_image<Dimensions, AllocatorT>& imageRef,
                                const property_list& propList = {})
      : Base(imageRef, nullptr, AccessMode, image_target::host_task, propList) {}

  template <typename T, access_mode Mode,
            detail::When<detail::accessor_converts<T, Mode, DataT, AccessMode>> = 0>
  host_unsampled_image_accessor(const host_unsampled_image_accessor<T, Dimensions, Mode>& other)
      : Base(other) {}
};

template <typename DataT, int Dimensions, image_target AccessTarget = image_target::device>
class sampled_image_accessor
    : public detail::SampledAccess<std::remove_const_t<DataT>, Dimensions> {
  using Base = detail::SampledAccess<std::remove_const_t<DataT>, Dimensions>;

public:
  template <typename AllocatorT>
  sampled_image_accessor(sampled_image<Dimensions, AllocatorT>& imageRef,
                         handler& commandGroupHandlerRef, const property_list& propList = {})
      : Base(imageRef, &detail::Private::state(commandGroupHandlerRef), AccessTarget, propList) {}

  template <typename T, detail::When<std::is_same_v<const T, const DataT>> = 0>
  sampled_image_accessor(const sampled_image_accessor<T, Dimensions, AccessTarget>& other)
      : Base(other) {}
};

template <typename DataT, int Dimensions>
class host_sampled_image_accessor
    : public detail::SampledAccess<std::remove_const_t<DataT>, Dimensions> {
  using Base = detail::SampledAccess<std::remove_const_t<DataT>, Dimensions>;

public:
  template <typename AllocatorT>
  host_sampled_image_accessor(sampled_image<Dimensions, AllocatorT>& imageRef,
                              const property_list& propList = {})
      : Base(imageRef, nullptr, image_target::host_task, propList) {}

  template <typename T, detail::When<std::is_same_v<const T, const DataT>> = 0>
  host_sampled_image_accessor(const host_sampled_image_accessor<T, Dimensions>& other)
      : Base(other) {}
};

namespace detail {

template <typename T, int D, access_mode Mode, image_target Target>
inline constexpr PropertyOwner owner_kind<unsampled_image_accessor<T, D, Mode, Target>> =
    PropertyOwner::accessor;
template <typename T, int D, access_mode Mode>
inline constexpr PropertyOwner owner_kind<host_unsampled_image_accessor<T, D, Mode>> =
    PropertyOwner::accessor;

}  // namespace detail
}  // namespace sycl

template <typename T, int D, sycl::access_mode Mode, sycl::image_target Target>
struct std::hash<sycl::unsampled_image_accessor<T, D, Mode, Target>>
    : sycl::detail::BufferAccessorHash {};
template <typename T, int D, sycl::access_mode Mode>
struct std::hash<sycl::host_unsampled_image_accessor<T, D, Mode>>
    : sycl::detail::BufferAccessorHash {};
template <typename T, int D, sycl::image_target Target>
struct std::hash<sycl::sampled_image_accessor<T, D, Target>> : sycl::detail::BufferAccessorHash {};
template <typename T, int D>
struct std::hash<sycl::host_sampled_image_accessor<T, D>> : sycl::detail::BufferAccessorHash {};
