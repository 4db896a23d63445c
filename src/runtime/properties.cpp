#include <sycl/properties.hpp>

#include "runtime/error.hpp"

namespace sycl {

property_list::property_list(const property_list&) noexcept = default;
property_list& property_list::operator=(const property_list&) noexcept = default;
property_list::~property_list() = default;

void detail::fail_missing_property() {
  falx::fail(errc::invalid,
             "the object was not constructed with this property. Ask has_property() first.");
}

}  // namespace sycl
