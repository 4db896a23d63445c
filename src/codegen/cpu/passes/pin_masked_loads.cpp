#include "codegen/cpu/passes/pin_masked_loads.hpp"

#include <llvm/CodeGen/MachineFunctionPass.h>
#include <llvm/CodeGen/Passes.h>
#include <llvm/CodeGen/TargetInstrInfo.h>
#include <llvm/CodeGen/TargetPassConfig.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>
#include <llvm/Target/RegisterTargetPassConfigCallback.h>

namespace falx::cpu {
using namespace llvm;
namespace {

char pass_id = 0;

class PinMaskedLoads : public MachineFunctionPass {
public:
  PinMaskedLoads() : MachineFunctionPass{pass_id} {}

protected:
  bool runOnMachineFunction(MachineFunction& function) override {
    const TargetInstrInfo& info = *function.getSubtarget().getInstrInfo();
    for (MachineBasicBlock& block : function)
      for (MachineInstr& instruction : block)
        // A load of unknown memory could be volatile, so LLVM leaves it where it is.
        if (instruction.canFoldAsLoad() && info.getName(instruction.getOpcode()).contains("rmk"))
          instruction.dropMemRefs(function);
    return true;
  }
};

}  // namespace

void pin_masked_loads() {
  static const RegisterTargetPassConfigCallback registered{
      [](TargetMachine&, PassManagerBase&, TargetPassConfig* passes) {
        passes->insertPass(&FinalizeISelID, new PinMaskedLoads);
      }};
}

}  // namespace falx::cpu
