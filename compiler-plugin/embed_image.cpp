#include "embed_image.hpp"

#include <llvm/IR/Constants.h>
#include <llvm/Support/BLAKE3.h>

#include <cstring>

namespace falx::plugin {
namespace {

llvm::StringRef bytes_of(const KernelImage& header) {
  return {reinterpret_cast<const char*>(&header), sizeof header};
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

llvm::GlobalVariable* add_variable(llvm::Module& module, llvm::Constant* value,
                                   const llvm::Twine& name) {
  auto* variable = new llvm::GlobalVariable(module, value->getType(), /*isConstant=*/false,
                                            llvm::GlobalValue::InternalLinkage, value, name);
  variable->setAlignment(llvm::Align{alignof(KernelImage)});
  variable->setNoSanitizeMetadata();
  return variable;
}

}  // namespace

llvm::GlobalVariable* embed_image(const ImageContents& contents, llvm::Function& owner,
                                  llvm::Function* host_entry) {
  llvm::Module& module = *owner.getParent();
  llvm::LLVMContext& context = module.getContext();

  llvm::GlobalVariable* image = add_variable(
      module, llvm::ConstantDataArray::getString(context, serialize(contents), /*AddNull=*/false),
      "__falx_image");
  image->setConstant(true);
  image->setLinkage(llvm::GlobalValue::PrivateLinkage);
  image->setSection(kernel_image_section);

  llvm::Constant* null = llvm::Constant::getNullValue(image->getType());
  llvm::GlobalVariable* descriptor = add_variable(
      module, llvm::ConstantStruct::getAnon({image, host_entry ? host_entry : null, null}),
      owner.getName() + ".descriptor");
  if (owner.hasLocalLinkage()) return descriptor;

  descriptor->setLinkage(llvm::GlobalValue::LinkOnceODRLinkage);
  descriptor->setVisibility(owner.getVisibility());
  descriptor->setDSOLocal(owner.isDSOLocal());
  descriptor->setComdat(module.getOrInsertComdat(descriptor->getName()));
  image->setComdat(descriptor->getComdat());
  return descriptor;
}

}  // namespace falx::plugin
