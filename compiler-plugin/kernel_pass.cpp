// The plugin's part in LLVM: before any optimization, each call to `__falx_kernel` (see
// <falx/kernel_entry.hpp>) becomes the address of a descriptor with the kernel's image.
// Each SYCL_EXTERNAL function gets an image too.

#include "codegen/passes/attributes.hpp"
#include "copy_to_host.hpp"
#include "coverage_records.hpp"
#include "device_module.hpp"
#include "embed_image.hpp"
#include "host_copy.hpp"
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
  Embedder(llvm::Module& parse, const KernelAttributes& attributes, llvm::Module& host,
           HostCopy host_copy)
      : attributes_{attributes},
        host_{host},
        host_copy_{host_copy},
        debug_info_{has_debug_info(parse) ? DebugInfo::keep : DebugInfo::strip},
        hidden_{parse} {
    if (&parse != &host && host_copy != HostCopy::dropped) copier_.emplace(parse, host);
  }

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
    if (copier_) kernel.host_entry = copy_to_host(kernel, entry);

    if (auto error = check_and_add_spirv(kernel)) {
      // Preparing is slower with locations, so only a kernel that has failed is prepared with them.
      Descriptor again;
      report_refusal(entry, outline(entry, DebugInfo::keep, again), std::move(error));
    }
    return plugin::embed_kernel(kernel, *marker.getFunction());
  }

  /// Its rules are checked when it is linked into a kernel, which may never be.
  void embed_function(llvm::Function& function) {
    Descriptor exported;
    exported.image.name = function.getName();
    exported.image.table.closure_alignment = 1;
    const auto module = outline(function, debug_info_, exported);
    module->getFunction(codegen::entry_name)->setName(function.getName());
    exported.image.bitcode = codegen::bitcode_of(*module);
    if (copier_ && copier_->can_divert(function) && copy_to_host(exported, function))
      diverted_.push_back(&function);
    else if (function.getParent() != &host_)
      exported.image.table.needs |= needs_compiled_caller;
    plugin::embed_function(exported, in_host(function, host_));
  }

  /// Comes last, since a kernel of the host's parse must not be outlined with both bodies.
  void divert_kernels_to_copies() {
    if (!copier_) return;
    for (llvm::Function* function : diverted_) copier_->divert_kernels(*function);
  }

private:
  /// Null if it calls a C function that only a device may have.
  llvm::Function* copy_to_host(const Descriptor& descriptor, llvm::Function& function) {
    if (!copier_ || !descriptor.imports.empty()) return nullptr;
    for (const PlacedSlot& slot :
         llvm::concat<const PlacedSlot>(descriptor.constants, descriptor.variables))
      copier_->share(*slot.id);
    for (llvm::Function* external : descriptor.externals) copier_->allow_missing(*external);
    return &copier_->copy(function);
  }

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
  llvm::Module& host_;
  HostCopy host_copy_;
  std::optional<HostCopier> copier_;  ///< For a second parse whose host copies are kept.
  DebugInfo debug_info_;
  HiddenVariableLists hidden_;
  llvm::DenseSet<const llvm::Function*> warned_;
  std::vector<llvm::Function*> diverted_;
};

/// The caller of an inline function has its body, and needs no image of it.
bool is_exported(const llvm::Function& function, const KernelAttributes& attributes) {
  return attributes.is_external(function) && !function.isDeclaration() &&
         !function.isDiscardableIfUnused();
}

struct SecondParse {
  SecondParse(const DeviceModule& parse, llvm::Module& host, HostCopy host_copy)
      : device{parse}, embedder{parse.module(), parse.attributes(), host, host_copy} {}

  const DeviceModule& device;
  Embedder embedder;
};

void embed_kernels(llvm::Function& marker, Embedder& own, std::optional<SecondParse>& second) {
  std::vector<llvm::Constant*> descriptors;
  const auto users = llvm::to_vector(marker.users());
  // The newest use is listed first, and errors should come in the order of the source.
  for (llvm::User* user : llvm::reverse(users)) {
    auto& call = *llvm::cast<llvm::CallInst>(user);
    auto& entry = *llvm::cast<llvm::Function>(call.getArgOperand(0));
    llvm::Function* counterpart = second ? second->device.counterpart(entry) : nullptr;
    descriptors.push_back(second && counterpart ? second->embedder.embed_kernel(call, *counterpart)
                                                : own.embed_kernel(call, entry));
    call.replaceAllUsesWith(descriptors.back());
    call.eraseFromParent();
  }
  list_kernels(*marker.getParent(), descriptors);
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
  const HostCopy host_copy = std::max(asked, host_copy_for_tools(module));
  Embedder own{module, attributes, module, host_copy};
  std::optional<SecondParse> second;
  if (device) second.emplace(*device, module, host_copy);
  Embedder& for_devices = second ? second->embedder : own;
  for (llvm::Function* function : exported) for_devices.embed_function(*function);
  if (marker) embed_kernels(*marker, own, second);
  for_devices.divert_kernels_to_copies();
  return true;
}

struct KernelPass : llvm::PassInfoMixin<KernelPass> {
  bool optimizing;

  static bool isRequired() { return true; }

  llvm::PreservedAnalyses run(llvm::Module& module, llvm::ModuleAnalysisManager& analyses) const {
    const KernelAttributes attributes{module};
    if (embed_images(module, attributes, optimizing)) {
      llvm::GlobalDCEPass{}.run(module, analyses);
      drop_records_of_deleted_functions(module);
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
