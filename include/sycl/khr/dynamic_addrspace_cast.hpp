// sycl_khr_dynamic_addrspace_cast: casts that give null for a pointer of another space.
#pragma once

#include <sycl/khr/split_headers/version.hpp>
#include <sycl/multi_ptr.hpp>

namespace sycl::khr {

template <access::address_space Space, typename ElementType>
multi_ptr<ElementType, Space, access::decorated::no> dynamic_addrspace_cast(ElementType* ptr) {
  return sycl::address_space_cast<Space, access::decorated::no>(ptr);
}

template <access::address_space Space, typename ElementType, access::decorated DecorateAddress>
multi_ptr<ElementType, Space, DecorateAddress> dynamic_addrspace_cast(
    generic_ptr<ElementType, DecorateAddress> ptr) {
  return sycl::address_space_cast<Space, DecorateAddress>(ptr.get());
}

}  // namespace sycl::khr
