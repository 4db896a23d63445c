#include "codegen/cpu/pipeline.hpp"

#include "codegen/cpu/markers.hpp"
#include "codegen/cpu/passes/add_tile_loop.hpp"
#include "codegen/cpu/passes/bind_launch.hpp"
#include "codegen/cpu/passes/call_sleef.hpp"
#include "codegen/cpu/passes/choose_layout.hpp"
#include "codegen/cpu/passes/choose_values.hpp"
#include "codegen/cpu/passes/defer_atomics.hpp"
#include "codegen/cpu/passes/estimate_rsqrt.hpp"
#include "codegen/cpu/passes/explain.hpp"
#include "codegen/cpu/passes/export.hpp"
#include "codegen/cpu/passes/inline_math.hpp"
#include "codegen/cpu/passes/insert_checks.hpp"
#include "codegen/cpu/passes/interchange_loops.hpp"
#include "codegen/cpu/passes/normalize.hpp"
#include "codegen/cpu/passes/private_memory.hpp"
#include "codegen/cpu/passes/split_at_barriers.hpp"
#include "codegen/cpu/passes/split_bounds.hpp"
#include "codegen/cpu/passes/stream_stores.hpp"
#include "codegen/cpu/passes/unroll_row_walks.hpp"
#include "codegen/cpu/passes/widen_masks.hpp"
#include "codegen/cpu/vectorizer/vectorize.hpp"
#include "codegen/passes/separate_pointers.hpp"
#include "codegen/passes/specialize.hpp"

#include <llvm/Support/Regex.h>

namespace falx::cpu {
using codegen::Kernel, codegen::sure;
using enum codegen::Keenness;
namespace {

constexpr llvm::StringLiteral sweeping_passes = "function(instsimplify,early-cse,adce)";

constexpr llvm::StringLiteral vector_passes =
    "function(sroa<modify-cfg>,early-cse<memssa>,simplifycfg,instcombine<no-verify-fixpoint>,"
    "loop-mssa(licm),loop(indvars),loop-unroll<O2;no-partial;no-runtime;no-peeling>,sccp,"
    "early-cse<memssa>,instcombine<no-verify-fixpoint>,adce,simplifycfg),globaldce";

/// Told that registers hold 64 bits, LLVM would widen 32-bit counters, and with them their vectors.
llvm::Error optimize_scalar(Kernel& kernel, const Target& target) {
  const std::string real = kernel.module->getDataLayoutStr();
  kernel.module->setDataLayout(llvm::Regex{"(-n[0-9:]*):64"}.sub("\\1", real));
  llvm::Error result =
      codegen::run_llvm_passes(*kernel.module, codegen::scalar_passes, target.machine.get());
  kernel.module->setDataLayout(real);
  return result;
}

llvm::Value* local_memory(const Kernel& kernel) { return kernel.entry().getArg(local_parameter); }

}  // namespace

codegen::Pipeline pipeline(Job& job) {
  const auto llvm_passes = [&job](llvm::StringRef passes) {
    return [&job, passes](Kernel& kernel) {
      return codegen::run_llvm_passes(*kernel.module, passes, job.target.machine.get());
    };
  };
  return {
      {"plan-math", sure(plan_math)},
      {"bind-launch", sure([&](Kernel& kernel) { bind_launch(kernel, job); })},
      {"bind-constants",
       sure([&](Kernel& kernel) { bind_constants(kernel, job.variant.constants); })},
      {"separate-pointers", sure([&](Kernel& kernel) {
         separate_pointers(kernel, job.variant.constants, local_memory(kernel));
       })},
      {"optimize-scalar", [&](Kernel& kernel) { return optimize_scalar(kernel, job.target); }},
      {"choose-values", choose_values},
      {"find-constants",
       sure([&](Kernel& kernel) { job.candidates = find_constants(kernel, if_needed); })},
      {"find-pointers", sure([&](Kernel& kernel) {
         llvm::append_range(job.candidates, find_pointers(kernel, if_needed, local_memory(kernel)));
       })},
      {"inline-math", [&](Kernel& kernel) { return inline_math(kernel, job.target); }},
      {"normalize", normalize},
      {"unroll-row-walks", [&](Kernel& kernel) { return unroll_row_walks(kernel, job); }},
      {"choose-deferred-atomics", sure(choose_deferred_atomics)},
      {"place-private-memory", sure(place_private_memory)},
      {"choose-streaming-stores",
       sure([&](Kernel& kernel) { choose_streaming_stores(kernel, job.variant); })},
      {"choose-layout", [&](Kernel& kernel) { return choose_layout(kernel, job); }},
      {"explain", sure([&](Kernel& kernel) { explain(kernel, job); })},
      {"interchange-loops", sure([&](Kernel& kernel) { interchange_loops(kernel, job); })},
      {"split-bounds", sure([&](Kernel& kernel) { split_bounds(kernel, job); })},
      {"vectorize", sure([&](Kernel& kernel) { vectorize(kernel, job.layout, job.target); })},
      {"sweep", llvm_passes(sweeping_passes)},
      {"split-at-barriers", sure([&](Kernel& kernel) { split_at_barriers(kernel, job); })},
      {"lower-owned-atomics", sure(lower_owned_atomics)},
      {"add-tile-loop", sure([&](Kernel& kernel) { add_tile_loop(kernel, job); })},
      {"defer-atomics", sure([&](Kernel& kernel) { defer_atomics(kernel, job); })},
      {"export", sure([&](Kernel& kernel) { export_kernel(kernel, job); })},
      {"estimate-rsqrt", sure([&](Kernel& kernel) { estimate_rsqrt(kernel, job.target); })},
      {"call-sleef", sure([&](Kernel& kernel) { call_sleef(kernel, job.target); })},
      {"optimize-vector", llvm_passes(vector_passes)},
      {"widen-masks", sure([&](Kernel& kernel) { widen_masks(kernel, job.target); })},
  };
}

codegen::Pipeline checking_pipeline(Job& job) {
  codegen::Pipeline passes{
      {"insert-checks", sure([&](Kernel& kernel) { insert_checks(kernel, job); })}};
  // With the same math, it gives the same bits.
  for (codegen::Pass& pass : pipeline(job))
    if (llvm::is_contained({"plan-math", "inline-math", "export", "estimate-rsqrt", "call-sleef"},
                           pass.name))
      passes.push_back(std::move(pass));
  return passes;
}

}  // namespace falx::cpu
