#include "embed_image.hpp"

#include "device_module.hpp"

#include <falx/kernel_descriptor.hpp>

#include <llvm/IR/Constants.h>

namespace falx::plugin {
namespace {

using llvm::Constant;
using llvm::GlobalValue;
using llvm::GlobalVariable;

/// The fields of a KernelDescriptor are all pointers.
llvm::ArrayType* descriptor_type(llvm::LLVMContext& context) {
  return llvm::ArrayType::get(llvm::PointerType::getUnqual(context),
                              sizeof(KernelDescriptor) / sizeof(void*));
}

/// A declaration, unless this file defines it.
GlobalVariable* descriptor_of(GlobalValue& owner, llvm::StringRef suffix) {
  GlobalVariable* descriptor = owner.getParent()->getOrInsertGlobal(
      (owner.getName() + suffix).str(), descriptor_type(owner.getContext()));
  descriptor->setVisibility(owner.getVisibility());
  return descriptor;
}

constexpr llvm::StringLiteral external_suffix = ".sycl_external";

/// A constant that the linker keeps or drops with `descriptor`.
GlobalVariable* add_part(GlobalVariable& descriptor, Constant* value, llvm::StringRef name) {
  auto* part = new GlobalVariable(*descriptor.getParent(), value->getType(), /*isConstant=*/true,
                                  GlobalValue::PrivateLinkage, value, name);
  part->setAlignment(llvm::Align{alignof(KernelImage)});
  part->setNoSanitizeMetadata();
  part->setComdat(descriptor.getComdat());
  return part;
}

/// Null if there are no `items`.
Constant* add_list(GlobalVariable& descriptor, std::vector<Constant*> items) {
  if (items.empty()) return nullptr;
  llvm::Type* type = items.front()->getType();
  items.push_back(Constant::getNullValue(type));
  return add_part(descriptor,
                  llvm::ConstantArray::get(llvm::ArrayType::get(type, items.size()), items),
                  "__falx_list");
}

Constant* add_slots(GlobalVariable& descriptor, llvm::ArrayRef<PlacedSlot> placed) {
  const auto word = [&](std::uint32_t value) {
    return llvm::ConstantInt::get(llvm::Type::getInt32Ty(descriptor.getContext()), value);
  };
  std::vector<Constant*> slots;
  slots.reserve(placed.size());
  for (const auto& [id, offset, size] : placed)
    slots.push_back(llvm::ConstantStruct::getAnon(
        {&in_host(*id, *descriptor.getParent()), word(offset), word(size)}));
  return add_list(descriptor, slots);
}

GlobalVariable* describe_import(GlobalValue& function);

void define(GlobalVariable& descriptor, const Descriptor& contents, llvm::StringRef section) {
  llvm::LLVMContext& context = descriptor.getContext();
  descriptor.setAlignment(llvm::Align{alignof(void*)});
  descriptor.setNoSanitizeMetadata();
  if (descriptor.isWeakForLinker())
    descriptor.setComdat(descriptor.getParent()->getOrInsertComdat(descriptor.getName()));

  GlobalVariable* image = add_part(
      descriptor,
      llvm::ConstantDataArray::getString(context, serialize(contents.image), /*AddNull=*/false),
      "__falx_image");
  image->setSection(section);

  llvm::Module& host = *descriptor.getParent();
  std::vector<Constant*> externals;
  externals.reserve(contents.externals.size() + contents.imports.size());
  for (llvm::Function* function : contents.externals)
    externals.push_back(descriptor_of(in_host(*function, host), external_suffix));
  for (llvm::Function* function : contents.imports)
    externals.push_back(describe_import(in_host(*function, host)));

  std::vector<Constant*> fields{image,
                                contents.host_entry,
                                nullptr,
                                contents.name,
                                add_slots(descriptor, contents.constants),
                                add_list(descriptor, externals),
                                add_slots(descriptor, contents.variables)};
  for (Constant*& field : fields)
    if (!field) field = Constant::getNullValue(image->getType());
  descriptor.setInitializer(llvm::ConstantArray::get(descriptor_type(context), fields));
}

/// Its image has a name and no bitcode.
GlobalVariable* describe_import(GlobalValue& function) {
  GlobalVariable* descriptor = descriptor_of(function, ".import");
  descriptor->setVisibility(GlobalValue::DefaultVisibility);
  if (!descriptor->isDeclaration()) return descriptor;
  descriptor->setLinkage(GlobalValue::InternalLinkage);
  Descriptor import;
  import.image.name = function.getName();
  define(*descriptor, import, function_image_section);
  return descriptor;
}

GlobalVariable* define_beside(GlobalValue& owner, llvm::StringRef suffix,
                              const Descriptor& contents, llvm::StringRef section) {
  GlobalVariable* descriptor = descriptor_of(owner, suffix);
  descriptor->setLinkage(owner.getLinkage());
  descriptor->setDSOLocal(owner.isDSOLocal());
  define(*descriptor, contents, section);
  return descriptor;
}

}  // namespace

GlobalVariable* embed_kernel(const Descriptor& kernel, llvm::Function& owner) {
  return define_beside(owner, ".descriptor", kernel, kernel_image_section);
}

void embed_function(const Descriptor& exported, GlobalValue& function) {
  define_beside(function, external_suffix, exported, function_image_section);
}

}  // namespace falx::plugin
