#pragma once

#include <clang/Sema/Sema.h>

namespace falx::plugin {

/// Reports each capture of a kernel that would mean nothing on a device: a reference to a variable
/// of the host, or an object that is not device-copyable.
void check_captures(clang::Sema& sema);

}  // namespace falx::plugin
