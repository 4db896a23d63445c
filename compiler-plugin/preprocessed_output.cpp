#include "preprocessed_output.hpp"

#include "device_run.hpp"

#include <clang/Frontend/Utils.h>
#include <clang/Lex/Preprocessor.h>
#include <llvm/Support/Base64.h>
#include <llvm/Support/Compression.h>

namespace falx::plugin {
namespace {

namespace zlib = llvm::compression::zlib;

/// "SIZE:BASE64", of the compressed text.
std::string pack(llvm::StringRef text) {
  llvm::SmallVector<std::uint8_t, 0> compressed;
  zlib::compress(llvm::arrayRefFromStringRef(text), compressed, zlib::BestSpeedCompression);
  return std::to_string(text.size()) + ':' + llvm::encodeBase64(compressed);
}

llvm::Expected<std::string> unpack(llvm::StringRef packed) {
  const auto [number, digits] = packed.split(':');
  std::uint32_t size = 0;
  if (number.getAsInteger(10, size)) return llvm::createStringError("it has no size");
  std::vector<char> compressed;
  if (auto error = llvm::decodeBase64(digits, compressed)) return error;
  llvm::SmallVector<std::uint8_t, 0> text;
  if (auto error = zlib::decompress(
          llvm::arrayRefFromStringRef({compressed.data(), compressed.size()}), text, size))
    return error;
  return llvm::toStringRef(text).str();
}

std::string& device_source() {
  static std::string text;
  return text;
}

struct PreprocessToText final : clang::PreprocessorFrontendAction {
  void ExecuteAction() override {
    llvm::raw_string_ostream stream{text};
    clang::CompilerInstance& compiler = getCompilerInstance();
    clang::DoPrintPreprocessedInput(compiler.getPreprocessor(), &stream,
                                    compiler.getPreprocessorOutputOpts());
  }

  std::string text;
};

void append_device_source(clang::CompilerInstance& compiler, clang::SourceLocation end) {
  clang::Preprocessor& preprocessor = compiler.getPreprocessor();
  clang::PPCallbacks* printer = preprocessor.getPPCallbacks();
  PreprocessToText action;
  if (printer && tests_device_macro(preprocessor) && run_for_device(compiler, action))
    printer->PragmaMessage(end, "falx device_source", clang::PPCallbacks::PMK_Message,
                           pack(action.text));
}

void watch_for_the_end(clang::Preprocessor& preprocessor) {
  auto& compiler = static_cast<clang::CompilerInstance&>(preprocessor.getModuleLoader());
  const clang::frontend::ActionKind action = compiler.getFrontendOpts().ProgramAction;
  if (is_device_run(compiler) || (action != clang::frontend::PrintPreprocessedInput &&
                                  action != clang::frontend::RunPreprocessorOnly))
    return;
  preprocessor.setTokenWatcher([&compiler](const clang::Token& token) {
    if (token.is(clang::tok::eof)) append_device_source(compiler, token.getLocation());
  });
}

void read_device_source(clang::Preprocessor& preprocessor, const clang::Token& literal) {
  const std::string spelling = preprocessor.getSpelling(literal);
  if (auto error = unpack(llvm::StringRef{spelling}.trim('"')).moveInto(device_source())) {
    clang::DiagnosticsEngine& diagnostics = preprocessor.getDiagnostics();
    diagnostics.Report(diagnostics.getCustomDiagID(
        clang::DiagnosticsEngine::Error,
        "the '#pragma falx device_source' that ends this file is damaged (%0); preprocess the "
        "file again"))
        << llvm::toString(std::move(error));
  }
}

/// Under -E a plugin gets no action, so Falx's headers call it with a bare `#pragma falx`.
struct FalxPragma final : clang::PragmaHandler {
  FalxPragma() : PragmaHandler{"falx"} {}

  void HandlePragma(clang::Preprocessor& preprocessor, clang::PragmaIntroducer,
                    clang::Token& token) override {
    watch_for_the_end(preprocessor);
    while (token.isNot(clang::tok::eod)) {
      preprocessor.LexUnexpandedToken(token);
      if (token.is(clang::tok::string_literal)) read_device_source(preprocessor, token);
    }
  }
};

// NOLINTNEXTLINE(bugprone-throwing-static-initialization): this is how Clang finds a plugin.
const clang::PragmaHandlerRegistry::Add<FalxPragma> registration{"falx", "SYCL device code"};

}  // namespace

std::string take_device_source() { return std::exchange(device_source(), {}); }

}  // namespace falx::plugin
