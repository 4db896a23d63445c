#pragma once

#include <sycl/detail/buffer_accessor.hpp>

namespace sycl {

/// Waits for the commands that it conflicts with, and holds back later ones while a copy lives.
template <typename DataT, int Dimensions = 1, access_mode AccessMode = detail::default_mode<DataT>>
class host_accessor
    : public detail::BufferAccessor<detail::AccessedAs<DataT, AccessMode>, Dimensions> {
  static_assert(!std::is_const_v<DataT> || AccessMode == access_mode::read,
                "an accessor to const elements must have access_mode::read");

  using Element = detail::AccessedAs<DataT, AccessMode>;
  using Base = detail::BufferAccessor<Element, Dimensions>;
  using Buffer = typename Base::Buffer;
  using Range = typename Base::Range;
  using Id = typename Base::Id;
  using Tag = mode_tag_t<AccessMode>;

public:
  host_accessor() = default;
  template <typename T, typename AllocatorT>
  host_accessor(buffer<T, Base::rank, AllocatorT>& bufferRef, const property_list& propList = {})
      : host_accessor(bufferRef, Base::whole(bufferRef), Id(), propList) {}
  host_accessor(Buffer bufferRef, Tag, const property_list& propList = {})
      : host_accessor(bufferRef, Base::whole(bufferRef), Id(), propList) {}
  host_accessor(Buffer bufferRef, Range accessRange, const property_list& propList = {})
      : host_accessor(bufferRef, accessRange, Id(), propList) {}
  host_accessor(Buffer bufferRef, Range accessRange, Tag, const property_list& propList = {})
      : host_accessor(bufferRef, accessRange, Id(), propList) {}
  host_accessor(Buffer bufferRef, Range accessRange, Id accessOffset, Tag,
                const property_list& propList = {})
      : host_accessor(bufferRef, accessRange, accessOffset, propList) {}
  host_accessor(Buffer bufferRef, Range accessRange, Id accessOffset,
                const property_list& propList = {})
      : Base(bufferRef, nullptr, accessRange, accessOffset, AccessMode, target::host_buffer,
             propList) {}

  template <typename T, access_mode Mode,
            detail::When<detail::accessor_converts<T, Mode, DataT, AccessMode>> = 0>
  host_accessor(const host_accessor<T, Dimensions, Mode>& other) : Base(other) {}

  template <int D = Dimensions, detail::When<D == 0 && AccessMode != access_mode::read> = 0>
  const host_accessor& operator=(const DataT& other) const {
    *this->first() = other;
    return *this;
  }
  template <int D = Dimensions, detail::When<D == 0 && AccessMode != access_mode::read> = 0>
  const host_accessor& operator=(DataT&& other) const {
    *this->first() = std::move(other);
    return *this;
  }

  void swap(host_accessor& other) { std::swap(*this, other); }

  /// Points to the start of the buffer, also for a ranged accessor.
  Element* get_pointer() const noexcept { return this->buffer_start(); }
};

template <typename T, int D, typename A>
host_accessor(buffer<T, D, A>&, const property_list& = {}) -> host_accessor<T, D>;
template <typename T, int D, typename A, access_mode Mode>
host_accessor(buffer<T, D, A>&, mode_tag_t<Mode>, const property_list& = {})
    -> host_accessor<T, D, Mode>;
template <typename T, int D, typename A>
host_accessor(buffer<T, D, A>&, detail::RangeOf<D>, const property_list& = {})
    -> host_accessor<T, D>;
template <typename T, int D, typename A, access_mode Mode>
host_accessor(buffer<T, D, A>&, detail::RangeOf<D>, mode_tag_t<Mode>, const property_list& = {})
    -> host_accessor<T, D, Mode>;
template <typename T, int D, typename A>
host_accessor(buffer<T, D, A>&, detail::RangeOf<D>, detail::IdOf<D>, const property_list& = {})
    -> host_accessor<T, D>;
template <typename T, int D, typename A, access_mode Mode>
host_accessor(buffer<T, D, A>&, detail::RangeOf<D>, detail::IdOf<D>, mode_tag_t<Mode>,
              const property_list& = {}) -> host_accessor<T, D, Mode>;

}  // namespace sycl

template <typename T, int D, sycl::access_mode Mode>
struct std::hash<sycl::host_accessor<T, D, Mode>> : sycl::detail::BufferAccessorHash {};
