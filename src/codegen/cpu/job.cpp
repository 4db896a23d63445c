#include "codegen/cpu/job.hpp"

#include "codegen/cpu/markers.hpp"

namespace falx::cpu {
using namespace llvm;

std::uint64_t Job::reserve(std::uint64_t bytes, Align alignment) {
  const std::uint64_t offset = alignTo(private_bytes, alignment);
  private_bytes = offset + bytes;
  return offset;
}

Value* Job::extent(IRBuilderBase& builder, unsigned axis) const {
  if (!by_group) return load_launch(builder, offsetof(LaunchArguments, global_size), axis);
  if (group[axis] != 0) return builder.getInt64(group[axis]);
  Value* items = builder.getInt64(1);
  for (unsigned each = 0; each < 3; ++each)
    items = builder.CreateNUWMul(load_launch(builder, offsetof(LaunchArguments, local_size), each),
                                 items);
  return items;
}

Value* load_launch(IRBuilderBase& builder, std::size_t member_offset, unsigned axis) {
  Value* launch = builder.GetInsertBlock()->getParent()->getArg(launch_parameter);
  LoadInst* load = builder.CreateLoad(
      builder.getInt64Ty(),
      builder.CreateConstInBoundsGEP1_64(builder.getInt8Ty(), launch, member_offset + 8 * axis));
  load->setMetadata(LLVMContext::MD_invariant_load, MDNode::get(builder.getContext(), {}));
  return load;
}

}  // namespace falx::cpu
