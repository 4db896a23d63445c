#pragma once

#include <falx/stream_handle.hpp>

#include <span>
#include <string>

namespace falx {

/// The calls of <falx/print_log.hpp> that were logged whole, in the order in which they ended. A
/// conversion that does not suit its argument is printed as it stands.
std::string printf_text(std::span<const StreamRecord> records);

}  // namespace falx
