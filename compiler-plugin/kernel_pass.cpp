// The plugin's part in LLVM: before any optimization, each call to `__falx_kernel` (see
// <falx/kernel_entry.hpp>) becomes the address of a descriptor with the kernel's image.

#include "codegen/passes/attributes.hpp"
#include "codegen/spirv/compile.hpp"
#include "embed_image.hpp"
#include "kernel_attributes.hpp"
#include "kernel_needs.hpp"
#include "outline.hpp"
#include "report.hpp"
#include "user_code.hpp"

#include <falx/api.hpp>

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/DiagnosticHandler.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Plugins/PassPlugin.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Transforms/IPO/GlobalDCE.h>

namespace falx::plugin {
namespace {

using codegen::DebugInfo;

// NOLINTBEGIN(bugprone-throwing-static-initialization): LLVM's options register themselves so.
llvm::cl::opt<bool> emit_spirv{"falx-spirv", llvm::cl::init(true),
                               llvm::cl::desc{"Embed SPIR-V for each kernel"}};
llvm::cl::opt<bool> keep_host_kernels{"falx-keep-host-kernels",
                                      llvm::cl::desc{"Keep the host's copy of each kernel"}};
// NOLINTEND(bugprone-throwing-static-initialization)

/// Under -g. The range leaves out a unit that only tracks locations.
bool has_debug_info(const llvm::Module& module) { return !module.debug_compile_units().empty(); }

/// Sanitizers and coverage see only the host's copy of a kernel.
bool is_instrumented(const llvm::Module& module) {
  using llvm::Attribute;
  return module.getNamedMetadata("llvm.gcov") ||
         llvm::any_of(module, [](const llvm::Function& function) {
           const llvm::StringRef name = function.getName();
           return name.starts_with("__ubsan_") || name.starts_with("llvm.instrprof.") ||
                  function.hasFnAttribute(Attribute::SanitizeAddress) ||
                  function.hasFnAttribute(Attribute::SanitizeHWAddress) ||
                  function.hasFnAttribute(Attribute::SanitizeMemory) ||
                  function.hasFnAttribute(Attribute::SanitizeThread);
         });
}

KernelImage table_from(const llvm::CallBase& marker) {
  const auto argument = [&](unsigned index) {
    return llvm::cast<llvm::ConstantInt>(marker.getArgOperand(index))->getZExtValue();
  };
  KernelImage table{};
  table.closure_size = argument(1);
  table.closure_alignment = argument(2);
  table.kind = static_cast<KernelKind>(argument(3));
  table.dimensions = argument(4);
  return table;
}

llvm::Expected<std::string> kernel_bitcode(llvm::Function& entry) {
  const DebugInfo debug_info =
      has_debug_info(*entry.getParent()) ? DebugInfo::keep : DebugInfo::strip;
  codegen::Kernel kernel{outline_kernel(entry, debug_info), {}, {}};
  if (auto error = codegen::set_device_attributes(kernel)) return error;
  std::string bitcode;
  llvm::raw_string_ostream stream{bitcode};
  llvm::WriteBitcodeToFile(*kernel.module, stream);
  return bitcode;
}

llvm::Expected<codegen::Kernel> load(const ImageContents& contents, llvm::LLVMContext& context) {
  auto module = llvm::parseBitcodeFile({contents.bitcode, contents.name}, context);
  if (!module) return module.takeError();
  return codegen::Kernel{std::move(*module), contents.table, contents.name};
}

llvm::Error check_and_find_needs(ImageContents& contents, llvm::LLVMContext& context) {
  auto kernel = load(contents, context);
  if (!kernel) return kernel.takeError();
  if (auto error = run_pipeline(codegen::preparation_pipeline(), *kernel)) return error;
  if (auto error = find_needs(*kernel)) return error;
  contents.table = kernel->table;
  return llvm::Error::success();
}

llvm::Expected<std::string> make_spirv(const ImageContents& contents, llvm::LLVMContext& context) {
  if (!emit_spirv) return llvm::createStringError("its file was compiled with -fno-falx-spirv");
  auto kernel = load(contents, context);
  if (!kernel) return kernel.takeError();
  return spirv::compile(*kernel);
}

/// Fails only if the kernel can run nowhere.
llvm::Error add_code(ImageContents& contents, llvm::Function& entry) {
  if (auto error = kernel_bitcode(entry).moveInto(contents.bitcode)) return error;
  // In a context of its own, nothing that happens to the kernel reaches the host's compilation.
  llvm::LLVMContext context;
  context.setDiscardValueNames(true);
  if (auto error = check_and_find_needs(contents, context)) return error;
  if (auto error = make_spirv(contents, context).moveInto(contents.spirv))
    contents.spirv_error = llvm::toString(std::move(error));
  return llvm::Error::success();
}

void embed_kernels(llvm::Function& marker, const KernelAttributes& attributes, bool keep_host) {
  const HiddenVariableLists hidden{*marker.getParent()};
  const auto users = llvm::to_vector(marker.users());
  // The newest use is listed first, and errors should come in the order of the source.
  for (llvm::User* user : llvm::reverse(users)) {
    auto& call = *llvm::cast<llvm::CallInst>(user);
    auto& entry = *llvm::cast<llvm::Function>(call.getArgOperand(0));

    ImageContents contents;
    contents.name = kernel_name(entry);
    contents.table = table_from(call);
    attributes.fill(contents.table, entry);
    if (auto error = add_code(contents, entry)) report_refusal(entry, std::move(error));

    call.replaceAllUsesWith(
        embed_image(contents, *call.getFunction(), keep_host ? &entry : nullptr));
    call.eraseFromParent();
  }
}

struct KernelPass : llvm::PassInfoMixin<KernelPass> {
  bool optimizing;

  static bool isRequired() { return true; }

  llvm::PreservedAnalyses run(llvm::Module& module, llvm::ModuleAnalysisManager& analyses) const {
    const KernelAttributes attributes{module};
    if (llvm::Function* marker = module.getFunction("__falx_kernel")) {
      const bool debugging = !optimizing && has_debug_info(module);
      embed_kernels(*marker, attributes, keep_host_kernels || debugging || is_instrumented(module));
      llvm::GlobalDCEPass{}.run(module, analyses);
    }
    // The locations that frontend.cpp asked for would only slow the optimizer down.
    llvm::LLVMContext& context = module.getContext();
    if (!has_debug_info(module) && !context.getDiagHandlerPtr()->isAnyRemarkEnabled() &&
        !context.getLLVMRemarkStreamer() && !module.getNamedMetadata("llvm.gcov"))
      llvm::StripDebugInfo(module);
    return llvm::PreservedAnalyses::none();
  }
};

void add_to_pipeline(llvm::PassBuilder& builder) {
  builder.registerPipelineStartEPCallback(
      [](llvm::ModulePassManager& passes, llvm::OptimizationLevel level) {
        passes.addPass(KernelPass{{}, level != llvm::OptimizationLevel::O0});
      });
}

}  // namespace
}  // namespace falx::plugin

extern "C" FALX_API llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "falx", "1", falx::plugin::add_to_pipeline};
}
