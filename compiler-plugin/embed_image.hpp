#pragma once

#include "closure_slots.hpp"
#include "codegen/image_builder.hpp"

namespace falx::plugin {

/// What becomes a KernelDescriptor. Its lists may point into the module of a second parse.
struct Descriptor {
  codegen::ImageContents image;
  llvm::Function* host_entry = nullptr;
  llvm::Constant* name = nullptr;
  std::vector<PlacedSlot> constants;
  std::vector<PlacedSlot> variables;
  std::vector<llvm::Function*> externals;
  std::vector<llvm::Function*> imports;  ///< Of OpenCL C.
};

/// Adds the image and its KernelDescriptor to the module of `owner`, and returns the descriptor.
/// The linker merges descriptors exactly when it merges their owners, so an inline kernel has one
/// in a program, and static kernels stay apart whatever their names.
llvm::GlobalVariable* embed_kernel(const Descriptor& kernel, llvm::Function& owner);

/// Likewise for a SYCL_EXTERNAL function. Its descriptor is a symbol as visible as the function,
/// so the linker finds it wherever it would find the function.
void embed_function(const Descriptor& exported, llvm::GlobalValue& function);

}  // namespace falx::plugin
