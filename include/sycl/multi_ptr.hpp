// Every pointer is generic in Falx: the code generators infer address spaces.
#pragma once

#include <falx/builtins.hpp>
#include <sycl/access.hpp>
#include <sycl/detail/declarations.hpp>
#include <sycl/detail/traits.hpp>

#include <cstddef>
#include <iterator>

namespace sycl {

template <typename T>
struct remove_decoration {
  using type = T;
};
template <typename T>
using remove_decoration_t = typename remove_decoration<T>::type;

namespace detail {

constexpr access::address_space space_of(target where) {
  if (where == target::local) return access::address_space::local_space;
  if (where == target::constant_buffer) return access::address_space::constant_space;
  return access::address_space::global_space;
}

constexpr bool space_contains(access::address_space outer, access::address_space inner) {
  return outer == inner || (outer == access::address_space::generic_space &&
                            inner != access::address_space::constant_space);
}

/// Outside a kernel there are no address spaces, and any pointer passes.
template <access::address_space Space>
bool is_in_space(const volatile void* address) {
  using falx::MemorySpace;
  if constexpr (Space == access::address_space::generic_space) return true;
  constexpr auto space = Space == access::address_space::local_space ? MemorySpace::local_memory
                         : Space == access::address_space::private_space
                             ? MemorySpace::private_memory
                             : MemorySpace::global_memory;
  return !__falx_is_device() || __falx_is_in_space(const_cast<const void*>(address), space);
}

template <typename T, access_mode Mode>
using AccessedAs = std::conditional_t<Mode == access_mode::read, const T, T>;

}  // namespace detail

/// One template serves all element types, void too, and the legacy interface. Comparisons and
/// differences are those of the pointer that it converts to.
template <typename ElementType, access::address_space Space,
          access::decorated DecorateAddress = access::decorated::legacy>
class multi_ptr {
  static constexpr bool is_legacy = DecorateAddress == access::decorated::legacy;

  template <typename T, access::address_space From>
  static constexpr bool widens_from =
      detail::space_contains(Space, From) && std::is_convertible_v<T*, ElementType*>;
  template <typename T, access::address_space From>
  static constexpr bool narrows_from =
      !widens_from<T, From> && detail::space_contains(From, Space) &&
      (std::is_convertible_v<T*, ElementType*> ||
       (std::is_void_v<T> && (std::is_const_v<ElementType> || !std::is_const_v<T>)));

public:
  static constexpr bool is_decorated = DecorateAddress == access::decorated::yes;
  static constexpr access::address_space address_space = Space;

  using value_type = ElementType;
  using pointer = ElementType*;
  using reference = std::add_lvalue_reference_t<ElementType>;
  using iterator_category = std::random_access_iterator_tag;
  using difference_type = std::ptrdiff_t;

  // The legacy interface's names.
  using element_type = ElementType;
  using pointer_t = pointer;
  using const_pointer_t = const ElementType*;
  using reference_t = reference;
  using const_reference_t = std::add_lvalue_reference_t<const ElementType>;

  multi_ptr() = default;
  multi_ptr(std::nullptr_t) {}
  template <bool Legacy = is_legacy, detail::When<Legacy> = 0>
  multi_ptr(pointer address) : address_(address) {}
  template <bool Legacy = is_legacy, detail::When<!Legacy> = 0>
  explicit multi_ptr(pointer address) : address_(address) {}

  template <typename T, access::address_space From, access::decorated Decorated,
            detail::When<widens_from<T, From>> = 0>
  multi_ptr(const multi_ptr<T, From, Decorated>& other) : address_(other.get()) {}
  template <typename T, access::address_space From, access::decorated Decorated,
            detail::When<narrows_from<T, From>> = 0>
  explicit multi_ptr(const multi_ptr<T, From, Decorated>& other)
      : address_(static_cast<pointer>(other.get())) {}

  /// The legacy interface lets a pointer to mutable elements come from a read-only accessor.
  template <typename T, int Dimensions, access_mode Mode, target Target,
            access::placeholder IsPlaceholder,
            detail::When<widens_from<std::conditional_t<is_legacy, T, detail::AccessedAs<T, Mode>>,
                                     detail::space_of(Target)>> = 0>
  multi_ptr(const accessor<T, Dimensions, Mode, Target, IsPlaceholder>& source)
      : address_(const_cast<T*>(static_cast<const T*>(source.get_pointer()))) {}
  template <typename T, int Dimensions,
            detail::When<widens_from<T, access::address_space::local_space>> = 0>
  multi_ptr(const local_accessor<T, Dimensions>& source)
      : address_(static_cast<T*>(source.get_pointer())) {}

