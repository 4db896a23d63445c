#pragma once

#include <llvm/IR/DataLayout.h>
#include <llvm/IR/Value.h>

#include <map>

namespace falx::cpu {

/// An address as a sum, so that `a[i * n + j]` and `a[i * n + j + 1]` are seen to be neighbours.
struct AddressTerms {
  /// How a term narrower than an address is extended.
  enum class Extension { none, sign, zero };

  std::map<std::pair<const llvm::Value*, Extension>, std::uint64_t> factors;
  std::uint64_t constant = 0;

  static AddressTerms of(const llvm::Value* pointer, const llvm::DataLayout& data);
};

}  // namespace falx::cpu
