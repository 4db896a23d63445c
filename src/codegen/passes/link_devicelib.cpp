#include "codegen/passes/link_devicelib.hpp"

#include "codegen/builtins.hpp"
#include "codegen/passes/inline_math.hpp"
#include "codegen/passes/prepare.hpp"
#include "devicelib/embedded.hpp"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Linker/Linker.h>

namespace falx::codegen {
namespace {

bool lacks_body(const llvm::Function& function) {
  const llvm::StringRef name = function.getName();
  return function.isDeclaration() && !function.isIntrinsic() && !as_builtin(function) &&
         (!name.starts_with(math_prefix) || name.ends_with(rare_suffix));
}

}  // namespace

llvm::Error link_devicelib(Kernel& kernel) { return link_library(kernel, devicelib::bitcode()); }

llvm::Error link_library(Kernel& kernel, llvm::StringRef bitcode) {
  llvm::Module& module = *kernel.module;
  if (llvm::none_of(module, lacks_body)) return llvm::Error::success();

  auto library = llvm::getLazyBitcodeModule({bitcode, "devicelib"}, module.getContext());
  if (!library) return library.takeError();
  if (auto error = (*library)->materializeMetadata()) return error;
  while (!(*library)->named_metadata_empty())
    (*library)->eraseNamedMetadata(&*(*library)->named_metadata_begin());
  (*library)->setTargetTriple(module.getTargetTriple());
  (*library)->setDataLayout(module.getDataLayout());

  if (llvm::Linker::linkModules(module, std::move(*library), llvm::Linker::LinkOnlyNeeded))
    return llvm::createStringError("the device library cannot be linked, which is a bug in Falx");
  return llvm::Error::success();
}

}  // namespace falx::codegen
