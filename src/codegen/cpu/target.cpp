#include "codegen/cpu/target.hpp"

#include <llvm/ADT/StringMap.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/TargetParser/Host.h>
#include <llvm/TargetParser/SubtargetFeature.h>

namespace falx::cpu {
using namespace llvm;
namespace {

struct Level {
  Isa isa;
  StringLiteral cpu;
  StringLiteral features;
  unsigned register_bytes;
  unsigned registers;
};

constexpr Level levels[] = {
    {Isa::avx512, "x86-64-v4", "+avx512f,+avx512bw,+avx512dq,+avx512vl", 64, 32},
    {Isa::avx2, "x86-64-v3", "+avx2,+fma", 32, 16},
    {Isa::sse2, "x86-64", "+sse2", 16, 16},
};

}  // namespace

Expected<Target> Target::create(Isa isa) {
  InitializeNativeTarget();
  InitializeNativeTargetAsmPrinter();
  const Triple triple{sys::getProcessTriple()};
  std::string problem;
  const llvm::Target* backend = TargetRegistry::lookupTarget(triple, problem);
  if (!backend) return createStringError(problem);

  // The vectorizer has weighed each gather already; LLVM would unroll them on some processors.
  SubtargetFeatures features{"+fast-gather"};
  StringRef cpu = sys::getHostCPUName();
  if (isa == Isa::native) {
    for (const auto& feature : sys::getHostCPUFeatures())
      features.AddFeature(feature.getKey(), feature.getValue());
  } else {
    cpu = find_if(levels, [&](const Level& level) { return level.isa == isa; })->cpu;
  }
  std::unique_ptr<TargetMachine> machine{backend->createTargetMachine(
      triple, cpu, features.getString(), {}, Reloc::PIC_, CodeModel::Small)};
  const Level* level = find_if(levels, [&](const Level& candidate) {
    return machine->getMCSubtargetInfo()->checkFeatures(candidate.features);
  });
  if (level == std::end(levels)) return createStringError("the host backend needs x86-64");
  return Target{std::move(machine), level->isa, level->register_bytes, level->registers};
}

void Target::adopt(Function& function) const {
  const std::string bits = std::to_string(8 * register_bytes);
  function.addFnAttr("prefer-vector-width", bits);
  function.addFnAttr("min-legal-vector-width", bits);
  function.addFnAttr("probe-stack", "inline-asm");
  function.setDoesNotThrow();
}

}  // namespace falx::cpu
