#pragma once

#include <falx/stream_handle.hpp>

#include <span>
#include <string>

namespace falx {

/// The pieces in the order of their flushes, then what each work-item left unflushed. If records
/// are lost, those last pieces may have been cut short, and their lines are ended.
std::string text_of(std::span<const StreamRecord> records, bool some_are_lost);

}  // namespace falx
