#pragma once

#include <falx/kernel_image.hpp>

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/Module.h>

#include <vector>

namespace falx::plugin {

/// The kernel attributes of one file, as attribute_syntax.hpp left them in its IR.
class KernelAttributes {
public:
  /// Takes the annotations out of `module`, where they would keep the host's copies alive.
  explicit KernelAttributes(llvm::Module& module);

  /// Copies the attributes of the kernel's own function, not those of its callees, to the table.
  /// A bad argument is reported as an error at that function.
  void fill(KernelImage& table, const llvm::Function& entry) const;

private:
  struct Attribute {
    std::string name;
    std::vector<std::int64_t> values;
  };

  /// False if the annotation is not Falx's.
  bool take(const llvm::Function* function, const llvm::Value& text, llvm::Value& arguments);

  llvm::DenseMap<const llvm::Function*, std::vector<Attribute>> attributes_;
};

}  // namespace falx::plugin
