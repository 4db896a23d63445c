#pragma once

#include "codegen/pipeline.hpp"
#include "codegen/ptx/job.hpp"

namespace falx::ptx {

struct Code {
  CodeFacts facts;
  std::string text;
};

/// From a prepared kernel to the IR that LLVM's backend takes. The passes refer to `job`.
codegen::Pipeline pipeline(Job& job);

/// Reads `ITEMS[@AXIS][a]`, where `a` asks for adjacent work-items.
llvm::Expected<Merge> parse_merge(llvm::StringRef text);

llvm::Expected<Code> compile(codegen::Kernel& kernel, const Variant& variant);

}  // namespace falx::ptx
