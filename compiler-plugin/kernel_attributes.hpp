#pragma once

#include <falx/kernel_image.hpp>

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/IR/Module.h>

#include <vector>

namespace falx::plugin {

/// What kernel_keys.hpp has noted of a kernel's entry.
struct KernelKey {
  std::string key;
  std::string captures;
};

/// The kernel attributes of one file, as attribute_syntax.hpp left them in its IR.
class KernelAttributes {
public:
  /// Takes the annotations out of `module`, where they would keep the host's copies alive.
  explicit KernelAttributes(llvm::Module& module);

  /// Copies the kernel's properties and the attributes of its own function, not those of its
  /// callees, to the table.
  /// A bad argument is reported as an error at that function.
  void fill(KernelImage& table, const llvm::Function& entry) const;

  /// The bits of a function's device_has, if it has one.
  std::optional<std::uint32_t> aspects_of(const llvm::Function& function) const;

  bool is_external(const llvm::Function& function) const { return externals_.contains(&function); }
  /// Whether a kernel that calls it, and finds no body, leaves it to an OpenCL C program.
  bool is_import(const llvm::Function& function) const { return imports_.contains(&function); }

  const llvm::DenseMap<const llvm::Function*, KernelKey>& keys() const { return keys_; }

private:
  struct Attribute {
    std::string name;
    std::vector<std::int64_t> values;
  };

  /// False if the annotation is not Falx's.
  bool take(const llvm::Function* function, const llvm::Value& text, llvm::Value& arguments);

  llvm::DenseMap<const llvm::Function*, std::vector<Attribute>> attributes_;
  llvm::DenseSet<const llvm::Function*> externals_;
  llvm::DenseSet<const llvm::Function*> imports_;
  llvm::DenseMap<const llvm::Function*, KernelKey> keys_;
};

}  // namespace falx::plugin
