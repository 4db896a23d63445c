#include "codegen/passes/captures.hpp"

#include <llvm/IR/Instructions.h>

namespace falx::codegen {
using namespace llvm;

std::optional<Capture> loaded_capture(const Value& value, const Kernel& kernel) {
  const auto* load = dyn_cast<LoadInst>(&value);
  if (!load || !load->isSimple() || !load->getType()->isIntOrPtrTy()) return std::nullopt;
  const DataLayout& data = load->getDataLayout();
  const std::uint64_t bits = data.getTypeSizeInBits(load->getType());
  APInt offset{64, 0};
  const Value* origin =
      load->getPointerOperand()->stripAndAccumulateConstantOffsets(data, offset, true);
  if (origin != kernel.entry().getArg(0) || !isPowerOf2_64(bits) || bits < 8 || bits > 64 ||
      offset.isNegative() || offset.getZExtValue() + bits / 8 > kernel.table.closure_size)
    return std::nullopt;
  return Capture{static_cast<std::uint32_t>(offset.getZExtValue()),
                 static_cast<std::uint16_t>(bits / 8), load->getType()->isPointerTy()};
}

const KnownCapture* known_capture(const Value& value, const Kernel& kernel,
                                  const KnownCaptures& captures) {
  const auto capture = loaded_capture(value, kernel);
  if (!capture) return nullptr;
  const auto* known = std::ranges::find(captures, *capture, &KnownCapture::capture);
  return known != captures.end() ? known : nullptr;
}

}  // namespace falx::codegen
