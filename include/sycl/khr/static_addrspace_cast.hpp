// sycl_khr_static_addrspace_cast: casts that trust the caller.
#pragma once

#include <sycl/khr/split_headers/version.hpp>
#include <sycl/multi_ptr.hpp>

namespace sycl::khr {

template <access::address_space Space, typename ElementType>
multi_ptr<ElementType, Space, access::decorated::no> static_addrspace_cast(ElementType* ptr) {
  return multi_ptr<ElementType, Space, access::decorated::no>(ptr);
}

template <access::address_space Space, typename ElementType, access::decorated DecorateAddress>
multi_ptr<ElementType, Space, DecorateAddress> static_addrspace_cast(
    generic_ptr<ElementType, DecorateAddress> ptr) {
  return multi_ptr<ElementType, Space, DecorateAddress>(ptr.get());
}

}  // namespace sycl::khr
