#include "jit/derive.hpp"

#include "codegen/builtins.hpp"
#include "codegen/image_builder.hpp"
#include "codegen/opencl_c/kernels.hpp"
#include "codegen/passes/attributes.hpp"
#include "codegen/passes/closure_slots.hpp"
#include "jit/image_reader.hpp"
#include "jit/opencl_c.hpp"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/Constants.h>
#include <llvm/Linker/Linker.h>

namespace falx::jit {
namespace {

void move_slots(llvm::Module& module, std::uint32_t distance) {
  for (const codegen::Builtin slot : codegen::closure_slots)
    for (llvm::CallInst* call : calls_to(module, slot)) {
      const auto* offset = llvm::cast<llvm::ConstantInt>(call->getArgOperand(0));
      call->setArgOperand(0,
                          llvm::ConstantInt::get(offset->getType(), offset->getValue() + distance));
    }
}

llvm::Error link_function(codegen::Kernel& kernel, const KernelImage& function) {
  const llvm::StringRef name = function.read(function.name);
  auto module =
      llvm::parseBitcodeFile({function.read(function.bitcode), name}, kernel.module->getContext());
  if (!module) return module.takeError();
  move_slots(**module,
             extend_closure(kernel.table, function.closure_size, function.closure_alignment));
  kernel.table.required_aspects |= function.required_aspects;
  (*module)->setTargetTriple(kernel.module->getTargetTriple());

  // Two libraries may each hide a function of one name.
  if (const auto* other = kernel.module->getFunction(name);
      other && other->isStrongDefinitionForLinker() && !other->hasLocalLinkage())
    return llvm::createStringError("it reaches two SYCL_EXTERNAL functions with the symbol '" +
                                   name + "'. Rename one.");
  if (llvm::Linker::linkModules(*kernel.module, std::move(*module)))
    return llvm::createStringError("'" + name + "' cannot be linked, which is a bug in Falx");
  return llvm::Error::success();
}

}  // namespace

llvm::Expected<std::string> derive(codegen::Kernel& kernel, const Derivation& derivation,
                                   const OpenClProgram& imports) {
  for (llvm::StringRef rest = derivation.functions; !rest.empty();) {
    auto function = Image::read(rest);
    if (!function) return function.takeError();
    if (auto error = link_function(kernel, function->header())) return error;
    rest = rest.drop_front(function->header().size);
  }
  if (!imports.sources.empty())
    if (auto error = link_imports(kernel, imports)) return error;
  if (derivation.shape) {
    kernel.table.kind = derivation.shape->kind;
    kernel.table.dimensions = derivation.shape->dimensions;
  }
  opencl_c::fix_dimensions(kernel);
  if (!derivation.constants.empty()) fold_specialization_constants(kernel, derivation.constants);

  codegen::ImageContents contents;
  contents.table = kernel.table;
  contents.table.needs &= needs_host_copy;
  contents.table.scratch_bytes = contents.table.group_variable_bytes = 0;
  contents.name = kernel.name;
  contents.bitcode = codegen::bitcode_of(*kernel.module);

  llvm::LLVMContext context;
  auto prepared = check_and_describe(contents, context);
  if (!prepared) return prepared.takeError();
  for (const llvm::Function& function : *prepared->module)
    if (codegen::is_external(function))
      return llvm::createStringError(
          "it calls '" + function.getName() +
          "', which nothing defines. Declare it SYCL_EXTERNAL if it is C++. If it is OpenCL C, "
          "give sycl::link a bundle made from its source, and use the result.");
  if (derivation.spirv) add_spirv(contents, context, *derivation.spirv);
  return serialize(contents);
}

}  // namespace falx::jit
