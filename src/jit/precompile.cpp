#include "jit/precompile.hpp"

#include "codegen/passes/attributes.hpp"
#include "codegen/passes/prepare.hpp"
#include "codegen/ptx/target.hpp"
#include "jit/image_reader.hpp"
#include "jit/precompiled.hpp"
#include "jit/server.hpp"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Support/FileSystem.h>

namespace falx::jit {
namespace {

using Group = std::array<std::uint32_t, 3>;
using Functions = std::vector<const KernelImage*>;

class Precompiler {
public:
  Precompiler(const PrecompileOptions& options, std::vector<Image> functions)
      : options_{options}, functions_{std::move(functions)} {}

  llvm::Error add(const KernelImage& kernel) {
    if ((kernel.needs & needs_linking) == 0) return add_code(kernel);
    Functions reached;
    if (auto error = add_functions_of(kernel, reached)) return error;
    if (options_.spirv)
      if (auto error = link(kernel, reached, true).takeError()) return error;
    auto whole = link(kernel, reached, false);
    return whole ? add_code(whole->header()) : whole.takeError();
  }

private:
  llvm::Expected<std::string> make(const KernelImage& kernel, Request request,
                                   const std::string& name) const {
    request.image = kernel.bytes();
    auto reply = fulfil(request);
    if (!reply) return reply.takeError();
    const std::string entry = options_.folder / name;
    write_entry(entry, reply->contents);
    if (read_entry(entry).empty())
      return llvm::createStringError("cannot write '" + entry +
                                     "'. Check that its disk is not full.");
    return std::move(reply->contents);
  }

  /// Zeros stand for any.
  std::vector<Group> groups_for(const KernelImage& kernel) const {
    if (kernel.required_group_size[0] != 0) return {group_for(kernel, {})};
    std::vector<Group> groups{{}};
    for (const Group& group : options_.group_sizes)
      if (group_for(kernel, group) == group) groups.push_back(group);
    return groups;
  }

  llvm::Error add_code(const KernelImage& kernel) const {
    for (const Group& group : groups_for(kernel))
      for (const std::uint32_t general_ids : {0, 1})
        if (auto error = add_code(kernel, group, general_ids)) return error;
    return llvm::Error::success();
  }

  llvm::Error add_code(const KernelImage& kernel, const Group& group,
                       std::uint32_t general_ids) const {
    for (const cpu::Isa isa : options_.isas) {
      cpu::Variant variant{.isa = isa, .general_ids = general_ids};
      if (kernel.kind == KernelKind::nd_range) std::ranges::copy(group, variant.local_size);
      if (auto error = make(kernel, {variant}, precompiled_name(kernel, variant)).takeError())
        return error;
    }
    for (const std::uint32_t architecture : options_.architectures) {
      const ptx::Variant variant{architecture, ptx::oldest_driver_for(architecture), group,
                                 general_ids};
      if (auto error =
              make(kernel, {.ptx = variant}, precompiled_name(kernel, variant)).takeError())
        return error;
    }
    return llvm::Error::success();
  }

  /// In the order of the descriptors. A kernel's descriptor has only those whose calls are live.
  llvm::Error add_functions_of(const KernelImage& caller, Functions& reached) const {
    llvm::LLVMContext context;
    auto module = llvm::parseBitcodeFile({caller.read(caller.bitcode), ""}, context);
    if (!module) return module.takeError();
    std::vector<std::string> names;
    for (const llvm::Function& function : **module)
      if (codegen::is_external(function)) names.push_back(function.getName().str());
    if (reached.empty()) {
      auto kernel = codegen::load_kernel(caller, context);
      if (!kernel) return kernel.takeError();
      if (auto error = run_pipeline(codegen::preparation_pipeline(), *kernel)) return error;
      std::erase_if(names, [&](const auto& name) { return !kernel->module->getFunction(name); });
    }
    for (const std::string& name : names) {
      const auto found = llvm::find_if(functions_, [&](const Image& image) {
        return image.header().read(image.header().name) == name;
      });
      if (found == functions_.end() || found->header().bitcode.size == 0 ||
          llvm::is_contained(reached, &found->header()))
        continue;
      reached.push_back(&found->header());
      if (auto error = add_functions_of(found->header(), reached)) return error;
    }
    return llvm::Error::success();
  }

  llvm::Expected<Image> link(const KernelImage& kernel, const Functions& functions,
                             bool has_spirv) const {
    Derivation derivation;
    if (has_spirv) derivation.spirv.emplace();
    for (const KernelImage* function : functions) derivation.functions += function->bytes();
    auto bytes = make(kernel, {.derivation = derivation},
                      precompiled_name(kernel, link_key(has_spirv, 0, functions)));
    return bytes ? Image::read(*bytes) : bytes.takeError();
  }

  const PrecompileOptions& options_;
  std::vector<Image> functions_;
};

}  // namespace

llvm::Error precompile(const PrecompileOptions& options) {
  std::vector<Image> kernels;
  std::vector<Image> functions;
  for (const std::string& input : options.inputs)
    for (const auto [section, all] : {std::pair{kernel_image_section, &kernels},
                                      std::pair{function_image_section, &functions}}) {
      auto images = read_images(input, section);
      if (!images) return images.takeError();
      all->append_range(*images);
    }
  if (const auto error = llvm::sys::fs::create_directories(options.folder.native()))
    return llvm::createFileError(options.folder.native(), error);

  Precompiler precompiler{options, std::move(functions)};
  llvm::Error errors = llvm::Error::success();
  for (const Image& kernel : kernels)
    if (auto error = precompiler.add(kernel.header()))
      errors = llvm::joinErrors(
          std::move(errors),
          llvm::createFileError(kernel.header().read(kernel.header().name), std::move(error)));
  return errors;
}

}  // namespace falx::jit
