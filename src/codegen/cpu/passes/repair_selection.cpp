#include "codegen/cpu/passes/repair_selection.hpp"

#include <llvm/ADT/Sequence.h>
#include <llvm/CodeGen/MachineFunctionPass.h>
#include <llvm/CodeGen/MachineRegisterInfo.h>
#include <llvm/CodeGen/Passes.h>
#include <llvm/CodeGen/TargetInstrInfo.h>
#include <llvm/CodeGen/TargetPassConfig.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>
#include <llvm/Target/RegisterTargetPassConfigCallback.h>

namespace falx::cpu {
using namespace llvm;
namespace {

/// LLVM folds an AVX-512 masked load into any instruction with the same mask. A shuffle then sees
/// the elements that the load would have zeroed, and faults on those that it would have skipped.
void pin_masked_load(MachineInstr& instruction, const TargetInstrInfo& info) {
  // A load of unknown memory could be volatile, so LLVM leaves it where it is.
  if (instruction.canFoldAsLoad() && info.getName(instruction.getOpcode()).contains("rmk"))
    instruction.dropMemRefs(*instruction.getMF());
}

/// LLVM's headers do not declare x86's opcodes.
unsigned opcode_named(StringRef name, const TargetInstrInfo& info) {
  return *find_if(seq(info.getNumOpcodes()),
                  [&](unsigned opcode) { return info.getName(opcode) == name; });
}

/// LLVM counts on a 32-bit `and` to clear the upper half of a register, and may then drop that
/// `and` as needless. What is left is a copy, which clears nothing.
void restore_zero_extension(MachineInstr& extension, const TargetInstrInfo& info) {
  if (!extension.isSubregToReg()) return;
  MachineRegisterInfo& registers = extension.getMF()->getRegInfo();
  MachineOperand& narrow = extension.getOperand(2);
  const StringRef part =
      registers.getTargetRegisterInfo()->getSubRegIndexName(extension.getOperand(3).getImm());
  if (part != "sub_32bit" || !registers.getVRegDef(narrow.getReg())->isCopy()) return;
  static const unsigned move = opcode_named("MOV32rr", info);
  const Register cleared = registers.cloneVirtualRegister(narrow.getReg());
  BuildMI(*extension.getParent(), extension, extension.getDebugLoc(), info.get(move), cleared)
      .addReg(narrow.getReg());
  narrow.setReg(cleared);
}

char pass_id = 0;

class RepairSelection : public MachineFunctionPass {
public:
  RepairSelection() : MachineFunctionPass{pass_id} {}

protected:
  bool runOnMachineFunction(MachineFunction& function) override {
    const TargetInstrInfo& info = *function.getSubtarget().getInstrInfo();
    for (MachineBasicBlock& block : function) {
      for (MachineInstr& instruction : block) {
        pin_masked_load(instruction, info);
        restore_zero_extension(instruction, info);
      }
    }
    return true;
  }
};

}  // namespace

void repair_selection() {
  static const RegisterTargetPassConfigCallback registered{
      [](TargetMachine&, PassManagerBase&, TargetPassConfig* passes) {
        passes->insertPass(&FinalizeISelID, new RepairSelection);
      }};
}

}  // namespace falx::cpu
