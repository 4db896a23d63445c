// What sycl::accessor and sycl::host_accessor share.
#pragma once

#include <falx/accessor_handle.hpp>
#include <falx/buffer_handle.hpp>
#include <sycl/detail/accessor_elements.hpp>
#include <sycl/detail/handle.hpp>
#include <sycl/multi_ptr.hpp>

namespace sycl {

template <access_mode Mode, target Target>
struct mode_target_tag_t {
  explicit mode_target_tag_t() = default;
};
template <access_mode Mode>
using mode_tag_t = mode_target_tag_t<Mode, target::device>;

inline constexpr mode_tag_t<access_mode::read> read_only{};
inline constexpr mode_tag_t<access_mode::read_write> read_write{};
inline constexpr mode_tag_t<access_mode::write> write_only{};
inline constexpr mode_target_tag_t<access_mode::read, target::host_task> read_only_host_task{};
inline constexpr mode_target_tag_t<access_mode::read_write, target::host_task>
    read_write_host_task{};
inline constexpr mode_target_tag_t<access_mode::write, target::host_task> write_only_host_task{};

namespace detail {

template <typename T>
inline constexpr access_mode default_mode =
    std::is_const_v<T> ? access_mode::read : access_mode::read_write;

// In a deduction guide, these let a number stand for a range or an id.
template <int Dimensions>
using RangeOf = range<array_dimensions(Dimensions)>;
template <int Dimensions>
using IdOf = id<array_dimensions(Dimensions)>;

/// Any buffer whose elements can be accessed as `T`.
template <typename T, int Dimensions>
struct BufferView {
  template <typename U, typename Allocator,
            When<std::is_same_v<U, T> || std::is_same_v<const U, T>> = 0>
  BufferView(buffer<U, Dimensions, Allocator>& source)
      : handle(Private::state(source)), layout(source.get_range()) {}

  const falx::BufferHandle& handle;
  range<Dimensions> layout;
};

/// An accessor converts to one that may do no more than it.
template <typename From, access_mode FromMode, typename To, access_mode ToMode>
inline constexpr bool accessor_converts =
    std::is_same_v<const From, const To> && ToMode == access_mode::read &&
    (FromMode == access_mode::read || FromMode == access_mode::read_write);

/// `T` is const if the accessor only reads.
template <typename T, int Dimensions>
class BufferAccessor : public AccessorElements<BufferAccessor<T, Dimensions>, T, Dimensions>,
                       public WithProperties<BufferAccessor<T, Dimensions>> {
  using Elements = AccessorElements<BufferAccessor, T, Dimensions>;

protected:
  using Range = RangeOf<Dimensions>;
  using Id = IdOf<Dimensions>;
  using Buffer = BufferView<T, array_dimensions(Dimensions)>;

public:
  Id get_offset() const { return offset_; }

  friend bool operator==(const BufferAccessor& a, const BufferAccessor& b) {
    return a.state_.access() == b.state_.access();
  }
  friend bool operator!=(const BufferAccessor& a, const BufferAccessor& b) { return !(a == b); }

protected:
  BufferAccessor() = default;
  BufferAccessor(const Buffer& source, falx::CommandGroup* group, const Range& extent,
                 const Id& offset, access_mode mode, target where, const property_list& properties)
      : Elements(extent),
        state_(source.handle, group, falx::region_of(sizeof(T), source.layout, extent, offset),
               mode, where, properties),
        layout_(source.layout),
        offset_(offset) {}
  template <typename U>
  explicit BufferAccessor(const BufferAccessor<U, Dimensions>& other)
      : Elements(other.get_range()),
        state_(other.state_),
        layout_(other.layout_),
        offset_(other.offset_) {}

  static Range whole(const Buffer& source) {
    if constexpr (Dimensions == 0) {
      return source.layout[0] == 0 ? 0 : 1;
    } else {
      return source.layout;
    }
  }

  /// The offset is folded into this address, so a subscript need not add it.
  T* first() const { return static_cast<T*>(state_.first()); }
  T* buffer_start() const { return first() - linearize(offset_, layout_); }
  const Range& layout() const { return layout_; }
  property_list properties() const { return state_.properties(); }

  falx::AccessorHandle state_;

private:
  template <typename, int>
  friend class BufferAccessor;
  friend Elements;
  friend Private;
  friend WithProperties<BufferAccessor>;

  Range layout_;
  Id offset_;
};

struct BufferAccessorHash {
  template <typename Accessor>
  std::size_t operator()(const Accessor& acc) const {
    return std::hash<const void*>{}(Private::state(acc).access());
  }
};

}  // namespace detail
}  // namespace sycl
