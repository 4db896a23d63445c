// The partners in a sorting network or a butterfly are not in a line, but they are close together.
// If a register's lanes all fall into a window of two registers, two plain accesses and a
// permutation do the work of a gather or a scatter, in a fraction of its time.
#pragma once

#include "codegen/cpu/vectorizer/addresses.hpp"

namespace falx::cpu {

/// Whether the address comes from masking or flipping bits of neighbouring ids, as in
/// `2 * id - (id & mask)` or `id ^ distance`. Only a test at run time can tell if windows fit.
bool suggests_windows(const llvm::Value* pointer, const Shapes& shapes);

/// Each lane has a record of `fields` elements. Values are vectors of one record after another.
class Windows {
public:
  static bool are_possible(const Chunk& chunk, const Addresses& addresses, llvm::Type* element,
                           unsigned fields);

  Windows(Chunk& chunk, const Addresses& addresses, llvm::Type* element, unsigned fields,
          llvm::Value* mask);

  llvm::Value* can_load() const;
  /// A store also needs the lanes in ascending order.
  llvm::Value* can_store() const;

  llvm::Value* load(llvm::Align alignment) const;
  void store(llvm::Value* value, llvm::Align alignment) const;

private:
  struct Window {
    llvm::Value* start;
    llvm::Value* places;  ///< Of each lane, in elements from the start.
    llvm::Value* mask;
  };

  /// One of the registers that a vector consists of.
  llvm::Value* part(llvm::Value* vector, unsigned number) const;
  llvm::Value* half_start(const Window& window, unsigned half) const;
  /// The mask of the window's elements that an active lane wants.
  llvm::Value* wanted(const Window& window) const;

  llvm::IRBuilderBase& builder_;
  llvm::Type* element_;
  unsigned width_;  ///< Elements in a register.
  llvm::SmallVector<Window, 4> windows_;
};

}  // namespace falx::cpu
