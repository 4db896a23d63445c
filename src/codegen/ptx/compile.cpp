#include "codegen/ptx/compile.hpp"

#include "codegen/passes/prepare.hpp"
#include "codegen/passes/separate_pointers.hpp"
#include "codegen/passes/specialize.hpp"
#include "codegen/ptx/passes.hpp"

#include <llvm/IR/LegacyPassManager.h>
#include <llvm/Support/Process.h>

namespace falx::ptx {
using namespace llvm;
using codegen::Kernel, codegen::sure;

codegen::Pipeline pipeline(Job& job) {
  const auto llvm_passes = [&job](StringRef passes) {
    return [&job, passes](Kernel& kernel) {
      return codegen::run_llvm_passes(*kernel.module, passes, job.target.get());
    };
  };
  const auto with_job = [&job](auto pass) { return std::bind_back(pass, std::ref(job)); };
  const codegen::KnownCaptures& known = job.variant.constants;
  return {
      {"ptx-plan-math", sure(plan_math)},
      {"ptx-bind-launch", sure(with_job(bind_launch))},
      {"ptx-bind-constants", sure([&](Kernel& kernel) { bind_constants(kernel, known); })},
      {"ptx-separate-pointers",
       sure([&](Kernel& kernel) { separate_pointers(kernel, known, job.shared_memory); })},
      {"ptx-optimize-scalar", llvm_passes(codegen::scalar_passes)},
      {"ptx-unroll-loops", with_job(unroll_loops)},
      {"ptx-find-candidates", sure(with_job(find_candidates))},
      {"ptx-describe-pointers", sure(with_job(describe_pointers))},
      {"ptx-map-math", map_math},
      {"ptx-coalesce-stores", sure(with_job(coalesce_stores))},
      {"ptx-choose-merge", with_job(choose_merge)},
      {"ptx-merge-items", with_job(merge_items)},
      {"ptx-bind-threads", sure(with_job(bind_threads))},
      {"ptx-nest-refills", nest_refills},
      {"ptx-unroll-in-part", with_job(unroll_in_part)},
      {"ptx-map-builtins", sure(with_job(map_builtins))},
      {"ptx-map-atomics", sure(map_atomics)},
      {"ptx-optimize", llvm_passes("function(infer-address-spaces),default<O3>")},
      {"ptx-narrow-products", sure(narrow_products)},
      {"ptx-expand-conversions", sure(expand_conversions)},
      {"ptx-break-cycles", sure(break_cycles)},
  };
}

Expected<Merge> parse_merge(StringRef text) {
  Merge merge{.adjacent = text.consume_back_insensitive("a")};
  const auto [items, axis] = text.split('@');
  if (items.getAsInteger(10, merge.items) || merge.items == 0 ||
      (!axis.empty() && axis.getAsInteger(10, merge.axis)) || merge.axis > 2)
    return createStringError("'" + text +
                             "' is not a way to merge work-items. Write one like "
                             "4, 4a or 2@1.");
  return merge;
}

Expected<Code> compile(Kernel& kernel, const Variant& variant) {
  auto target = create_target(variant);
  if (!target) return target.takeError();
  Job job{std::move(*target), variant};
  if (const auto forced = sys::Process::GetEnv(forced_merge_variable))
    if (auto error = parse_merge(*forced).moveInto(job.forced_merge)) return error;

  SmallString<0> text;
  const auto emit = [&](Kernel& ready) -> Error {
    raw_svector_ostream stream{text};
    legacy::PassManager passes;
    if (job.target->addPassesToEmitFile(passes, stream, nullptr, CodeGenFileType::AssemblyFile))
      return createStringError("this LLVM cannot write PTX");
    passes.run(*ready.module);
    return Error::success();
  };
  for (const codegen::Pipeline& stage :
       {codegen::Pipeline{{"ptx-prefer-instructions", prefer_instructions}},
        codegen::preparation_pipeline(), pipeline(job), codegen::Pipeline{{"emit", emit}}})
    if (auto error = run_pipeline(stage, kernel)) return error;

  Code code{{job.blocks, {}}, std::string{text}};
  std::ranges::copy(job.candidates, code.facts.candidates.begin());
  return code;
}

}  // namespace falx::ptx
