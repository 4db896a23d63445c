#include "codegen/passes/captures.hpp"

#include <llvm/IR/Instructions.h>

namespace falx::codegen {
using namespace llvm;

std::optional<std::uint32_t> place_in_closure(const Value& address, std::uint64_t bytes,
                                              const Kernel& kernel) {
  APInt offset{64, 0};
  const Value* origin =
      address.stripAndAccumulateConstantOffsets(kernel.module->getDataLayout(), offset, true);
  if (origin != kernel.entry().getArg(0) || offset.isNegative() ||
      offset.getZExtValue() + bytes > kernel.table.closure_size)
    return std::nullopt;
  return static_cast<std::uint32_t>(offset.getZExtValue());
}

std::optional<Capture> loaded_capture(const Value& value, const Kernel& kernel) {
  const auto* load = dyn_cast<LoadInst>(&value);
  if (!load || !load->isSimple() || !load->getType()->isIntOrPtrTy()) return std::nullopt;
  const std::uint64_t bits = load->getDataLayout().getTypeSizeInBits(load->getType());
  if (!isPowerOf2_64(bits) || bits < 8 || bits > 64) return std::nullopt;
  const auto offset = place_in_closure(*load->getPointerOperand(), bits / 8, kernel);
  if (!offset) return std::nullopt;
  return Capture{*offset, static_cast<std::uint16_t>(bits / 8), load->getType()->isPointerTy()};
}

const KnownCapture* known_capture(const Value& value, const Kernel& kernel,
                                  const KnownCaptures& captures) {
  const auto capture = loaded_capture(value, kernel);
  if (!capture) return nullptr;
  const auto* known = std::ranges::find(captures, *capture, &KnownCapture::capture);
  return known != captures.end() ? known : nullptr;
}

}  // namespace falx::codegen
