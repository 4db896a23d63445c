// The plugin's part in LLVM: before any optimization, each call to `__falx_kernel` (see
// <falx/kernel_entry.hpp>) becomes the address of a descriptor with the kernel's image.
// Each SYCL_EXTERNAL function gets an image too.

#include "codegen/passes/attributes.hpp"
#include "device_module.hpp"
#include "embed_image.hpp"
#include "kernel_attributes.hpp"
#include "kernel_list.hpp"
#include "optional_features.hpp"
#include "outline.hpp"
#include "report.hpp"
#include "spirv_helper.hpp"
#include "user_code.hpp"

#include <falx/api.hpp>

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

enum class HostCopy { dropped, kept, preferred };

/// Sanitizers and coverage see only the host's copy of a kernel. It runs unasked only for those
/// that can follow fibers, and need no help from libfalx.
HostCopy host_copy_for_tools(const llvm::Module& module) {
  using llvm::Attribute;
  const auto has = [&](Attribute::AttrKind kind) {
    return llvm::any_of(module,
                        [&](const llvm::Function& each) { return each.hasFnAttribute(kind); });
  };
  const auto calls = [&](llvm::StringRef prefix) {
    return llvm::any_of(
        module, [&](const llvm::Function& each) { return each.getName().starts_with(prefix); });
  };
  if (has(Attribute::SanitizeThread) || has(Attribute::SanitizeMemory) ||
      has(Attribute::SanitizeHWAddress))
    return HostCopy::kept;
  if (has(Attribute::SanitizeAddress) || calls("__ubsan_") ||
      module.getNamedMetadata("llvm.gcov") || module.getNamedGlobal("__llvm_coverage_mapping"))
    return HostCopy::preferred;
  return calls("llvm.instrprof.") ? HostCopy::kept : HostCopy::dropped;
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

/// Outlines the kernels and the SYCL_EXTERNAL functions of one parse, and embeds their images in
/// the host's module.
class Embedder {
public:
  Embedder(llvm::Module& module, const KernelAttributes& attributes, HostCopy host_copy)
      : attributes_{attributes},
        host_copy_{host_copy},
        debug_info_{has_debug_info(module) ? DebugInfo::keep : DebugInfo::strip},
        hidden_{module} {}

  /// Returns the descriptor.
  llvm::Constant* embed_kernel(llvm::CallInst& marker, llvm::Function& entry) {
    Descriptor kernel;
    kernel.image.name = kernel_name(entry);
    kernel.image.table = table_from(marker);
    kernel.host_entry = host_copy_ != HostCopy::dropped ? &entry : nullptr;
    if (host_copy_ == HostCopy::preferred) kernel.image.table.needs |= needs_host_copy;
    kernel.name = llvm::cast<llvm::Constant>(marker.getArgOperand(5));
    attributes_.fill(kernel.image.table, entry);
    kernel.image.bitcode = codegen::bitcode_of(*outline(entry, debug_info_, kernel));

    if (auto error = check_and_add_spirv(kernel)) {
      // Preparing is slower with locations, so only a kernel that has failed is prepared with them.
      Descriptor again;
      report_refusal(entry, outline(entry, DebugInfo::keep, again), std::move(error));
    }
    return plugin::embed_kernel(kernel, *marker.getFunction());
  }

  /// Its rules are checked when it is linked into a kernel, which may never be.
  void embed_function(llvm::Function& function, llvm::Module& host) {
    Descriptor exported;
    exported.image.name = function.getName();
    exported.image.table.closure_alignment = 1;
    const auto module = outline(function, debug_info_, exported);
    module->getFunction(codegen::entry_name)->setName(function.getName());
    exported.image.bitcode = codegen::bitcode_of(*module);
    plugin::embed_function(exported, in_host(function, host));
  }

private:
  /// Notes in `descriptor` what the code refers to.
  std::unique_ptr<llvm::Module> outline(llvm::Function& entry, DebugInfo debug_info,
                                        Descriptor& descriptor) {
    Outlined outlined = outline_kernel(entry, debug_info);
    descriptor.image.table.required_aspects |= declared_aspects(outlined, attributes_, warned_);
    for (const auto& [copy, original] : outlined.originals) {
      auto* function = llvm::dyn_cast<llvm::Function>(original);
      if (!function || !function->isDeclaration()) continue;
      const bool is_external = attributes_.is_external(*function);
      if (!is_external && !attributes_.is_import(*function)) continue;
      codegen::mark_external(*llvm::cast<llvm::Function>(copy));
      (is_external ? descriptor.externals : descriptor.imports).push_back(function);
    }
    descriptor.variables = place_device_variables(outlined, descriptor.image.table);
    descriptor.constants = place_specialization_constants(outlined, descriptor.image.table);
    codegen::Kernel kernel{std::move(outlined.module), {}, {}};
    llvm::cantFail(codegen::set_device_attributes(kernel));
    return std::move(kernel.module);
  }

  /// Fails only if the kernel can run nowhere.
  static llvm::Error check_and_add_spirv(Descriptor& kernel) {
    // In a context of its own, nothing that happens to the kernel reaches the host's compilation.
    llvm::LLVMContext context;
    context.setDiscardValueNames(true);
    auto prepared = check_and_describe(kernel.image, context);
    if (!prepared) return prepared.takeError();
    // The device library may have defined one, or its call may have been dead.
    const auto is_gone = [&](const llvm::Function* function) {
      return !prepared->module->getFunction(function->getName());
    };
    llvm::erase_if(kernel.externals, is_gone);
    llvm::erase_if(kernel.imports, is_gone);
    // The host's copy would ask the linker for them.
    if (!kernel.imports.empty()) kernel.host_entry = nullptr;

    if (!kernel.externals.empty())
      kernel.image.spirv_error = "it calls SYCL_EXTERNAL functions, which are linked at its launch";
    else if (!kernel.imports.empty())
      kernel.image.spirv_error = "it calls OpenCL C functions, which sycl::link supplies";
    else if (!emit_spirv)
      kernel.image.spirv_error = "its file was compiled with -fno-falx-spirv";
    else
      add_spirv_through_helper(kernel.image);
    return llvm::Error::success();
  }

  const KernelAttributes& attributes_;
  HostCopy host_copy_;
  DebugInfo debug_info_;
  HiddenVariableLists hidden_;
  llvm::DenseSet<const llvm::Function*> warned_;
};

/// The caller of an inline function has its body, and needs no image of it.
bool is_exported(const llvm::Function& function, const KernelAttributes& attributes) {
  return attributes.is_external(function) && !function.isDeclaration() &&
         !function.isDiscardableIfUnused();
}

/// False if the file has nothing for a device.
bool embed_images(llvm::Module& module, const KernelAttributes& attributes, bool optimizing) {
  const auto device = DeviceModule::take_from(module, attributes);
  llvm::Function* marker = module.getFunction("__falx_kernel");
  llvm::SmallVector<llvm::Function*> exported;
  for (llvm::Function& function : device ? device->module() : module)
    if (is_exported(function, device ? device->attributes() : attributes))
      exported.push_back(&function);
  if (!marker && exported.empty()) return false;

  const bool debugging = !optimizing && has_debug_info(module);
  const HostCopy asked = keep_host_kernels || debugging ? HostCopy::kept : HostCopy::dropped;
  Embedder own{module, attributes, std::max(asked, host_copy_for_tools(module))};
  // The host's copy of such a kernel would take the host's branches, so it is never kept.
  std::optional<Embedder> second;
  if (device) second.emplace(device->module(), device->attributes(), HostCopy::dropped);
  for (llvm::Function* function : exported)
    (second ? *second : own).embed_function(*function, module);
  if (!marker) return true;

  std::vector<llvm::Constant*> descriptors;
  const auto users = llvm::to_vector(marker->users());
  // The newest use is listed first, and errors should come in the order of the source.
  for (llvm::User* user : llvm::reverse(users)) {
    auto& call = *llvm::cast<llvm::CallInst>(user);
    auto& entry = *llvm::cast<llvm::Function>(call.getArgOperand(0));
    llvm::Function* counterpart = device ? device->counterpart(entry) : nullptr;
    descriptors.push_back(second && counterpart ? second->embed_kernel(call, *counterpart)
                                                : own.embed_kernel(call, entry));
    call.replaceAllUsesWith(descriptors.back());
    call.eraseFromParent();
  }
  list_kernels(module, descriptors);
  return true;
}

struct KernelPass : llvm::PassInfoMixin<KernelPass> {
  bool optimizing;

  static bool isRequired() { return true; }

  llvm::PreservedAnalyses run(llvm::Module& module, llvm::ModuleAnalysisManager& analyses) const {
    const KernelAttributes attributes{module};
    if (embed_images(module, attributes, optimizing)) llvm::GlobalDCEPass{}.run(module, analyses);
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
