#pragma once

#include "codegen/ptx/device_abi.hpp"

#include <llvm/Support/Error.h>
#include <llvm/Target/TargetMachine.h>

namespace falx::ptx {

/// For the newest architecture that LLVM and the driver know, and that the device can run.
llvm::Expected<std::unique_ptr<llvm::TargetMachine>> create_target(const Variant& variant);

std::uint32_t oldest_driver_for(std::uint32_t architecture);

}  // namespace falx::ptx
