#pragma once

#include "codegen/cpu/analysis/access_groups.hpp"
#include "codegen/cpu/vectorizer/chunk.hpp"

namespace falx::cpu {

/// Does a group's loads or stores for one row, and defines what the loads give.
void emit_access_group(Chunk& chunk, const AccessGroup& group, unsigned row);

/// Lanes that store to one address: the last active one wins.
void emit_store_to_uniform(Chunk& chunk, llvm::StoreInst& store, unsigned row);

llvm::Value* emit_atomic_update(Chunk& chunk, llvm::AtomicRMWInst& update, unsigned row);

/// Memory that is safe to read, for a load that no work-item needs.
llvm::Value* harmless_address(Chunk& chunk);

}  // namespace falx::cpu
