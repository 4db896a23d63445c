#include "codegen/cpu/compile.hpp"

#include "codegen/cpu/passes/estimate_rsqrt.hpp"
#include "codegen/cpu/passes/repair_selection.hpp"
#include "codegen/cpu/pipeline.hpp"
#include "codegen/passes/prepare.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/LegacyPassManager.h>

namespace falx::cpu {
using namespace llvm;

Expected<std::string> compile(codegen::Kernel& kernel, const Variant& variant, Output output) {
  auto target = Target::create(variant.isa);
  if (!target) return target.takeError();
  Job job{.target = std::move(*target), .variant = variant};

  SmallString<0> code;
  const auto emit = [&](codegen::Kernel& ready) -> Error {
    raw_svector_ostream stream{code};
    if (output == Output::assembly)
      for (const StringRef line : split(job.explanation, '\n')) stream << "# " << line << '\n';
    const auto type =
        output == Output::object ? CodeGenFileType::ObjectFile : CodeGenFileType::AssemblyFile;
    repair_selection();
    legacy::PassManager passes;
    if (job.target.machine->addPassesToEmitFile(passes, stream, nullptr, type))
      return createStringError("LLVM cannot emit code for this processor");
    passes.run(*ready.module);
    return Error::success();
  };
  keep_rsqrt(kernel, job.target);
  const auto lines = variant.explain || variant.checked || output == Output::assembly
                         ? codegen::DebugInfo::keep
                         : codegen::DebugInfo::strip;
  for (const codegen::Pipeline& stage : {codegen::preparation_pipeline(lines),
                                         variant.checked ? checking_pipeline(job) : pipeline(job),
                                         codegen::Pipeline{{"emit", emit}}})
    if (auto error = run_pipeline(stage, kernel)) return error;
  return std::string{code};
}

}  // namespace falx::cpu
