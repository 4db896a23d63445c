#include "codegen/cpu/compile.hpp"

#include "codegen/cpu/pipeline.hpp"
#include "codegen/passes/prepare.hpp"

#include <llvm/IR/LegacyPassManager.h>
#include <llvm/Support/FormatVariadic.h>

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
      stream << formatv("# {0} lanes along axis {1}, in {2} row(s)\n", job.layout->lanes,
                        job.layout->lane_axis, job.layout->rows);
    const auto type =
        output == Output::object ? CodeGenFileType::ObjectFile : CodeGenFileType::AssemblyFile;
    legacy::PassManager passes;
    if (job.target.machine->addPassesToEmitFile(passes, stream, nullptr, type))
      return createStringError("LLVM cannot emit code for this processor");
    passes.run(*ready.module);
    return Error::success();
  };
  for (const codegen::Pipeline& stage :
       {codegen::preparation_pipeline(), pipeline(job), codegen::Pipeline{{"emit", emit}}})
    if (auto error = run_pipeline(stage, kernel)) return error;
  return std::string{code};
}

}  // namespace falx::cpu
