#include "codegen/ptx/target.hpp"

#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/TargetSelect.h>

#include <ranges>

namespace falx::ptx {
using namespace llvm;
namespace {

/// A number, and the first driver that knows it.
struct Since {
  std::uint32_t number;
  std::uint32_t driver;
};

constexpr Since architectures[] = {{70, 9000},  {75, 10000}, {80, 11000},  {86, 11010},
                                   {89, 11080}, {90, 11080}, {100, 12080}, {120, 12080}};
constexpr Since ptx_versions[] = {{81, 12010}, {83, 12030}, {85, 12050}, {87, 12080}, {90, 13000}};

/// 0 if there is none.
std::uint32_t newest(ArrayRef<Since> table, std::uint32_t driver, std::uint32_t at_most) {
  for (const Since& row : std::views::reverse(table))
    if (row.driver <= driver && row.number <= at_most) return row.number;
  return 0;
}

}  // namespace

std::uint32_t oldest_driver_for(std::uint32_t architecture) {
  std::uint32_t driver = oldest_driver;
  for (const Since& row : architectures)
    if (row.number <= architecture) driver = std::max(driver, row.driver);
  return driver;
}

Expected<std::unique_ptr<TargetMachine>> create_target(const Variant& variant) {
  LLVMInitializeNVPTXTargetInfo();
  LLVMInitializeNVPTXTarget();
  LLVMInitializeNVPTXTargetMC();
  LLVMInitializeNVPTXAsmPrinter();
  const std::uint32_t architecture = newest(architectures, variant.driver, variant.architecture);
  const std::uint32_t version = newest(ptx_versions, variant.driver, UINT32_MAX);
  if (architecture == 0 || version == 0)
    return createStringError("Falx makes PTX for sm_%u and later", oldest_architecture);

  const Triple triple{"nvptx64-nvidia-cuda"};
  std::string problem;
  const Target* target = TargetRegistry::lookupTarget(triple, problem);
  if (!target) return createStringError(problem);
  return std::unique_ptr<TargetMachine>{target->createTargetMachine(
      triple, "sm_" + std::to_string(architecture), "+ptx" + std::to_string(version),
      TargetOptions{}, std::nullopt, std::nullopt, CodeGenOptLevel::Default)};
}

}  // namespace falx::ptx
