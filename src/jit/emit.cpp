#include "jit/emit.hpp"

#include "codegen/cpu/compile.hpp"
#include "codegen/ptx/compile.hpp"
#include "codegen/spirv/compile.hpp"
#include "jit/image_reader.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/ScopedPrinter.h>

#include <algorithm>

namespace falx::jit {
namespace {

constexpr std::size_t longest_stem = 120;

const char* extension(Format format) {
  switch (format) {
    case Format::llvm: return ".ll";
    case Format::spirv: return ".spv";
    case Format::assembly: return ".s";
    case Format::ptx: return ".ptx";
  }
  llvm_unreachable("every format has an extension");
}

/// The words of the kernel's name, numbered if another kernel has the same.
std::string file_stem(llvm::StringRef name, llvm::StringSet<>& taken) {
  std::string words;
  for (const char letter : name.take_front(longest_stem))
    if (llvm::isAlnum(letter))
      words += letter;
    else if (!words.empty() && words.back() != '_')
      words += '_';
  words = words.empty() ? "kernel" : llvm::StringRef{words}.rtrim('_').str();

  std::string stem = words;
  for (int number = 2; !taken.insert(llvm::StringRef{stem}.lower()).second; ++number)
    stem = words + '-' + std::to_string(number);
  return stem;
}

llvm::Expected<std::string> render_assembly(codegen::Kernel& kernel, const EmitOptions& options) {
  cpu::Variant variant{.isa = options.isa};
  if (kernel.table.kind == KernelKind::nd_range)
    std::ranges::copy(group_for(kernel.table, options.group_size), variant.local_size);
  return cpu::compile(kernel, variant, cpu::Output::assembly);
}

/// As for a large launch, on the oldest driver that knows the architecture.
llvm::Expected<std::string> render_ptx(codegen::Kernel& kernel, const EmitOptions& options) {
  ptx::Variant variant{.architecture = options.architecture,
                       .driver = ptx::oldest_driver_for(options.architecture),
                       .group = group_for(kernel.table, options.group_size),
                       .spare_items = ptx::max_items_per_thread,
                       .spare_items_in_group = ptx::max_items_per_thread};
  if (kernel.table.kind == KernelKind::single_task) variant.group = {1, 1, 1};
  auto code = ptx::compile(kernel, variant);
  if (!code) return code.takeError();
  return std::move(code->text);
}

llvm::Expected<std::string> render(const KernelImage& image, const EmitOptions& options) {
  if (options.format == Format::spirv && image.spirv.size != 0)
    return std::string{image.read(image.spirv)};

  llvm::LLVMContext context;
  auto kernel = codegen::load_kernel(image, context);
  if (!kernel) return kernel.takeError();
  if (options.format == Format::llvm) return llvm::to_string(*kernel->module);
  const bool is_whole = (image.needs & needs_linking) == 0;
  if (options.format == Format::assembly && is_whole) return render_assembly(*kernel, options);
  if (options.format == Format::ptx && is_whole) return render_ptx(*kernel, options);
  if (image.spirv_error.size != 0)
    return llvm::createStringError(llvm::Twine{image.read(image.spirv_error)});
  return spirv::compile(*kernel);
}

llvm::Error emit_kernel(const KernelImage& image, const EmitOptions& options,
                        llvm::StringRef path) {
  auto contents = render(image, options);
  if (!contents) return llvm::createFileError(image.read(image.name), contents.takeError());
  auto error = llvm::writeToOutput(path, [&](llvm::raw_ostream& file) {
    file << *contents;
    return llvm::Error::success();
  });
  if (!error) llvm::outs() << path << '\n';
  return error;
}

}  // namespace

llvm::Error emit_kernels(const EmitOptions& options) {
  auto images = read_images(options.input);
  if (!images) return images.takeError();
  if (images->empty())
    return llvm::createStringError("'" + options.input +
                                   "' holds no kernel. Was it built with falx++?");
  if (const auto error = llvm::sys::fs::create_directories(options.folder))
    return llvm::createFileError(options.folder, error);

  llvm::StringSet<> taken;
  llvm::Error errors = llvm::Error::success();
  for (const Image& image : *images) {
    const KernelImage& header = image.header();
    llvm::SmallString<0> path{options.folder};
    llvm::sys::path::append(path,
                            file_stem(header.read(header.name), taken) + extension(options.format));
    errors = llvm::joinErrors(std::move(errors), emit_kernel(header, options, path));
  }
  return errors;
}

}  // namespace falx::jit
