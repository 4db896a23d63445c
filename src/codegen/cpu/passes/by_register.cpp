#include "codegen/cpu/passes/by_register.hpp"

#include "codegen/cpu/vectors.hpp"

namespace falx::cpu {
using namespace llvm;
namespace {

void replace(CallInst& call, const Target& target, RegisterEmitter emit) {
  IRBuilder<> builder{&call};
  const auto* wide = dyn_cast<FixedVectorType>(call.getType());
  const unsigned lanes = wide ? wide->getNumElements() : 1;
  const unsigned width = target.register_bytes * 8 / call.getType()->getScalarSizeInBits();
  SmallVector<Value*> parts;
  for (unsigned first = 0; first < lanes; first += width) {
    SmallVector<int> picks;
    for (unsigned lane = 0; lane < width; ++lane)
      picks.push_back(static_cast<int>((first + lane) % lanes));
    SmallVector<Value*> arguments;
    for (Value* argument : call.args())
      arguments.push_back(wide ? builder.CreateShuffleVector(argument, picks)
                               : builder.CreateVectorSplat(width, argument));
    parts.push_back(emit(call, builder, arguments));
  }
  Value* all = concatenate(builder, parts);
  call.replaceAllUsesWith(wide ? slice(builder, all, 0, lanes)
                               : builder.CreateExtractElement(all, std::uint64_t{0}));
  call.eraseFromParent();
}

}  // namespace

void replace_by_register(Function& declaration, const Target& target, RegisterEmitter emit) {
  for (User* call : make_early_inc_range(declaration.users()))
    replace(*cast<CallInst>(call), target, emit);
  declaration.eraseFromParent();
}

}  // namespace falx::cpu
