#include "codegen/cpu/passes/explain.hpp"

#include "codegen/cpu/analysis/access_groups.hpp"
#include "codegen/source_lines.hpp"

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/Support/FormatVariadic.h>

#include <map>

namespace falx::cpu {
using namespace llvm;
namespace {

StringRef slow_path(const Instruction& instruction, const AccessGroups& groups,
                    const Shapes& shapes) {
  if (const AccessGroup* group = groups.of(instruction)) {
    const Shape shape = shapes.of(group->pointer());
    if (shape.has_stride() && group->is_dense(shape.stride)) return "";
    return group->is_store() ? "scatter: neighbouring work-items write far apart"
                             : "gather: neighbouring work-items read far apart";
  }
  const bool is_atomic_update = isa<AtomicRMWInst>(instruction);
  if (is_atomic_update && shapes.of(instruction.getOperand(0)).is_uniform()) return "";
  if (instruction.isAtomic() && !shapes.of(&instruction).is_uniform())
    return "atomic, one lane at a time";
  return runs_for_each_item(instruction) ? "call, one lane at a time" : "";
}

}  // namespace

void explain(codegen::Kernel& kernel, Job& job) {
  raw_string_ostream text{job.explanation};
  const Layout& layout = job.layout;
  if (layout.is_scalar()) {
    text << "one work-item at a time, because " << job.scalar_reason;
  } else {
    text << formatv("{0} lanes along dimension {1}", layout.lanes,
                    kernel.table.dimensions - 1 - layout.lane_axis);
    if (layout.rows > 1) text << ", " << layout.rows << " rows at once";
    const Shapes shapes{kernel.entry(), layout};
    MapVector<std::string, unsigned, std::map<std::string, unsigned>> findings;
    for (BasicBlock* block : shapes.schedule().blocks()) {
      const AccessGroups groups{*block, shapes};
      for (const Instruction& instruction : *block)
        if (const StringRef what = slow_path(instruction, groups, shapes); !what.empty())
          ++findings[codegen::source_line(instruction) + ": " + what.str()];
    }
    for (const auto& [finding, count] : findings) {
      text << "\n  " << finding;
      if (count > 1) text << " (" << count << " times)";
    }
  }
  StripDebugInfo(*kernel.module);
}

}  // namespace falx::cpu
