#include "codegen/spirv/compile.hpp"

namespace falx::spirv {

codegen::Pipeline lowering_pipeline() { return {}; }

llvm::Expected<std::string> compile(codegen::Kernel&) {
  return llvm::createStringError("this build of Falx has no SPIR-V code generator");
}

}  // namespace falx::spirv
