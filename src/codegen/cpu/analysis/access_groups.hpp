#pragma once

#include "codegen/cpu/analysis/shapes.hpp"
#include "codegen/cpu/target.hpp"

#include <list>

namespace falx::cpu {

/// Loads, or stores, of neighbouring fields of one record for each work-item, such as the x, y
/// and z of a particle. They are done together, as wide accesses and shuffles. Most are alone.
struct AccessGroup {
  struct Member {
    llvm::Instruction* access;
    unsigned field;
  };
  llvm::SmallVector<Member, 4> members;  ///< In program order.
  unsigned element_bytes = 0;
  unsigned fields = 1;  ///< From the lowest member to the highest.

  bool is_store() const { return llvm::isa<llvm::StoreInst>(members[0].access); }
  /// Where the group is emitted: its first load, or its last store.
  const Member& leader() const { return is_store() ? members.back() : members.front(); }
  llvm::Value* pointer() const { return llvm::getLoadStorePointerOperand(leader().access); }

  bool has_field(unsigned field) const;
  /// Whether it skips a field between its lowest and its highest.
  bool has_holes() const;
  /// Whether records this many bytes apart lie close enough for whole vectors.
  bool is_dense(std::int64_t stride) const;
  /// `shape` is that of the pointer.
  bool moves_whole_vectors(const Shape& shape, const Target& target) const;
};

/// The plain loads and stores of a block whose address differs between lanes.
class AccessGroups {
public:
  AccessGroups(llvm::BasicBlock& block, const Shapes& shapes);
  const AccessGroup* of(const llvm::Instruction& access) const { return index_.lookup(&access); }

private:
  std::list<AccessGroup> groups_;
  llvm::DenseMap<const llvm::Instruction*, const AccessGroup*> index_;
};

}  // namespace falx::cpu
