#include "codegen/cpu/passes/export.hpp"

#include <llvm/ADT/StringExtras.h>

namespace falx::cpu {
using namespace llvm;

void export_kernel(codegen::Kernel& kernel, const Job& job) {
  Function& run = kernel.entry();
  // Profilers show this name; an assembler must be able to spell it.
  std::string name = kernel.name.substr(0, 200);
  std::ranges::replace_if(name, [](char c) { return !isAlnum(c); }, '_');
  run.setName("falx_kernel." + name);
  run.setLinkage(GlobalValue::InternalLinkage);

  IRBuilder<> builder{&run.getEntryBlock()};
  SmallVector<Constant*> members{&run};
  for (Constant* function : {job.clear_tables, job.flush_tables})
    members.push_back(function ? function : Constant::getNullValue(builder.getPtrTy()));
  for (unsigned axis = 0; axis < 3; ++axis)
    members.push_back(builder.getInt64(job.by_group ? 0 : job.tile(axis)));
  members.push_back(builder.getInt64(job.private_bytes));
  members.push_back(builder.CreateGlobalString(job.explanation));
  for (unsigned index = 0; index < codegen::max_constants; ++index) {
    const auto capture = index < job.candidates.size() ? job.candidates[index] : codegen::Capture{};
    members.append({builder.getInt32(capture.offset), builder.getInt16(capture.size),
                    builder.getInt16(capture.is_pointer)});
  }
  Constant* value = ConstantStruct::getAnon(members);
  GlobalVariable* exported =
      kernel.module->getOrInsertGlobal(compiled_kernel_symbol, value->getType());
  exported->setInitializer(value);
  exported->setConstant(true);
}

}  // namespace falx::cpu
