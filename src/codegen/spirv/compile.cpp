#include "codegen/spirv/compile.hpp"

#include "codegen/passes/prepare.hpp"
#include "codegen/spirv/isolation.hpp"
#include "codegen/spirv/passes.hpp"
#include "codegen/spirv/target.hpp"

using namespace llvm;

namespace falx::spirv {

codegen::Pipeline pipeline(Dialect dialect) {
  codegen::Pipeline passes = {{"spirv-prefer-native-math", prefer_native_math}};
  append_range(passes, codegen::preparation_pipeline());
  const codegen::Pipeline lowering = {
      {"spirv-bind-arguments", bind_arguments},
      {"spirv-optimize", optimize},
      {"spirv-add-lockstep-entry", add_lockstep_entry},
      {"spirv-flatten-globals", flatten_globals},
      {"spirv-expand-memory-intrinsics", expand_memory_intrinsics},
      {"spirv-split-aggregates", split_aggregates},
      {"spirv-split-vectors", split_vectors},
      {"spirv-expand-atomics", expand_atomics},
      {"spirv-expand-intrinsics", expand_intrinsics},
      {"spirv-split-aggregates", split_aggregates},
      {"spirv-flatten-memory", flatten_memory},
      {"spirv-simplify-control-flow", simplify_control_flow},
      {"spirv-legalize-integers", legalize_integers},
      {"spirv-assign-address-spaces", std::bind_back(assign_address_spaces, dialect)},
      {"spirv-map-atomics", map_atomics},
      {"spirv-map-builtins", map_builtins},
      {"spirv-map-math", map_math},
      {"spirv-finalize", finalize},
  };
  append_range(passes, lowering);

  const auto add_after = [&](StringRef earlier, const codegen::Pass& pass) {
    passes.insert(std::next(std::ranges::find(passes, earlier, &codegen::Pass::name)), pass);
  };
  if (!dialect.sub_groups)
    add_after("spirv-add-lockstep-entry", {"spirv-drop-sub-groups", drop_sub_groups});
  if (!dialect.generic_pointers)
    add_after("spirv-assign-address-spaces", {"spirv-tag-pointers", tag_pointers});
  return passes;
}

Expected<std::string> compile(codegen::Kernel& kernel, Dialect dialect) {
  return run_isolated(kernel.module->getContext(), [&]() -> Expected<std::string> {
    if (auto error = run_pipeline(pipeline(dialect), kernel)) return error;
    return emit(*kernel.module, dialect);
  });
}

}  // namespace falx::spirv
