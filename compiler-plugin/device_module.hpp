// The IR of a file's second parse, which second_parse.hpp has left in the host's module.
#pragma once

#include "kernel_attributes.hpp"

#include <llvm/ADT/StringMap.h>

namespace falx::plugin {

class DeviceModule {
public:
  /// Takes it out of `host`. Null if the file had no second parse.
  static std::unique_ptr<DeviceModule> take_from(llvm::Module& host,
                                                 const KernelAttributes& host_attributes);

  DeviceModule(std::unique_ptr<llvm::Module> module, const KernelAttributes& host_attributes);

  llvm::Module& module() const { return *module_; }
  const KernelAttributes& attributes() const { return attributes_; }

  /// The same kernel in this module. Null, after a warning, if there is none. It is an error if the
  /// two differ in their captures.
  llvm::Function* counterpart(const llvm::Function& host_entry) const;

private:
  std::unique_ptr<llvm::Module> module_;
  KernelAttributes attributes_;
  const KernelAttributes& host_attributes_;
  llvm::StringMap<llvm::Function*> by_key_;
  llvm::DenseSet<const llvm::Function*> claimed_;  ///< Those whose key the host has too.
};

/// What stands for `global` in `host`. One that only the second parse uses is copied there.
llvm::GlobalValue& in_host(llvm::GlobalValue& global, llvm::Module& host);

}  // namespace falx::plugin
