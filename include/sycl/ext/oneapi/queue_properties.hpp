// Hints for a queue. Falx takes them and has no use for them: an event costs it nothing to keep,
// and it has one way to submit.
#pragma once

#include <sycl/properties.hpp>

namespace sycl {
namespace detail {
template <PropertyKind Kind>
using QueueHint = Property<Kind, PropertyOwner::queue>;
}

namespace ext::oneapi::property::queue {
struct discard_events : detail::QueueHint<detail::PropertyKind::discard_events> {};
struct priority_low : detail::QueueHint<detail::PropertyKind::priority_low> {};
struct priority_normal : detail::QueueHint<detail::PropertyKind::priority_normal> {};
struct priority_high : detail::QueueHint<detail::PropertyKind::priority_high> {};
}  // namespace ext::oneapi::property::queue

namespace ext::intel::property::queue {
struct immediate_command_list : detail::QueueHint<detail::PropertyKind::immediate_command_list> {};
struct no_immediate_command_list
    : detail::QueueHint<detail::PropertyKind::no_immediate_command_list> {};
}  // namespace ext::intel::property::queue

}  // namespace sycl
