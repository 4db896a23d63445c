#include "runtime/memory/access.hpp"

#include "runtime/error.hpp"

namespace falx {

using sycl::access_mode;

Access::Access(const std::shared_ptr<BufferState>& buffer, const Region& accessed, access_mode mode,
               const sycl::property_list& given)
    : contents(buffer->contents()),
      buffer_bytes(buffer->bytes()),
      region(accessed),
      properties(given),
      mutex(buffer->mutex()),
      writes(mode != access_mode::read) {
  if (!is_within_array(region)) {
    fail(sycl::errc::invalid, text("an accessor of ", describe(region),
                                   " reaches outside it. Use a smaller range or offset."));
  }
  const bool no_init = properties.has_property<sycl::property::no_init>();
  if (no_init && !writes) {
    fail(sycl::errc::invalid,
         "a read-only accessor cannot have no_init: it would read nothing. Drop the property.");
  }
  // The elements outside a ranged accessor keep their values.
  discards = is_whole_array(region) && (no_init || mode == access_mode::discard_write ||
                                        mode == access_mode::discard_read_write);
}

std::byte* Access::first_element(Place user) const {
  std::byte* start = contents->storage().locate(user).address;
  return start == nullptr ? nullptr : start + buffer_bytes.begin + byte_offset(region);
}

Use Access::use_by(Place user) const {
  return {contents.get(), buffer_bytes, contents->storage().locate(user).place, writes, discards};
}

}  // namespace falx
