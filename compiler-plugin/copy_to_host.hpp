// The host's own copy of what a second parse has made, for debuggers, sanitizers and coverage.
#pragma once

#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/ValueMapper.h>

namespace falx::plugin {

/// Copies functions and constants as internal ones, since the host has others of the same names.
/// Variables that can change are the host's.
class HostCopier final : llvm::ValueMaterializer {
public:
  HostCopier(llvm::Module& device, llvm::Module& host);

  /// For a constant whose address is its identity.
  void share(llvm::GlobalValue& constant);
  /// For a SYCL_EXTERNAL function, which may be defined for devices alone.
  void allow_missing(llvm::Function& function);
  llvm::Function& copy(llvm::Function& function);

  /// Whether the host defines it too, with the same type.
  bool can_divert(const llvm::Function& function) const;
  /// Makes the host's function of that name hand over to the copy when a kernel calls it.
  void divert_kernels(llvm::Function& function);

private:
  llvm::Value* materialize(llvm::Value* value) override;
  llvm::GlobalValue* declare(llvm::Function& original);
  llvm::GlobalValue* declare(llvm::GlobalVariable& original);
  void define(llvm::GlobalObject& original);

  llvm::Module& host_;
  llvm::ValueToValueMapTy copies_;
  std::vector<llvm::GlobalObject*> undefined_;
};

}  // namespace falx::plugin
