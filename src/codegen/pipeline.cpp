#include "codegen/pipeline.hpp"

#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Process.h>

#include <chrono>

namespace falx::codegen {
namespace {

llvm::Error verify(const Kernel& kernel, llvm::StringRef after) {
  std::string problems;
  llvm::raw_string_ostream stream{problems};
  if (!llvm::verifyModule(*kernel.module, &stream)) return llvm::Error::success();
  return llvm::createStringError("the IR is invalid after '" + after +
                                 "', which is a bug in Falx: " + problems);
}

}  // namespace

llvm::Error run_pipeline(const Pipeline& pipeline, Kernel& kernel) {
  const auto print = llvm::sys::Process::GetEnv("FALX_PRINT_PASSES");
  for (const Pass& pass : pipeline) {
    const auto start = std::chrono::steady_clock::now();
    if (auto error = pass.run(kernel)) return error;
    if (!print) continue;
    const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
    llvm::errs() << llvm::formatv("; {0}: {1} took {2:f1} ms\n", kernel.name, pass.name,
                                  time.count());
    if (!llvm::StringRef{*print}.equals_insensitive("ir")) continue;
    llvm::errs() << *kernel.module;
    if (auto error = verify(kernel, pass.name)) return error;
  }
  return pipeline.empty() ? llvm::Error::success() : verify(kernel, pipeline.back().name);
}

llvm::Error run_llvm_passes(llvm::Module& module, llvm::StringRef passes,
                            llvm::TargetMachine* target) {
  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager call_graph;
  llvm::ModuleAnalysisManager modules;

  // A device has no C library, so no pass may invent a call to one.
  llvm::TargetLibraryInfoImpl library{module.getTargetTriple()};
  library.disableAllFunctions();
  functions.registerPass([&] { return llvm::TargetLibraryAnalysis{library}; });

  llvm::PipelineTuningOptions tuning;
  tuning.LoopVectorization = false;
  tuning.LoopInterleaving = false;
  tuning.SLPVectorization = false;
  llvm::PassBuilder builder{target, tuning};
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(call_graph);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, call_graph, modules);

  llvm::ModulePassManager manager;
  if (auto error = builder.parsePassPipeline(manager, passes)) return error;
  manager.run(module, modules);
  return llvm::Error::success();
}

}  // namespace falx::codegen
