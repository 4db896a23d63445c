#include "host_copy.hpp"

namespace falx::plugin {

HostCopy host_copy_for_tools(const llvm::Module& module) {
  using llvm::Attribute;
  bool is_counted = false;
  bool is_watched =
      module.getNamedMetadata("llvm.gcov") || module.getNamedGlobal("__llvm_coverage_mapping");
  for (const llvm::Function& function : module) {
    if (function.hasFnAttribute(Attribute::SanitizeThread) ||
        function.hasFnAttribute(Attribute::SanitizeMemory) ||
        function.hasFnAttribute(Attribute::SanitizeHWAddress))
      return HostCopy::kept;
    is_watched |= function.hasFnAttribute(Attribute::SanitizeAddress) ||
                  function.getName().starts_with("__ubsan_");
    is_counted |= function.getName().starts_with("llvm.instrprof.");
  }
  return is_watched ? HostCopy::preferred : is_counted ? HostCopy::kept : HostCopy::dropped;
}

}  // namespace falx::plugin
