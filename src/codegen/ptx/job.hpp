#pragma once

#include "codegen/builtins.hpp"
#include "codegen/kernel.hpp"
#include "codegen/ptx/target.hpp"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicsNVPTX.h>

namespace falx::ptx {

/// LLVM's numbers for PTX's state spaces.
enum AddressSpace : unsigned { generic_space = 0, global_space = 1, shared_space = 3 };

/// By axis.
inline constexpr llvm::Intrinsic::ID block_id_registers[] = {
    llvm::Intrinsic::nvvm_read_ptx_sreg_ctaid_x, llvm::Intrinsic::nvvm_read_ptx_sreg_ctaid_y,
    llvm::Intrinsic::nvvm_read_ptx_sreg_ctaid_z};

/// Which work-items of a group one thread runs.
struct Merge {
  unsigned items = 1;
  unsigned axis = 0;
  /// They are neighbours, so that their accesses can become one wide one. Otherwise they are as far
  /// apart as can be, and each access of a warp stays as it was.
  bool adjacent = false;
};

/// What the passes know and decide about one compilation, beside the IR.
struct Job {
  std::unique_ptr<llvm::TargetMachine> target;
  Variant variant;

  std::size_t arguments_offset = 0;  ///< In the kernel's parameter.
  /// Whether work-items depend on their group, through barriers, local memory or sub-groups.
  bool by_group = false;
  llvm::GlobalVariable* shared_memory = nullptr;
  std::optional<Merge> forced_merge{};
  Merge merge{};
  Blocks blocks{};
  std::vector<codegen::Capture> candidates{};

  bool knows_group() const { return variant.group[0] != 0; }
  unsigned group_items() const { return variant.group[0] * variant.group[1] * variant.group[2]; }
};

/// Computes with the sizes of a launch, in 32 bits where they fit, and as constants where known.
class LaunchBuilder : public llvm::IRBuilder<> {
public:
  LaunchBuilder(const codegen::Kernel& kernel, const Job& job);

  llvm::IntegerType* index_type() { return job_.variant.general_ids ? getInt64Ty() : getInt32Ty(); }
  llvm::Value* index(std::uint64_t value) { return llvm::ConstantInt::get(index_type(), value); }
  llvm::Value* to_index(llvm::Value* value) { return CreateZExtOrTrunc(value, index_type()); }
  /// `high * count + low`, which does not overflow.
  llvm::Value* join(llvm::Value* high, llvm::Value* count, llvm::Value* low);
  llvm::Value* divide_up(llvm::Value* dividend, llvm::Value* divisor);

  /// Reads the member of LaunchArguments at `offset`.
  llvm::LoadInst* argument(llvm::Type* type, std::size_t offset);
  codegen::Capture global_size_capture(unsigned axis);
  llvm::Value* global_size(unsigned axis);
  llvm::Value* offset(unsigned axis);
  llvm::Value* group_size(unsigned axis);
  llvm::Value* group_count(unsigned axis);

  /// Ends the thread here unless `condition` holds.
  void return_unless(llvm::Value* condition);
  /// Moves the variables of `rest`, which was split off the entry block, back there.
  void keep_variables_first(llvm::BasicBlock& rest);

private:
  const codegen::Kernel& kernel_;
  const Job& job_;
};

/// A barrier or a shuffle.
bool is_collective(const llvm::Instruction& instruction);

/// Tells LLVM that a call gives less than `limit`, or than `otherwise` if that is no constant.
void bound_result(llvm::CallInst& call, llvm::Value* limit, std::uint64_t otherwise);

}  // namespace falx::ptx
