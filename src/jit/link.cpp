#include "jit/link.hpp"

#include "jit/files.hpp"

#include <dlfcn.h>
#include <gnu/lib-names.h>
#include <link.h>
#include <lld/Common/Driver.h>
#include <llvm/Object/ObjectFile.h>

#include <set>
#include <vector>

LLD_HAS_DRIVER(elf)

namespace falx::jit {
namespace {

/// Where the dynamic loader finds a library, as it will again in the user's process.
llvm::Expected<const char*> locate(const char* library) {
  void* handle = dlopen(library, RTLD_LAZY | RTLD_LOCAL);
  const link_map* loaded = nullptr;
  if (handle == nullptr || dlinfo(handle, RTLD_DI_LINKMAP, static_cast<void*>(&loaded)) != 0)
    return llvm::createStringError("it needs %s, which is not installed: %s", library, dlerror());
  return loaded->l_name;
}

struct Callees {
  std::set<std::string> libraries;
  bool has_falx = false;  ///< A checked kernel calls it, in the process that loads the kernel.
};

/// Reading a library takes lld about as long as the rest of the link, and most kernels need none.
llvm::Expected<Callees> callees_of(llvm::StringRef object) {
  auto file = llvm::object::ObjectFile::createObjectFile({object, "kernel"});
  if (!file) return file.takeError();
  Callees callees;
  for (const llvm::object::SymbolRef& symbol : (*file)->symbols()) {
    if ((llvm::cantFail(symbol.getFlags()) & llvm::object::SymbolRef::SF_Undefined) == 0) continue;
    const llvm::StringRef name = llvm::cantFail(symbol.getName());
    if (name.starts_with("Sleef_"))
      callees.libraries.insert(FALX_SLEEF_SONAME);
    else if (name.starts_with("__falx_"))
      callees.has_falx = true;
    else
      callees.libraries.insert({LIBC_SO, LIBM_SO, LIBGCC_S_SO});
  }
  return callees;
}

}  // namespace

llvm::Expected<std::string> link_library(llvm::StringRef object) {
  const File input = memory_file(object);
  // lld creates a named output by renaming, which would need a folder that can be written to.
  const File output = memory_file("");
  if (!input || !output || dup2(output.descriptor(), STDOUT_FILENO) < 0)
    return llvm::errorCodeToError(llvm::errnoAsErrorCode());

  const std::string input_path = input.path();
  std::vector<const char*> arguments{"ld.lld", "-shared", "-o", "-", input_path.c_str()};
  arguments.insert(arguments.end(), {"--threads=1", "-Bsymbolic", "-znoexecstack", "-zdefs",
                                     "--as-needed", "--eh-frame-hdr"});
  auto callees = callees_of(object);
  if (!callees) return callees.takeError();
  if (callees->has_falx) arguments.push_back("-zundefs");
  for (const std::string& library : callees->libraries) {
    auto path = locate(library.c_str());
    if (!path) return path.takeError();
    arguments.push_back(*path);
  }

  std::string messages;
  llvm::raw_string_ostream log{messages};
  const lld::Result result =
      lld::lldMain(arguments, llvm::outs(), log, {{lld::Gnu, &lld::elf::link}});
  if (!result.canRunAgain) llvm::report_fatal_error("lld failed: " + llvm::Twine{messages});
  if (result.retCode != 0) return llvm::createStringError("linking failed: " + messages);
  llvm::outs().flush();
  return output.read();
}

}  // namespace falx::jit
