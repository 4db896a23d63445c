#include "codegen/spirv/target.hpp"

#include <llvm/IR/LegacyPassManager.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/TargetSelect.h>

#include <mutex>

using namespace llvm;

namespace falx::spirv {

Expected<std::unique_ptr<TargetMachine>> create_target(Dialect dialect) {
  static std::once_flag registered;
  std::call_once(registered, [] {
    LLVMInitializeSPIRVTargetInfo();
    LLVMInitializeSPIRVTarget();
    LLVMInitializeSPIRVTargetMC();
    LLVMInitializeSPIRVAsmPrinter();
  });
  const Triple triple{"spirv64v1." + std::to_string(dialect.minor_version) + "-unknown-unknown"};
  std::string problem;
  const Target* target = TargetRegistry::lookupTarget(triple, problem);
  if (!target) return createStringError(problem);
  // The driver optimizes, and the backend's own optimizations would undo the legalizer's work.
  return std::unique_ptr<TargetMachine>{target->createTargetMachine(
      triple, "", "", TargetOptions{}, std::nullopt, std::nullopt, CodeGenOptLevel::None)};
}

Expected<std::string> emit(Module& module, Dialect dialect) {
  auto target = create_target(dialect);
  if (!target) return target.takeError();
  module.setTargetTriple((*target)->getTargetTriple());
  SmallString<0> words;
  raw_svector_ostream stream{words};
  legacy::PassManager passes;
  if ((*target)->addPassesToEmitFile(passes, stream, nullptr, CodeGenFileType::ObjectFile))
    return createStringError("this LLVM cannot write SPIR-V files");
  passes.run(module);
  return std::string{words};
}

}  // namespace falx::spirv
