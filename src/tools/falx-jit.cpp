// falx-jit compiles kernels for running programs, and writes them out for people to read.
#include "jit/emit.hpp"
#include "jit/precompile.hpp"
#include "jit/protocol.hpp"
#include "jit/server.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CommandLine.h>

#include <algorithm>
#include <cstdlib>

namespace {

namespace cl = llvm::cl;
using falx::cpu::Isa;
using falx::jit::Format;

/// Takes a value's name in any letter case, and lists the good names after a bad one.
template <typename Value>
struct ChoiceParser : cl::parser<Value> {
  using cl::parser<Value>::parser;

  bool parse(cl::Option& option, llvm::StringRef name, llvm::StringRef word, Value& value) {
    std::vector<llvm::StringRef> choices;
    for (const auto& choice : this->Values) choices.push_back(choice.Name);
    if (llvm::is_contained(choices, word.lower()))
      return cl::parser<Value>::parse(option, name, word.lower(), value);
    return option.error("'" + word + "' is unknown. Use one of: " + llvm::join(choices, ", "));
  }
};

template <typename Value>
using Choice = cl::opt<Value, false, ChoiceParser<Value>>;

llvm::Error set_group_size(std::array<std::uint32_t, 3>& group, llvm::ArrayRef<unsigned> sizes) {
  if (sizes.empty()) return llvm::Error::success();
  double items = 1;
  for (const unsigned size : sizes) items *= size;
  if (sizes.size() > 3 || items < 1 || items > falx::cpu::max_group_size)
    return llvm::createStringError("--group-size takes up to 3 sizes, with a product from 1 to %u.",
                                   falx::cpu::max_group_size);
  std::ranges::fill(group, 1);
  std::ranges::copy(sizes, group.begin());
  return llvm::Error::success();
}

int emit(int argc, char** argv) {
  cl::ResetCommandLineParser();  // LLVM's own options are not ours, and some have our names.
  cl::OptionCategory category{"Options"};
  const cl::cat ours{category};
  const Choice<Format> format{
      "emit", ours, cl::Required, cl::desc("What to write for each kernel:"),
      cl::values(clEnumValN(Format::llvm, "llvm", "its LLVM IR, unoptimized"),
                 clEnumValN(Format::spirv, "spirv", "its SPIR-V"),
                 clEnumValN(Format::assembly, "asm", "the host backend's assembly"),
                 clEnumValN(Format::ptx, "ptx", "the CUDA backend's PTX"))};
  const cl::opt<std::string> input{cl::Positional, cl::Required, cl::desc("FILE")};
  const cl::opt<std::string> folder{"o", ours, cl::init("."), cl::value_desc("DIR"),
                                    cl::desc("The folder to write to")};
  const Choice<Isa> isa{"isa", ours, cl::init(Isa::native),
                        cl::desc("The instruction set for asm:"),
                        cl::values(clEnumValN(Isa::native, "native", "this CPU's"),
                                   clEnumValN(Isa::avx512, "avx512", "AVX-512"),
                                   clEnumValN(Isa::avx2, "avx2", "AVX2 and FMA"),
                                   clEnumValN(Isa::sse2, "sse2", "any x86-64 CPU"))};
  const cl::opt<unsigned> architecture{"sm", ours, cl::init(75), cl::value_desc("NUMBER"),
                                       cl::desc("The compute capability for ptx, such as 90")};
  const cl::list<unsigned> group_size{
      "group-size", ours, cl::CommaSeparated, cl::value_desc("X[,Y[,Z]]"),
      cl::desc(
          "Specialize asm or ptx on this work-group size; X is the last dimension of the range")};
  cl::HideUnrelatedOptions(category);
  cl::ParseCommandLineOptions(argc, argv, "Writes out the kernels of a program or library.\n");

  const llvm::ExitOnError exit_on_error{"falx-jit: "};
  falx::jit::EmitOptions options{format, input, folder, isa, architecture, {}};
  exit_on_error(set_group_size(options.group_size, *&group_size));
  exit_on_error(falx::jit::emit_kernels(options));
  return EXIT_SUCCESS;
}

/// falx-ship's part.
int precompile(int argc, char** argv) {
  cl::ResetCommandLineParser();
  const cl::list<std::string> inputs{cl::Positional, cl::OneOrMore};
  const cl::opt<std::string> folder{"o", cl::Required};
  const cl::list<Isa, bool, ChoiceParser<Isa>> isas{
      "cpu", cl::CommaSeparated,
      cl::values(clEnumValN(Isa::sse2, "x86-64-v2", ""), clEnumValN(Isa::avx2, "x86-64-v3", ""),
                 clEnumValN(Isa::avx512, "x86-64-v4", ""))};
  const cl::list<unsigned> architectures{"sm", cl::CommaSeparated};
  const cl::list<std::string> groups{"group-size"};
  const cl::opt<bool> spirv{"spirv"};
  cl::ParseCommandLineOptions(argc, argv);

  const llvm::ExitOnError exit_on_error{"falx-ship: "};
  falx::jit::PrecompileOptions options{*&inputs, folder.getValue(), *&isas, *&architectures, spirv};
  for (const std::string& group : groups) {
    std::vector<unsigned> sizes;
    for (const llvm::StringRef size : llvm::split(group, ','))
      llvm::to_integer(size, sizes.emplace_back(0));
    exit_on_error(set_group_size(options.group_sizes.emplace_back(), sizes));
  }
  exit_on_error(falx::jit::precompile(options));
  return EXIT_SUCCESS;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc > 1 && llvm::StringRef{argv[1]} == "--precompile") return precompile(argc - 1, argv + 1);
  if (argc != 3 || llvm::StringRef{argv[1]} != "--serve") return emit(argc, argv);
  // Running LLVM's destructors would only keep the program waiting.
  std::_Exit(llvm::StringRef{argv[2]} == falx::jit::protocol_version ? falx::jit::serve()
                                                                     : EXIT_FAILURE);
}