  pointer get() const { return address_; }
  pointer get_raw() const { return address_; }
  pointer get_decorated() const { return address_; }
  operator pointer() const { return address_; }

  reference operator*() const { return *address_; }
  pointer operator->() const { return address_; }
  reference operator[](difference_type index) const { return address_[index]; }

  /// A hint that Falx has no use for.
  void prefetch(std::size_t /*count*/) const {}

  friend multi_ptr operator+(const multi_ptr& p, difference_type n) {
    return multi_ptr(p.address_ + n);
  }
  friend multi_ptr operator-(const multi_ptr& p, difference_type n) { return p + -n; }
  friend multi_ptr& operator+=(multi_ptr& p, difference_type n) { return p = p + n; }
  friend multi_ptr& operator-=(multi_ptr& p, difference_type n) { return p = p - n; }
  friend multi_ptr& operator++(multi_ptr& p) { return p += 1; }
  friend multi_ptr& operator--(multi_ptr& p) { return p -= 1; }
  friend multi_ptr operator++(multi_ptr& p, int) { return multi_ptr(p.address_++); }
  friend multi_ptr operator--(multi_ptr& p, int) { return multi_ptr(p.address_--); }

  // C++ does not order a pointer and nullptr. Null comes before all others.
  friend bool operator<(const multi_ptr&, std::nullptr_t) { return false; }
  friend bool operator>(const multi_ptr& p, std::nullptr_t) { return p.address_ != nullptr; }
  friend bool operator<=(const multi_ptr& p, std::nullptr_t) { return p.address_ == nullptr; }
  friend bool operator>=(const multi_ptr&, std::nullptr_t) { return true; }
  friend bool operator<(std::nullptr_t, const multi_ptr& p) { return p > nullptr; }
  friend bool operator>(std::nullptr_t, const multi_ptr& p) { return p < nullptr; }
  friend bool operator<=(std::nullptr_t, const multi_ptr& p) { return p >= nullptr; }
  friend bool operator>=(std::nullptr_t, const multi_ptr& p) { return p <= nullptr; }

private:
  pointer address_ = nullptr;
};

template <typename T, int Dimensions, access_mode Mode, target Target,
          access::placeholder IsPlaceholder>
multi_ptr(accessor<T, Dimensions, Mode, Target, IsPlaceholder>)
    -> multi_ptr<detail::AccessedAs<T, Mode>, detail::space_of(Target), access::decorated::no>;
template <typename T, int Dimensions>
multi_ptr(local_accessor<T, Dimensions>)
    -> multi_ptr<T, access::address_space::local_space, access::decorated::no>;

/// Null if `address` is not in `Space`.
template <access::address_space Space, access::decorated DecorateAddress, typename ElementType>
multi_ptr<ElementType, Space, DecorateAddress> address_space_cast(ElementType* address) {
  return multi_ptr<ElementType, Space, DecorateAddress>(
      detail::is_in_space<Space>(address) ? address : nullptr);
}

template <typename ElementType, access::address_space Space,
          access::decorated DecorateAddress = access::decorated::legacy>
multi_ptr<ElementType, Space, DecorateAddress> make_ptr(ElementType* address) {
  return sycl::address_space_cast<Space, DecorateAddress>(address);
}

template <typename T, access::decorated IsDecorated = access::decorated::legacy>
using global_ptr = multi_ptr<T, access::address_space::global_space, IsDecorated>;
template <typename T, access::decorated IsDecorated = access::decorated::legacy>
using local_ptr = multi_ptr<T, access::address_space::local_space, IsDecorated>;
template <typename T, access::decorated IsDecorated = access::decorated::legacy>
using private_ptr = multi_ptr<T, access::address_space::private_space, IsDecorated>;
template <typename T, access::decorated IsDecorated = access::decorated::legacy>
using generic_ptr = multi_ptr<T, access::address_space::generic_space, IsDecorated>;
template <typename T>
using constant_ptr = multi_ptr<T, access::address_space::constant_space>;

template <typename T>
using raw_global_ptr = global_ptr<T, access::decorated::no>;
template <typename T>
using raw_local_ptr = local_ptr<T, access::decorated::no>;
template <typename T>
using raw_private_ptr = private_ptr<T, access::decorated::no>;
template <typename T>
using raw_generic_ptr = generic_ptr<T, access::decorated::no>;

template <typename T>
using decorated_global_ptr = global_ptr<T, access::decorated::yes>;
template <typename T>
using decorated_local_ptr = local_ptr<T, access::decorated::yes>;
template <typename T>
using decorated_private_ptr = private_ptr<T, access::decorated::yes>;
template <typename T>
using decorated_generic_ptr = generic_ptr<T, access::decorated::yes>;

}  // namespace sycl
