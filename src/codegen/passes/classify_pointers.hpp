#pragma once

#include "codegen/kernel.hpp"

namespace falx::codegen {

/// Answers which space a pointer is in: from its origin where that shows, and else by comparing it
/// with the bounds of local memory and of the private variables. Drivers are not asked, since one
/// with flat memory cannot tell.
///
/// Needs:  inline-all, and every variable in its final space.
/// Leaves: no call to __falx_is_in_space.
///
///   before                              after
///   is_in_space(&array[i], private)     true
///   is_in_space(*p, local)              *p - local_memory() <= local_memory_size()
llvm::Error classify_pointers(Kernel& kernel);

}  // namespace falx::codegen
