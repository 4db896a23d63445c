#include "codegen/kernel.hpp"

#include <llvm/Bitcode/BitcodeReader.h>

namespace falx::codegen {

llvm::Expected<Kernel> load_kernel(const KernelImage& image, llvm::LLVMContext& context) {
  const std::string name{image.read(image.name)};
  auto module = llvm::parseBitcodeFile({image.read(image.bitcode), name}, context);
  if (!module) return module.takeError();
  if (!(*module)->getFunction(entry_name))
    return llvm::createStringError("the image of '" + name + "' has no entry function");
  return Kernel{std::move(*module), image, name};
}

}  // namespace falx::codegen
