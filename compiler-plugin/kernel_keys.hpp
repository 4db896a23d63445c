#pragma once

#include <clang/AST/ASTContext.h>

namespace falx::plugin {

/// Annotates each kernel's entry with `key_attribute`: a key that both parses of a file agree on,
/// and what the kernel captures. Its symbol would not do, since a lambda's name counts the lambdas
/// before it.
void mark_kernels(clang::ASTContext& context);

}  // namespace falx::plugin
