#pragma once

#include <falx/api.hpp>
#include <sycl/access.hpp>
#include <sycl/detail/declarations.hpp>
#include <sycl/detail/handle.hpp>
#include <sycl/detail/traits.hpp>

#include <cstdint>
#include <memory>
#include <type_traits>

namespace falx {
struct ContextState;
}

namespace sycl {

class queue;

namespace detail {

/// Binaries hold these values, so new ones go at the end.
enum class PropertyKind {
  in_order,
  enable_profiling,
  fiber_executor,
  no_init,
  use_host_ptr,
  initialize_to_identity,
  use_mutex,
  context_bound,
  image_use_host_ptr,
  image_use_mutex,
  image_context_bound,
  discard_events,
  priority_low,
  priority_normal,
  priority_high,
  immediate_command_list,
  no_immediate_command_list,
};

enum class PropertyOwner { other, queue, buffer, image, accessor };

struct AnyProperty {};

/// The arguments of the properties that take one.
struct PropertyValues {
  void* mutex = nullptr;
  std::shared_ptr<falx::ContextState> context;
};

template <PropertyKind Kind, PropertyOwner Owner>
struct Property : AnyProperty {
  static constexpr std::uint64_t bit = std::uint64_t{1} << static_cast<int>(Kind);
  static constexpr PropertyOwner owner = Owner;

  void store(PropertyValues&) const {}
};

template <typename Object>
inline constexpr PropertyOwner owner_kind = PropertyOwner::other;
template <>
inline constexpr PropertyOwner owner_kind<queue> = PropertyOwner::queue;
template <typename T, int D, typename Allocator>
inline constexpr PropertyOwner owner_kind<buffer<T, D, Allocator>> = PropertyOwner::buffer;
template <int D, typename Allocator>
inline constexpr PropertyOwner owner_kind<unsampled_image<D, Allocator>> = PropertyOwner::image;
template <int D, typename Allocator>
inline constexpr PropertyOwner owner_kind<sampled_image<D, Allocator>> = PropertyOwner::image;
template <typename T, int D, access_mode Mode, target Target, access::placeholder P>
inline constexpr PropertyOwner owner_kind<accessor<T, D, Mode, Target, P>> =
    PropertyOwner::accessor;
template <typename T, int D, access_mode Mode>
inline constexpr PropertyOwner owner_kind<host_accessor<T, D, Mode>> = PropertyOwner::accessor;

template <typename P, typename Object>
constexpr bool belongs_to() {
  if constexpr (std::is_base_of_v<AnyProperty, P>) {
    return P::owner != PropertyOwner::other && P::owner == owner_kind<Object>;
  }
  return false;
}

[[noreturn]] FALX_API void fail_missing_property();

}  // namespace detail

namespace property {

struct no_init : detail::Property<detail::PropertyKind::no_init, detail::PropertyOwner::accessor> {
};

namespace queue {
struct in_order : detail::Property<detail::PropertyKind::in_order, detail::PropertyOwner::queue> {};
struct enable_profiling
    : detail::Property<detail::PropertyKind::enable_profiling, detail::PropertyOwner::queue> {};
}  // namespace queue

namespace reduction {
struct initialize_to_identity
    : detail::Property<detail::PropertyKind::initialize_to_identity, detail::PropertyOwner::other> {
};
}  // namespace reduction

}  // namespace property

namespace ext::falx::property::queue {
/// On the host backend, runs the host's own copy of each kernel, one fiber for each work-item.
struct fiber_executor
    : detail::Property<detail::PropertyKind::fiber_executor, detail::PropertyOwner::queue> {};
}  // namespace ext::falx::property::queue

inline constexpr property::no_init no_init{};

template <typename Property>
struct is_property : std::is_base_of<detail::AnyProperty, Property> {};
template <typename Property>
inline constexpr bool is_property_v = is_property<Property>::value;

template <typename Property, typename SyclObject>
struct is_property_of : std::bool_constant<detail::belongs_to<Property, SyclObject>()> {};
template <typename Property, typename SyclObject>
inline constexpr bool is_property_of_v = is_property_of<Property, SyclObject>::value;

class FALX_API property_list {
public:
  template <typename... Properties, detail::When<(is_property_v<Properties> && ...)> = 0>
  property_list(Properties... props) : bits_((std::uint64_t{0} | ... | Properties::bit)) {
    (props.store(state_), ...);
  }
  // Every accessor is made with a list, so these stay out of the user's code.
  property_list(const property_list&) noexcept;
  property_list& operator=(const property_list&) noexcept;
  ~property_list();

  template <typename Property>
  bool has_property() const noexcept {
    return (bits_ & Property::bit) != 0;
  }
  template <typename Property>
  Property get_property() const {
    if (!has_property<Property>()) detail::fail_missing_property();
    if constexpr (std::is_empty_v<Property>) {
      return {};
    } else {
      return Property::load(state_);
    }
  }

private:
  friend detail::Private;

  std::uint64_t bits_;
  detail::PropertyValues state_;
};

namespace detail {

/// The property queries of an `Object` that has a member `properties()`.
template <typename Object>
class WithProperties {
public:
  template <typename Property>
  bool has_property() const noexcept {
    return list().template has_property<Property>();
  }
  template <typename Property>
  Property get_property() const {
    return list().template get_property<Property>();
  }

private:
  friend Object;
  WithProperties() = default;

  property_list list() const { return static_cast<const Object&>(*this).properties(); }
};

}  // namespace detail
}  // namespace sycl
