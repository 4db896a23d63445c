#include "jit/opencl_c.hpp"

#include "codegen/image_builder.hpp"
#include "codegen/opencl_c/builtin_wrappers.hpp"
#include "codegen/opencl_c/kernels.hpp"
#include "codegen/passes/attributes.hpp"
#include "codegen/passes/prepare.hpp"
#include "jit/cache_entry.hpp"
#include "jit/files.hpp"
#include "jit/opencl_c_support.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Support/Program.h>

namespace falx::jit {
namespace {

namespace fs = std::filesystem;
using Module = std::unique_ptr<llvm::Module>;

/// Unoptimized bitcode, as the plugin would see it. Diagnostics are added to `log`.
llvm::Expected<std::string> run_clang(llvm::StringRef source, std::vector<std::string> options,
                                      std::string& log) {
  const File input = memory_file(source);
  const File output = memory_file("");
  const File messages = memory_file("");
  std::vector<llvm::StringRef> arguments{
      FALX_CLANG,   "-O2",        "-Xclang", "-disable-llvm-passes",
      "-Wno-psabi", "-emit-llvm", "-c",      "-o-"};
  llvm::append_range(arguments, options);
  arguments.emplace_back("-");
  const std::string paths[] = {input.path(), output.path(), messages.path()};

  std::string problem;
  const int status = llvm::sys::ExecuteAndWait(FALX_CLANG, arguments, std::nullopt,
                                               {paths[0], paths[1], paths[2]}, 0, 0, &problem);
  log += messages.read();
  if (status == 0) return output.read();
  if (status > 0) return llvm::createStringError("Clang says:\n" + log);
  return llvm::createStringError("OpenCL C needs " FALX_CLANG ", which failed: " + problem +
                                 ". Install Clang 22.\n" + log);
}

llvm::Expected<Module> parse(llvm::StringRef bitcode, llvm::LLVMContext& context) {
  auto module = llvm::parseBitcodeFile({bitcode, "OpenCL C"}, context);
  if (!module) return module.takeError();
  llvm::StripDebugInfo(**module);
  for (llvm::NamedMDNode& metadata : llvm::make_early_inc_range((*module)->named_metadata()))
    metadata.eraseFromParent();
  return module;
}

std::vector<std::string> options_for(const OpenClSource& source, const std::string& directory) {
  std::string enabled = "-cl-ext=-all";
  for (const std::string_view name : opencl_c_extensions)
    enabled += (",+" + llvm::Twine{name}).str();
  for (const std::string_view name : opencl_c_features) enabled += (",+" + llvm::Twine{name}).str();
  std::vector<std::string> options{"-xcl", "-Xclang", enabled, "-D__OPENCL_VERSION__=300",
                                   "-working-directory=" + directory};
  llvm::append_range(options, source.options);
  return options;
}

llvm::Expected<std::string> compile_wrappers(const std::string& source, const fs::path& folder) {
  const fs::path compiler = fs::canonical("/proc/self/exe");
  const fs::path entry =
      folder.empty() ? "" : folder / keyed_entry_name(source + stamp_of(compiler), ".bc");
  if (std::string cached = read_entry(entry); !cached.empty()) return cached;

  std::string log;
  auto bitcode = run_clang(
      source,
      {"-xc++", "-std=c++20", "-w", "-fno-exceptions", "-fno-math-errno", "-fno-strict-aliasing",
       "-ferror-limit=0", "-isystem", compiler.parent_path().parent_path() / "include"},
      log);
  if (bitcode && !entry.empty()) store_entry(entry, *bitcode);
  const std::vector<std::string> lacking = opencl_c::failed_wrappers(log);
  if (bitcode || lacking.empty()) return bitcode;
  llvm::consumeError(bitcode.takeError());
  return llvm::createStringError("it calls " + llvm::join(lacking, ", ") +
                                 ", which Falx's OpenCL C lacks. An OpenCL driver may have it.");
}

llvm::Error add_to(llvm::Module& whole, Module part) {
  for (const llvm::GlobalObject& object : part->global_objects()) {
    const llvm::GlobalValue* other = whole.getNamedValue(object.getName());
    if (other && other->hasExternalLinkage() && !other->isDeclaration() &&
        object.hasExternalLinkage() && !object.isDeclaration())
      return llvm::createStringError("two sources define '" + object.getName() + "'. Rename one.");
  }
  if (llvm::Linker::linkModules(whole, std::move(part)))
    return llvm::createStringError("OpenCL C cannot be linked, which is a bug in Falx");
  return llvm::Error::success();
}

/// All sources, with the built-ins that they call.
llvm::Expected<Module> compile(const OpenClProgram& program, llvm::LLVMContext& context,
                               std::string& log) {
  Module whole;
  const auto add = [&](llvm::Expected<std::string> bitcode) -> llvm::Error {
    Module part;
    if (!bitcode) return bitcode.takeError();
    if (auto error = parse(*bitcode, context).moveInto(part)) return error;
    if (whole) return add_to(*whole, std::move(part));
    whole = std::move(part);
    return llvm::Error::success();
  };
  for (const OpenClSource& source : program.sources)
    if (auto error = add(run_clang(source.text, options_for(source, program.directory), log)))
      return error;
  if (!whole) return llvm::createStringError("the program has no source");
  if (const std::string wrappers = opencl_c::write_wrappers(*whole); !wrappers.empty())
    if (auto error = add(compile_wrappers(wrappers, program.cache_folder))) return error;
  return whole;
}

llvm::Expected<OpenClKernel> make_image(const llvm::Function& function) {
  auto outlined = opencl_c::outline(function);
  if (!outlined) return outlined.takeError();
  codegen::Kernel& kernel = outlined->kernel;
  const std::string image =
      codegen::serialize({kernel.table, kernel.name, codegen::bitcode_of(*kernel.module), {}, {}});

  opencl_c::fix_dimensions(kernel);
  if (auto error = run_pipeline(codegen::preparation_pipeline(), kernel))
    return llvm::createStringError("in '" + kernel.name + "', " + toString(std::move(error)));
  return OpenClKernel{
      image, outlined->parameters, {outlined->variable_bytes, opencl_c::needs_groups(kernel)}};
}

}  // namespace

llvm::Expected<Reply> compile_kernels(const OpenClProgram& program, llvm::LLVMContext& context) {
  Reply reply{true};
  auto module = compile(program, context, reply.contents);
  if (!module) return module.takeError();
  for (const llvm::Function& function : **module) {
    if (program.checks_only || !opencl_c::is_kernel(function)) continue;
    if (auto error = make_image(function).moveInto(reply.kernels.emplace_back())) return error;
  }
  return reply;
}

llvm::Error link_imports(codegen::Kernel& kernel, const OpenClProgram& program) {
  std::string log;
  auto library = compile(program, kernel.module->getContext(), log);
  if (!library) return library.takeError();
  for (const llvm::Function& wanted : *kernel.module) {
    const llvm::Function* found = (*library)->getFunction(wanted.getName());
    if (codegen::is_external(wanted) && found && !found->isDeclaration() &&
        found->getFunctionType() != wanted.getFunctionType())
      return llvm::createStringError("it declares '" + wanted.getName() +
                                     "' with other types than OpenCL C defines it with.");
  }
  (*library)->setTargetTriple(kernel.module->getTargetTriple());
  if (llvm::Linker::linkModules(*kernel.module, std::move(*library), llvm::Linker::LinkOnlyNeeded))
    return llvm::createStringError("OpenCL C cannot be linked, which is a bug in Falx");
  return llvm::Error::success();
}

}  // namespace falx::jit
