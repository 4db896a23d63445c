#pragma once

#include <falx/stream_handle.hpp>
#include <sycl/detail/elementwise.hpp>
#include <sycl/handler.hpp>

namespace sycl {

enum class stream_manipulator {
  flush,
  dec,
  hex,
  oct,
  noshowbase,
  showbase,
  noshowpos,
  showpos,
  endl,
  fixed,
  scientific,
  hexfloat,
  defaultfloat
};

inline constexpr auto flush = stream_manipulator::flush;
inline constexpr auto dec = stream_manipulator::dec;
inline constexpr auto hex = stream_manipulator::hex;
inline constexpr auto oct = stream_manipulator::oct;
inline constexpr auto noshowbase = stream_manipulator::noshowbase;
inline constexpr auto showbase = stream_manipulator::showbase;
inline constexpr auto noshowpos = stream_manipulator::noshowpos;
inline constexpr auto showpos = stream_manipulator::showpos;
inline constexpr auto endl = stream_manipulator::endl;
inline constexpr auto fixed = stream_manipulator::fixed;
inline constexpr auto scientific = stream_manipulator::scientific;
inline constexpr auto hexfloat = stream_manipulator::hexfloat;
inline constexpr auto defaultfloat = stream_manipulator::defaultfloat;

template <int Dimensions>
class h_item;

namespace detail {

struct Precision {
  int digits;
};
struct Width {
  int characters;
};

/// A manipulator lasts to the end of its statement, and so does the temporary that it converts to.
class ActiveManipulator {
  using Format = falx::StreamFormat;

public:
  ActiveManipulator(stream_manipulator manipulator) : manipulator_(manipulator) {}
  ActiveManipulator(Precision precision) : precision_(clamped(precision.digits, UINT8_MAX)) {}
  ActiveManipulator(Width width) : width_(clamped(width.characters, UINT16_MAX)) {}
  ActiveManipulator(const ActiveManipulator&) = delete;

  ~ActiveManipulator() {
    if (format_ == nullptr) return;
    // These two outlast the statement.
    before_.show_base = format_->show_base;
    before_.show_plus = format_->show_plus;
    *format_ = before_;
  }

  void apply(const falx::StreamHandle& to) {
    Format& format = to.format();
    format_ = &format;
    before_ = format;
    if (width_ >= 0) {
      format.width = static_cast<std::uint16_t>(width_);
    } else if (precision_ >= 0) {
      format.has_precision = true;
      format.precision = static_cast<std::uint8_t>(precision_);
    } else {
      apply_named(to, format);
    }
  }

private:
  void apply_named(const falx::StreamHandle& to, Format& format) const {
    switch (manipulator_) {
      case endl: to.write(falx::StreamRecord::Kind::character, '\n'); [[fallthrough]];
      case flush: to.flush(); break;
      case dec: format.base = Format::Base::decimal; break;
      case hex: format.base = Format::Base::hexadecimal; break;
      case oct: format.base = Format::Base::octal; break;
      case noshowbase: format.show_base = false; break;
      case showbase: format.show_base = true; break;
      case noshowpos: format.show_plus = false; break;
      case showpos: format.show_plus = true; break;
      case fixed: format.notation = Format::Notation::fixed; break;
      case scientific: format.notation = Format::Notation::scientific; break;
      case hexfloat: format.notation = Format::Notation::hexadecimal; break;
      case defaultfloat: format.notation = Format::Notation::general; break;
    }
  }

  static int clamped(int value, int most) { return value < 0 ? 0 : value > most ? most : value; }

  stream_manipulator manipulator_ = flush;
  int precision_ = -1;
  int width_ = -1;
  Format* format_ = nullptr;
  Format before_{};
};

}  // namespace detail

inline detail::Precision setprecision(int precision) { return {precision}; }
inline detail::Width setw(int width) { return {width}; }

class stream : public detail::WithProperties<stream> {
public:
  stream(std::size_t totalBufferSize, std::size_t workItemBufferSize, handler& cgh,
         const property_list& = {})
      : state_(detail::Private::state(cgh), totalBufferSize),
        total_size_(totalBufferSize),
        work_item_size_(workItemBufferSize) {}

  std::size_t size() const noexcept { return total_size_; }
  std::size_t get_size() const { return size(); }
  std::size_t get_work_item_buffer_size() const { return work_item_size_; }
  std::size_t get_max_statement_size() const { return get_work_item_buffer_size(); }

  friend bool operator==(const stream& a, const stream& b) {
    return a.state_.identity() == b.state_.identity();
  }
  friend bool operator!=(const stream& a, const stream& b) { return !(a == b); }

private:
  friend detail::Private;
  friend detail::WithProperties<stream>;

  /// SYCL has no property for streams.
  property_list properties() const { return {}; }

