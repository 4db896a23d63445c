#pragma once

#include <falx/kernel_image.hpp>

#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>

#include <memory>
#include <string>

namespace falx::codegen {

/// The function of an image's bitcode that one work-item runs: void(ptr closure).
inline constexpr llvm::StringLiteral entry_name = "falx_kernel";

/// One kernel on its way through the passes.
struct Kernel {
  std::unique_ptr<llvm::Module> module;
  KernelImage table{};  ///< The header alone: its parts cannot be read from here.
  std::string name;

  llvm::Function& entry() const { return *module->getFunction(entry_name); }
};

llvm::Expected<Kernel> load_kernel(const KernelImage& image, llvm::LLVMContext& context);

}  // namespace falx::codegen
