#include "codegen/ptx/passes.hpp"

#include <llvm/ADT/SetVector.h>

namespace falx::ptx {
using namespace llvm;
namespace {

bool leads_to_itself(const GlobalVariable& global) {
  SmallSetVector<const User*, 16> reached;
  reached.insert(&global);
  for (std::size_t next = 0; next < reached.size(); ++next)
    for (const Value* part : reached[next]->operand_values()) {
      if (part == &global) return true;
      reached.insert(cast<User>(part));
    }
  return false;
}

}  // namespace

void break_cycles(codegen::Kernel& kernel) {
  IRBuilder<> builder{kernel.module->getContext()};
  builder.SetInsertPointPastAllocas(&kernel.entry());
  for (GlobalVariable& global : kernel.module->globals()) {
    if (!leads_to_itself(global)) continue;
    builder.CreateAlignedStore(global.getInitializer(), &global, global.getAlign());
    global.setInitializer(Constant::getNullValue(global.getValueType()));
    global.setConstant(false);
  }
}

}  // namespace falx::ptx
