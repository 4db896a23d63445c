#pragma once

#include <llvm/IR/Function.h>

namespace falx::ptx {

/// Whether `items` neighbours along axis 0 can make one access of each of their own accesses to
/// memory. It only guides a choice, so it takes arithmetic not to overflow.
bool neighbours_share_accesses(const llvm::Function& function, unsigned items);

/// Whether neighbours along axis 0 read records that are too large for one access.
bool reads_large_records(const llvm::Function& function);

/// The bytes from one work-item's `address` to that of its neighbour along axis 0.
struct Stride {
  std::int64_t bytes;
  llvm::Align alignment;  ///< Of every work-item's address.
};
std::optional<Stride> stride_of(const llvm::Value& address, const llvm::DataLayout& data);

}  // namespace falx::ptx
