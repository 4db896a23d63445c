// falx-opt: runs passes of Falx on a kernel in LLVM's text form, and prints the result.

#include "codegen/cpu/passes/choose_layout.hpp"
#include "codegen/cpu/pipeline.hpp"
#include "codegen/passes/find_needs.hpp"
#include "codegen/passes/prepare.hpp"
#include "codegen/ptx/compile.hpp"
#include "codegen/spirv/compile.hpp"

#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/InitLLVM.h>
#include <llvm/Support/SourceMgr.h>

namespace {

namespace cl = llvm::cl;
using falx::KernelKind;
using falx::codegen::Kernel;
using falx::codegen::Pass;
using falx::codegen::Pipeline;
using falx::cpu::Isa;
using falx::cpu::Job;

struct NamedPipeline {
  llvm::StringRef name;
  Pipeline passes;
};

std::vector<NamedPipeline> pipelines(Job& job, falx::ptx::Job& gpu_job) {
  return {
      {"prepare", falx::codegen::preparation_pipeline()},
      {"find-needs", {{"find-needs", falx::codegen::find_needs}}},
      {"spirv", falx::spirv::pipeline()},
      {"spirv-narrow", falx::spirv::pipeline({.generic_pointers = false, .sub_groups = false})},
      {"cpu", falx::cpu::pipeline(job)},
      {"cpu-checked", falx::cpu::checking_pipeline(job)},
      {"ptx", falx::ptx::pipeline(gpu_job)},
  };
}

/// A name is that of a whole pipeline or of one pass.
llvm::Expected<Pipeline> passes_named(llvm::StringRef name, const std::vector<NamedPipeline>& all) {
  std::string known;
  for (const NamedPipeline& pipeline : all) {
    if (pipeline.name == name) return pipeline.passes;
    known += "\n  " + pipeline.name.str() + ":";
    for (const Pass& pass : pipeline.passes) {
      if (pass.name == name) return Pipeline{pass};
      known += " " + pass.name.str();
    }
  }
  return llvm::createStringError("there is no pass '" + name + "'. These exist:" + known);
}

}  // namespace

int main(int argc, char** argv) {
  const llvm::InitLLVM init{argc, argv};
  cl::OptionCategory category{"falx-opt"};
  const cl::cat ours{category};
  cl::opt<std::string> input{cl::Positional, cl::Required, cl::desc{"<kernel.ll>"}, ours};
  cl::list<std::string> names{"passes", cl::CommaSeparated, cl::desc{"Passes to run"}, ours};
  cl::opt<KernelKind> kind{"kind", cl::init(KernelKind::nd_range), cl::desc{"The kernel's kind"},
                           cl::values(clEnumValN(KernelKind::single_task, "single_task", ""),
                                      clEnumValN(KernelKind::range, "range", ""),
                                      clEnumValN(KernelKind::nd_range, "nd_range", "")),
                           ours};
  cl::opt<unsigned> dimensions{"dimensions", cl::init(1), ours};
  cl::opt<unsigned> closure_size{"closure-size", cl::init(64), ours};
  cl::opt<unsigned> scratch_bytes{"scratch-bytes", ours};
  cl::opt<unsigned> sub_group_size{"sub-group-size", ours};
  cl::opt<bool> emit_spirv{"emit-spirv", cl::desc{"Compile the result to SPIR-V"}, ours};
  cl::opt<Isa> isa{"isa", cl::init(Isa::avx2), cl::desc{"The instruction set of the CPU's passes"},
                   cl::values(clEnumValN(Isa::avx512, "avx512", ""),
                              clEnumValN(Isa::avx2, "avx2", ""), clEnumValN(Isa::sse2, "sse2", "")),
                   ours};
  cl::list<unsigned> group_size{"group-size", cl::CommaSeparated, cl::value_desc{"X[,Y[,Z]]"},
                                cl::desc{"The work-group size, if known"}, ours};
  cl::opt<std::string> layout{"layout", cl::value_desc{"LANESxROWS[@AXIS]"},
                              cl::desc{"Stands in for choose-layout"}, ours};
  cl::opt<unsigned> streaming_bytes{"streaming-bytes", cl::desc{"Stream elements this large"},
                                    ours};
  cl::list<unsigned> allocations{"allocations", cl::CommaSeparated,
                                 cl::desc{"Those of the pointers that the closure starts with"},
                                 ours};
  cl::opt<bool> general_ids{"general-ids", cl::desc{"Allow offsets and huge ranges"}, ours};
  cl::opt<unsigned> spare_items{"spare-items", cl::init(1), cl::desc{"For a GPU's thread"}, ours};
  cl::opt<std::string> merge{"merge", cl::value_desc{"ITEMS[@AXIS][a]"},
                             cl::desc{"Overrules ptx-choose-merge"}, ours};
  cl::HideUnrelatedOptions(category);
  cl::ParseCommandLineOptions(argc, argv);
  const llvm::ExitOnError check{"falx-opt: "};

  llvm::LLVMContext context;
  llvm::SMDiagnostic problem;
  Kernel kernel{llvm::parseIRFile(input, problem, context), {}, input};
  if (!kernel.module) {
    problem.print("falx-opt", llvm::errs());
    return 1;
  }
  if (!kernel.module->getFunction(falx::codegen::entry_name))
    check(llvm::createStringError("the file has no function @" + falx::codegen::entry_name));
  kernel.table.kind = kind;
  kernel.table.dimensions = dimensions;
  kernel.table.closure_size = closure_size;
  kernel.table.closure_alignment = 8;
  kernel.table.scratch_bytes = scratch_bytes;
  kernel.table.required_sub_group_size = sub_group_size;

  Job job{.target = check(falx::cpu::Target::create(isa)), .variant = {.isa = isa}};
  job.variant.general_ids = general_ids;
  job.variant.streaming_bytes = streaming_bytes;
  for (unsigned axis = 0; axis < 3 && !group_size.empty(); ++axis)
    job.variant.local_size[axis] = axis < group_size.size() ? group_size[axis] : 1;
  for (unsigned index = 0; index < allocations.size(); ++index)
    job.variant.constants[index] = {{.offset = 8 * index, .size = 8, .is_pointer = 1},
                                    allocations[index]};
  if (!layout.empty()) job.fix_layout(check(falx::cpu::parse_layout(layout)));

  falx::ptx::Variant gpu{.architecture = 90,
                         .general_ids = general_ids,
                         .spare_items = spare_items,
                         .spare_items_in_group = spare_items,
                         .constants = job.variant.constants};
  std::ranges::copy(job.variant.local_size, gpu.group.begin());
  falx::ptx::Job gpu_job{check(falx::ptx::create_target(gpu)), gpu};
  if (!merge.empty()) gpu_job.forced_merge = check(falx::ptx::parse_merge(merge));

  const auto all = pipelines(job, gpu_job);
  for (const std::string& name : names) check(run_pipeline(check(passes_named(name, all)), kernel));
  if (job.has_layout)
    llvm::outs() << "; layout: " << job.layout.lanes << 'x' << job.layout.rows << '@'
                 << job.layout.lane_axis << '\n';
  if (emit_spirv)
    llvm::outs() << check(falx::spirv::compile(kernel));
  else
    llvm::outs() << *kernel.module;
}
