#include "codegen/passes/prepare.hpp"

#include "codegen/passes/attributes.hpp"
#include "codegen/passes/canonicalize_math.hpp"
#include "codegen/passes/check_rules.hpp"
#include "codegen/passes/classify_pointers.hpp"
#include "codegen/passes/closure_slots.hpp"
#include "codegen/passes/drop_unused.hpp"
#include "codegen/passes/fix_axes.hpp"
#include "codegen/passes/inline_all.hpp"
#include "codegen/passes/link_devicelib.hpp"
#include "codegen/passes/lower_atomics.hpp"
#include "codegen/passes/lower_failures.hpp"
#include "codegen/passes/lower_hierarchy.hpp"
#include "codegen/passes/place_group_variables.hpp"
#include "codegen/passes/place_work_item_state.hpp"
#include "codegen/passes/read_captures_in_place.hpp"

#include <llvm/IR/DebugInfo.h>

namespace falx::codegen {
namespace {

llvm::Error strip_debug_info(Kernel& kernel) {
  llvm::StripDebugInfo(*kernel.module);
  return llvm::Error::success();
}

}  // namespace

Pipeline preparation_pipeline(DebugInfo debug_info) {
  Pipeline passes = {
      {"link-devicelib", link_devicelib},
      {"lower-failures", lower_failures},
      {"canonicalize-math", canonicalize_math},
      {"set-device-attributes", set_device_attributes},
      {"inline-all", inline_all},
      {"read-closure-slots", read_closure_slots},
      {"place-group-variables", place_group_variables},
      {"lower-hierarchy", lower_hierarchy},
      {"read-captures-in-place", read_captures_in_place},
      {"expand-squares", expand_squares},
      {"lower-atomics", lower_atomics},
      {"fix-axes", fix_axes},
      {"classify-pointers", classify_pointers},
      {"place-work-item-state", place_work_item_state},
      {"return-after-traps", return_after_traps},
      {"drop-unused", drop_unused},
      {"check-rules", check_rules},
  };
  if (debug_info == DebugInfo::strip)
    passes.insert(passes.begin(), {"strip-debug-info", strip_debug_info});
  return passes;
}

}  // namespace falx::codegen
