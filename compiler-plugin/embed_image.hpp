#pragma once

#include "codegen/image_builder.hpp"
#include "specialization_constants.hpp"

namespace falx::plugin {

/// What becomes a KernelDescriptor.
struct Descriptor {
  codegen::ImageContents image;
  llvm::Function* host_entry = nullptr;
  llvm::Constant* name = nullptr;
  std::vector<PlacedConstant> constants;
  std::vector<llvm::Function*> externals;
  std::vector<llvm::Function*> imports;  ///< Of OpenCL C.
};

/// Adds the image and its KernelDescriptor to the module of `owner`, and returns the descriptor.
/// The linker merges descriptors exactly when it merges their owners, so an inline kernel has one
/// in a program, and static kernels stay apart whatever their names.
llvm::GlobalVariable* embed_kernel(const Descriptor& kernel, llvm::Function& owner);

/// Likewise for a SYCL_EXTERNAL function. Its descriptor is a symbol as visible as the function,
/// so the linker finds it wherever it would find the function.
void embed_function(const Descriptor& exported, llvm::Function& function);

}  // namespace falx::plugin
