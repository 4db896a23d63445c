#pragma once

#include <sycl/accessor.hpp>

namespace sycl {

template <typename DataT, int Dimensions = 1>
class local_accessor
    : public detail::AccessorElements<local_accessor<DataT, Dimensions>, DataT, Dimensions>,
      public detail::WithProperties<local_accessor<DataT, Dimensions>> {
  static_assert(alignof(DataT) <= falx::local_memory_alignment,
                "local memory is aligned to no more than 128 bytes");

  using Elements = detail::AccessorElements<local_accessor, DataT, Dimensions>;
  using Range = detail::RangeOf<Dimensions>;

public:
  template <access::decorated IsDecorated>
  using accessor_ptr = multi_ptr<DataT, access::address_space::local_space, IsDecorated>;

  local_accessor() = default;
  template <int D = Dimensions, detail::When<D == 0> = 0>
  local_accessor(handler& commandGroupHandlerRef, const property_list& propList = {})
      : local_accessor(Range(1), commandGroupHandlerRef, propList) {}
  local_accessor(Range allocationSize, handler& commandGroupHandlerRef, const property_list& = {})
      : Elements(allocationSize),
        state_(detail::Private::state(commandGroupHandlerRef),
               falx::region_of(sizeof(DataT), allocationSize), alignof(DataT)) {}
  template <typename T, detail::When<std::is_same_v<const T, DataT>> = 0>
  local_accessor(const local_accessor<T, Dimensions>& other)
      : Elements(other.get_range()), state_(detail::Private::state(other)) {}

  template <int D = Dimensions, detail::When<D == 0 && !std::is_const_v<DataT>> = 0>
  const local_accessor& operator=(const DataT& other) const {
    *first() = other;
    return *this;
  }
  template <int D = Dimensions, detail::When<D == 0 && !std::is_const_v<DataT>> = 0>
  const local_accessor& operator=(DataT&& other) const {
    *first() = std::move(other);
    return *this;
  }

  void swap(local_accessor& other) { std::swap(*this, other); }

  local_ptr<DataT> get_pointer() const noexcept { return first(); }
  template <access::decorated IsDecorated>
  accessor_ptr<IsDecorated> get_multi_ptr() const noexcept {
    return accessor_ptr<IsDecorated>(first());
  }

  friend bool operator==(const local_accessor& a, const local_accessor& b) {
    return a.state_.identity() == b.state_.identity();
  }
  friend bool operator!=(const local_accessor& a, const local_accessor& b) { return !(a == b); }

private:
  friend Elements;
  friend detail::Private;
  friend detail::WithProperties<local_accessor>;

  DataT* first() const { return static_cast<DataT*>(state_.first()); }
  const Range& layout() const { return this->extent_; }
  /// SYCL has no property for local accessors.
  property_list properties() const { return {}; }

  falx::LocalHandle state_;
};

/// The deprecated spelling of local_accessor.
template <typename DataT, int Dimensions, access_mode AccessMode, access::placeholder IsPlaceholder>
class accessor<DataT, Dimensions, AccessMode, target::local, IsPlaceholder>
    : public detail::AtomicIf<local_accessor<DataT, Dimensions>, Dimensions, AccessMode,
                              target::local> {
  using Base =
      detail::AtomicIf<local_accessor<DataT, Dimensions>, Dimensions, AccessMode, target::local>;

public:
  using Base::Base;
  using Base::operator=;
};

}  // namespace sycl

template <typename T, int D>
struct std::hash<sycl::local_accessor<T, D>> {
  std::size_t operator()(const sycl::local_accessor<T, D>& acc) const {
    return sycl::detail::Private::state(acc).identity();
  }
};

template <typename T, int D, sycl::access_mode Mode, sycl::access::placeholder P>
struct std::hash<sycl::accessor<T, D, Mode, sycl::target::local, P>>
    : std::hash<sycl::local_accessor<T, D>> {};
