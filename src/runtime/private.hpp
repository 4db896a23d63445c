// Between SYCL's objects and the states behind them.
#pragma once

#include <sycl/detail/handle.hpp>

namespace falx {

using sycl::detail::Private;

template <typename Object>
auto& state_of(const Object& object) {
  return *Private::state(object);
}

}  // namespace falx
