// sycl_ext_oneapi_device_global. The variable itself keeps the first value; see
// <falx/device_variable.hpp>.
#pragma once

#include <sycl/handler.hpp>
#include <sycl/multi_ptr.hpp>

namespace sycl::ext::oneapi::experimental {

struct device_image_scope_key : detail::Key<detail::KeyRank::device_image_scope> {
  using value_t = property_value<device_image_scope_key>;
};
inline constexpr device_image_scope_key::value_t device_image_scope{};

enum class host_access_enum { read, write, read_write, none };
struct host_access_key : detail::Key<detail::KeyRank::host_access> {
  template <host_access_enum Access>
  using value_t = property_value<host_access_key, std::integral_constant<host_access_enum, Access>>;
};
template <host_access_enum Access>
inline constexpr host_access_key::value_t<Access> host_access{};
inline constexpr auto host_access_read = host_access<host_access_enum::read>;
inline constexpr auto host_access_write = host_access<host_access_enum::write>;
inline constexpr auto host_access_read_write = host_access<host_access_enum::read_write>;
inline constexpr auto host_access_none = host_access<host_access_enum::none>;

template <typename T, typename PropertyListT = empty_properties_t>
class device_global {
  static_assert(std::is_trivially_destructible_v<T>,
                "the type of a device_global must be trivially destructible");
  static_assert(alignof(T) <= 128, "a device_global is aligned to no more than 128 bytes");

  /// Numbers convert as they would if they stood in the braces themselves.
  template <typename Argument>
  using Initializer = std::conditional_t<std::is_arithmetic_v<detail::Innermost<T>>,
                                         detail::Innermost<T>, const Argument&>;
  template <typename Element, access::decorated IsDecorated>
  using Pointer = multi_ptr<Element, access::address_space::global_space, IsDecorated>;

public:
  using element_type = std::remove_extent_t<T>;

  constexpr device_global() = default;
  template <typename... Args>
  constexpr explicit device_global(const Args&... args) noexcept
      : held_{{static_cast<Initializer<Args>>(args)...}} {}
  constexpr device_global(const device_global& other) : held_(other.held_) {}
  device_global& operator=(const device_global&) = delete;

  T& get() noexcept { return on_device().held_.value; }
  const T& get() const noexcept { return on_device().held_.value; }
  operator T&() noexcept { return get(); }
  operator const T&() const noexcept { return get(); }

  device_global& operator=(const T& value) noexcept {
    get() = value;
    return *this;
  }

  template <access::decorated IsDecorated>
  Pointer<T, IsDecorated> get_multi_ptr() noexcept {
    return Pointer<T, IsDecorated>(std::addressof(get()));
  }
  template <access::decorated IsDecorated>
  Pointer<const T, IsDecorated> get_multi_ptr() const noexcept {
    return Pointer<const T, IsDecorated>(std::addressof(get()));
  }

  template <typename U = T>
  auto operator[](std::ptrdiff_t index) noexcept -> decltype(std::declval<U&>()[index]) {
    return get()[index];
  }
  template <typename U = T>
  auto operator[](std::ptrdiff_t index) const noexcept
      -> decltype(std::declval<const U&>()[index]) {
    return get()[index];
  }

  T& operator->() noexcept { return get(); }
  const T& operator->() const noexcept { return get(); }

  template <typename Key>
  static constexpr bool has_property() {
    return PropertyListT::template has_property<Key>();
  }
  template <typename Key>
  static constexpr auto get_property() {
    return PropertyListT::template get_property<Key>();
  }

private:
  friend handler;

  device_global& on_device() const {
    // In an image, the plugin has put the device's copy in this one's place.
    if (__falx_is_outlined()) return const_cast<device_global&>(*this);
    return *static_cast<device_global*>(__falx_device_variable(&header_, sizeof *this));
  }

  ::falx::VariableValue place_of_value() const {
    const auto offset = reinterpret_cast<const char*>(&held_) - reinterpret_cast<const char*>(this);
    return {header_, sizeof *this, static_cast<std::size_t>(offset), sizeof held_};
  }

  ::falx::DeviceVariableHeader header_;
  /// An array can be copied only as a member.
  struct {
    std::remove_const_t<T> value;
  } held_{};
};

template <typename T, typename P>
struct is_property_key_of<device_image_scope_key, device_global<T, P>> : std::true_type {};
template <typename T, typename P>
struct is_property_key_of<host_access_key, device_global<T, P>> : std::true_type {};

}  // namespace sycl::ext::oneapi::experimental
