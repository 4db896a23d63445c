#pragma once

#include "kernel_attributes.hpp"
#include "outline.hpp"

namespace falx::plugin {

/// The aspects that the device_has attributes of a kernel and of all its callees list. Warns of
/// each function, unless it is in `checked`, that uses an optional feature which it does not list.
std::uint32_t declared_aspects(const Outlined& outlined, const KernelAttributes& attributes,
                               llvm::DenseSet<const llvm::Function*>& checked);

}  // namespace falx::plugin