  falx::StreamHandle state_;
  std::size_t total_size_;
  std::size_t work_item_size_;
};

// NOLINTBEGIN(bugprone-return-const-ref-from-parameter): SYCL fixes the signature.
inline const stream& operator<<(const stream& os, detail::ActiveManipulator&& manipulator) {
  manipulator.apply(detail::Private::state(os));
  return os;
}

inline const stream& operator<<(const stream& os, const char* text) {
  if (text == nullptr) text = "(null)";
  while (*text != '\0') {
    std::uint64_t characters = 0;
    for (int shift = 0; shift < 64 && *text != '\0'; shift += 8)
      characters |= std::uint64_t{static_cast<unsigned char>(*text++)} << shift;
    detail::Private::state(os).write(falx::StreamRecord::Kind::text, characters);
  }
  return os;
}

inline const stream& operator<<(const stream& os, const void* pointer) {
  detail::Private::state(os).write(falx::StreamRecord::Kind::address,
                                   reinterpret_cast<std::uintptr_t>(pointer));
  return os;
}

template <typename T, access::address_space Space, access::decorated IsDecorated>
const stream& operator<<(const stream& os, const multi_ptr<T, Space, IsDecorated>& pointer) {
  return os << static_cast<const void*>(pointer.get());
}

template <typename T, detail::When<detail::is_number<T> && sizeof(T) <= 8> = 0>
const stream& operator<<(const stream& os, const T& value) {
  using Kind = falx::StreamRecord::Kind;
  const falx::StreamHandle& out = detail::Private::state(os);
  const auto bits = sycl::bit_cast<detail::BitsOf<detail::Computed<T>>>(detail::Computed<T>(value));
  if constexpr (detail::is_floating<T>) {
    out.write(sizeof bits == sizeof(float) ? Kind::float_bits : Kind::double_bits, bits);
  } else if constexpr (std::is_same_v<T, char>) {
    out.write(Kind::character, bits);
  } else if constexpr (std::is_same_v<T, bool>) {
    out.write(Kind::boolean, bits);
  } else {
    // In other bases a negative number shows the bits of its own width.
    const bool has_sign =
        std::is_signed_v<T> && out.format().base == falx::StreamFormat::Base::decimal;
    out.write(has_sign ? Kind::signed_integer : Kind::unsigned_integer,
              has_sign ? static_cast<std::uint64_t>(value) : bits);
  }
  return os;
}
// NOLINTEND(bugprone-return-const-ref-from-parameter)

namespace detail {

template <typename List>
const stream& write_list(const stream& os, const List& list, int count) {
  for (int i = 0; i < count; ++i) {
    os << (i == 0 ? "{" : ", ");
    if constexpr (std::is_same_v<std::decay_t<decltype(list[i])>, std::byte>)
      os << static_cast<unsigned>(list[i]);
    else
      os << list[i];
  }
  return os << '}';
}

}  // namespace detail

/// A vec, a swizzle or an marray.
template <typename Array, detail::When<detail::is_array<Array>> = 0>
const stream& operator<<(const stream& os, const Array& array) {
  return detail::write_list(os, array, detail::Shape<Array>::count);
}

template <int Dimensions>
const stream& operator<<(const stream& os, const id<Dimensions>& index) {
  return detail::write_list(os, index, Dimensions);
}

template <int Dimensions>
const stream& operator<<(const stream& os, const range<Dimensions>& extent) {
  return detail::write_list(os, extent, Dimensions);
}

template <int Dimensions>
const stream& operator<<(const stream& os, const nd_range<Dimensions>& extent) {
  return os << "nd_range(global: " << extent.get_global_range()
            << ", local: " << extent.get_local_range() << ", offset: " << extent.get_offset()
            << ')';
}

template <int Dimensions, bool WithOffset>
const stream& operator<<(const stream& os, const item<Dimensions, WithOffset>& work_item) {
  os << "item(id: " << work_item.get_id() << ", range: " << work_item.get_range();
  if constexpr (WithOffset) os << ", offset: " << work_item.get_offset();
  return os << ')';
}

template <int Dimensions>
const stream& operator<<(const stream& os, const nd_item<Dimensions>& work_item) {
  return os << "nd_item(global: " << work_item.get_global_id()
            << ", local: " << work_item.get_local_id() << ')';
}

template <int Dimensions>
const stream& operator<<(const stream& os, const h_item<Dimensions>& work_item) {
  return os << "h_item(global: " << work_item.get_global_id()
            << ", logical local: " << work_item.get_logical_local_id()
            << ", physical local: " << work_item.get_physical_local_id() << ')';
}

template <int Dimensions>
const stream& operator<<(const stream& os, const group<Dimensions>& work_group) {
  return os << "group(id: " << work_group.get_group_id()
            << ", groups: " << work_group.get_group_range()
            << ", local range: " << work_group.get_local_range() << ')';
}

}  // namespace sycl

template <>
struct std::hash<sycl::stream> {
  std::size_t operator()(const sycl::stream& os) const {
    return sycl::detail::Private::state(os).identity();
  }
};
