#include "codegen/image_builder.hpp"

#include "codegen/passes/find_needs.hpp"
#include "codegen/passes/prepare.hpp"
#include "codegen/spirv/compile.hpp"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/Support/BLAKE3.h>

#include <cstring>

namespace falx::codegen {
namespace {

llvm::StringRef bytes_of(const KernelImage& header) {
  return {reinterpret_cast<const char*>(&header), sizeof header};
}

llvm::Expected<Kernel> load(const ImageContents& contents, llvm::LLVMContext& context) {
  auto module = llvm::parseBitcodeFile({contents.bitcode, contents.name}, context);
  if (!module) return module.takeError();
  return Kernel{std::move(*module), contents.table, contents.name};
}

}  // namespace

std::string bitcode_of(const llvm::Module& module) {
  std::string bitcode;
  llvm::raw_string_ostream stream{bitcode};
  llvm::WriteBitcodeToFile(module, stream);
  return bitcode;
}

llvm::Expected<Kernel> check_and_describe(ImageContents& contents, llvm::LLVMContext& context) {
  auto kernel = load(contents, context);
  if (!kernel) return kernel.takeError();
  if (auto error = run_pipeline(preparation_pipeline(), *kernel)) return error;
  if (auto error = find_needs(*kernel)) return error;
  contents.table = kernel->table;
  return kernel;
}

void add_spirv(ImageContents& contents, llvm::LLVMContext& context, spirv::Dialect dialect) {
  auto kernel = load(contents, context);
  auto error =
      kernel ? spirv::compile(*kernel, dialect).moveInto(contents.spirv) : kernel.takeError();
  if (error) contents.spirv_error = llvm::toString(std::move(error));
}

std::string serialize(const ImageContents& contents) {
  KernelImage header = contents.table;
  header.magic = kernel_image_magic;
  header.version = kernel_image_version;

  llvm::BLAKE3 hasher;
  hasher.update(bytes_of(header));
  hasher.update(contents.bitcode);
  hasher.update(contents.spirv);
  std::memcpy(header.hash, hasher.final<sizeof header.hash>().data(), sizeof header.hash);

  std::string parts;
  const auto append = [&](const std::string& bytes) {
    const KernelImage::Part part{static_cast<std::uint32_t>(sizeof header + parts.size()),
                                 static_cast<std::uint32_t>(bytes.size())};
    parts += bytes;
    parts.resize(llvm::alignTo(parts.size(), alignof(KernelImage)));
    return part;
  };
  header.name = append(contents.name);
  header.bitcode = append(contents.bitcode);
  header.spirv = append(contents.spirv);
  header.spirv_error = append(contents.spirv_error);
  header.size = sizeof header + parts.size();
  return bytes_of(header).str() + parts;
}

}  // namespace falx::codegen
