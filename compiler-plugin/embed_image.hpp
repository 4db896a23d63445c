#pragma once

#include <falx/kernel_image.hpp>

#include <llvm/IR/Module.h>

#include <string>

namespace falx::plugin {

struct ImageContents {
  KernelImage table{};  ///< From `kind` to `required_aspects`.
  std::string name;
  std::string bitcode;
  std::string spirv;
  std::string spirv_error;
};

/// Adds the image and its KernelDescriptor to the module of `owner`, and returns the descriptor.
/// The linker merges descriptors exactly when it merges their owners, so an inline kernel has one
/// in a program, and static kernels stay apart whatever their names. `host_entry` may be null.
llvm::GlobalVariable* embed_image(const ImageContents& contents, llvm::Function& owner,
                                  llvm::Function* host_entry);

}  // namespace falx::plugin
