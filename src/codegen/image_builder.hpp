// From a kernel's bitcode to the bytes of its image. The plugin and falx-jit both go this way.
#pragma once

#include "codegen/kernel.hpp"
#include "codegen/spirv/dialect.hpp"

namespace falx::codegen {

struct ImageContents {
  KernelImage table{};  ///< From `kind` to `required_aspects`.
  std::string name;
  std::string bitcode;
  std::string spirv;
  std::string spirv_error;
};

std::string bitcode_of(const llvm::Module& module);

/// Prepares a copy of the kernel, which fails if it can run nowhere, and completes the table from
/// that. Returns the copy.
llvm::Expected<Kernel> check_and_describe(ImageContents& contents, llvm::LLVMContext& context);

/// Fills in `spirv`, or else `spirv_error`.
void add_spirv(ImageContents& contents, llvm::LLVMContext& context, spirv::Dialect dialect);

std::string serialize(const ImageContents& contents);

}  // namespace falx::codegen
