#include "codegen/spirv/passes.hpp"
#include "codegen/spirv/rewriting.hpp"

#include <llvm/Analysis/ConstantFolding.h>

using namespace llvm;

namespace falx::spirv {
namespace {

/// One SPIR-V instruction has under 65536 operands, so a long table is cut into rows.
constexpr std::size_t row_words = 4096;

struct Address {
  std::uint64_t offset;
  Constant* value;
};

/// `data` with zeros for the addresses in it, which go to `addresses`.
Constant* take_addresses(Constant* data, std::uint64_t offset, const DataLayout& layout,
                         SmallVectorImpl<Address>& addresses) {
  if (isa<ConstantData>(data)) return data;
  if (!isa<ConstantStruct, ConstantArray>(data)) {
    if (!data->needsRelocation()) return data;
    addresses.push_back({offset, data});
    return Constant::getNullValue(data->getType());
  }
  auto* record = dyn_cast<StructType>(data->getType());
  SmallVector<Constant*> members;
  for (unsigned index = 0; index < data->getNumOperands(); ++index) {
    Constant* member = data->getAggregateElement(index);
    const std::uint64_t start = record ? layout.getStructLayout(record)->getElementOffset(index)
                                       : layout.getTypeAllocSize(member->getType()) * index;
    members.push_back(take_addresses(member, offset + start, layout, addresses));
  }
  return record ? ConstantStruct::get(record, members)
                : ConstantArray::get(cast<ArrayType>(data->getType()), members);
}

/// Null if a part of `data` has no bytes that are known.
Constant* as_words(Constant* data, const DataLayout& layout) {
  LLVMContext& context = data->getContext();
  const std::uint64_t bytes = layout.getTypeAllocSize(data->getType());
  std::vector<std::uint64_t> words(std::max<std::uint64_t>(divideCeil(bytes, 8), 1));
  for (std::uint64_t offset = 0; offset < bytes; offset += 8) {
    Constant* word =
        ConstantFoldLoadFromConst(data, Type::getInt64Ty(context), APInt{64, offset}, layout);
    if (!isa_and_nonnull<ConstantInt, UndefValue>(word)) return nullptr;
    if (auto* known = dyn_cast<ConstantInt>(word)) words[offset / 8] = known->getZExtValue();
  }
  if (words.size() <= row_words) return ConstantDataArray::get(context, words);

  words.resize(alignTo(words.size(), row_words));
  SmallVector<Constant*> rows;
  for (std::size_t start = 0; start < words.size(); start += row_words)
    rows.push_back(
        ConstantDataArray::get(context, ArrayRef<std::uint64_t>{words}.slice(start, row_words)));
  return ConstantArray::get(ArrayType::get(rows[0]->getType(), rows.size()), rows);
}

struct TableOfAddresses {
  GlobalVariable* original;
  GlobalVariable* words;
  SmallVector<Address> addresses;
};

void copy_to_private(Function& entry, ArrayRef<TableOfAddresses> tables) {
  Builder builder{&*entry.getEntryBlock().begin()};
  SmallVector<AllocaInst*> copies;
  for (const TableOfAddresses& table : tables) {
    copies.push_back(builder.CreateAlloca(table.words->getValueType()));
    copies.back()->setAlignment(table.words->getAlign().valueOrOne());
  }
  for (const auto& [table, copy] : zip(tables, copies)) {
    builder.CreateMemCpy(copy, Align{8}, table.words, Align{8},
                         entry.getDataLayout().getTypeAllocSize(copy->getAllocatedType()));
    for (const auto& [offset, value] : table.addresses)
      builder.CreateAlignedStore(value, byte_offset(builder, copy, offset),
                                 commonAlignment(Align{8}, offset));
  }
  expand_constant_expressions(entry);
  for (const auto& [table, copy] : zip(tables, copies))
    for (Instruction& instruction : instructions(entry))
      instruction.replaceUsesOfWith(table.original, copy);
}

}  // namespace

Error flatten_globals(codegen::Kernel& kernel) {
  Module& module = *kernel.module;
  const DataLayout& layout = module.getDataLayout();
  const SmallVector<GlobalVariable*> originals{make_pointer_range(module.globals())};
  SmallVector<TableOfAddresses> tables;
  SmallVector<std::pair<GlobalVariable*, GlobalVariable*>> plain;
  for (GlobalVariable* global : originals) {
    if (!global->hasInitializer()) return unsupported(*global);
    SmallVector<Address> addresses;
    Constant* data =
        as_words(take_addresses(global->getInitializer(), 0, layout, addresses), layout);
    if (!data) return unsupported(*global);
    auto* words = new GlobalVariable{module, data->getType(), true, GlobalValue::InternalLinkage,
                                     data,   "table"};
    words->setAlignment(std::max(Align{8}, layout.getPreferredAlign(global)));
    if (addresses.empty())
      plain.emplace_back(global, words);
    else
      tables.push_back({global, words, std::move(addresses)});
  }

  for (Function* entry : entry_points(module)) copy_to_private(*entry, tables);
  for (const auto& [global, words] : plain) global->replaceAllUsesWith(words);
  for (GlobalVariable* global : originals) global->dropAllReferences();
  for (GlobalVariable* global : originals) {
    global->removeDeadConstantUsers();
    if (!global->use_empty()) return unsupported(**global->user_begin());
    global->eraseFromParent();
  }
  return Error::success();
}

}  // namespace falx::spirv
