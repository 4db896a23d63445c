#pragma once

#include "codegen/cpu/host_abi.hpp"

#include <llvm/IR/Function.h>
#include <llvm/Support/Error.h>
#include <llvm/Target/TargetMachine.h>

#include <memory>

namespace falx::cpu {

/// The processor that code is made for.
struct Target {
  std::unique_ptr<llvm::TargetMachine> machine;
  Isa isa = Isa::sse2;  ///< Never `native`.
  unsigned register_bytes = 16;
  unsigned registers = 16;

  static llvm::Expected<Target> create(Isa isa);

  bool has_mask_registers() const { return isa == Isa::avx512; }
  bool has_masked_access(unsigned element_bytes) const {
    return isa == Isa::avx512 || (isa == Isa::avx2 && element_bytes >= 4);
  }
  bool has_gather(unsigned element_bytes) const { return isa != Isa::sse2 && element_bytes >= 4; }
  bool has_scatter(unsigned element_bytes) const {
    return isa == Isa::avx512 && element_bytes >= 4;
  }

  /// Lets the function use this processor's widest vectors.
  void adopt(llvm::Function& function) const;
};

}  // namespace falx::cpu
