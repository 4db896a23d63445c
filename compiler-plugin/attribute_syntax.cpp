#include "attribute_syntax.hpp"

#include "attribute_names.hpp"

#include <clang/Basic/ParsedAttrInfo.h>

#include <array>

namespace falx::plugin {
namespace {

namespace tok = clang::tok;
using clang::Token;
using Tokens = std::vector<Token>;

struct IgnoredByParser final : clang::ParsedAttrInfo {
  IgnoredByParser() {
    constexpr auto standard = clang::AttributeCommonInfo::AS_CXX11;
    static constexpr Spelling spellings[] = {
        {standard, "sycl::reqd_sub_group_size"},   {standard, "intel::reqd_sub_group_size"},
        {standard, "sycl::reqd_work_group_size"},  {standard, "sycl::work_group_size_hint"},
        {standard, "sycl::vec_type_hint"},         {standard, "sycl::device_has"},
        {standard, "intel::kernel_args_restrict"},
    };
    Spellings = spellings;
    AttrKind = clang::AttributeCommonInfo::IgnoredAttribute;
  }
};

// NOLINTNEXTLINE(bugprone-throwing-static-initialization): this is how Clang finds a plugin.
const clang::ParsedAttrInfoRegistry::Add<IgnoredByParser> syntax_registration{"falx",
                                                                              "SYCL attributes"};

llvm::StringRef word_of(const Token& token) {
  return token.is(tok::identifier) ? token.getIdentifierInfo()->getName() : "";
}

bool reaches_table(llvm::StringRef scope, llvm::StringRef name) {
  if (scope == "intel") return name == sub_group_size_attribute;
  return scope == "sycl" && llvm::is_contained({sub_group_size_attribute, group_size_attribute,
                                                group_size_hint_attribute, device_has_attribute},
                                               name);
}

int depth_change(const Token& token) {
  if (token.isOneOf(tok::l_paren, tok::l_square)) return 1;
  return token.isOneOf(tok::r_paren, tok::r_square) ? -1 : 0;
}

struct Attribute {
  llvm::StringRef name;
  Tokens arguments;  ///< With their parentheses.
};

/// `specifier` is what follows `[[`.
std::vector<Attribute> attributes_in(const Tokens& specifier) {
  std::vector<Attribute> attributes;
  llvm::StringRef scope;
  for (auto token = specifier.begin(); token + 1 < specifier.end(); ++token) {
    if (token[1].isOneOf(tok::coloncolon, tok::colon)) scope = word_of(*token);
    if (token[1].isNot(tok::l_paren)) continue;
    const llvm::StringRef name = word_of(*token);
    const auto open = ++token;
    for (int depth = 1; depth > 0 && token + 1 < specifier.end();) depth += depth_change(*++token);
    if (reaches_table(scope, name)) attributes.push_back({name, {open, token + 1}});
  }
  return attributes;
}

std::string annotation_start(llvm::StringRef name) {
  return ("[[clang::annotate(\"" + annotation_prefix + name + "\", ").str();
}

/// Sees each token once, after macro expansion and just before the parser does.
class Translator {
public:
  explicit Translator(clang::Preprocessor& preprocessor) : preprocessor_{preprocessor} {}

  /// It runs for half a million tokens of every file, and nearly all need only be remembered.
  void operator()(const Token& token) {
    if (is_busy_ || token.isOneOf(tok::l_square, tok::kw___attribute)) return examine(token);
    remember(token);
  }

private:
  void remember(const Token& token) {
    recent_ = {token.getKind(), recent_[0], recent_[1], recent_[2]};
  }

  [[gnu::noinline]] void examine(const Token& token) {
    translate(token);
    is_busy_ = specifier_depth_ > 0 || in_gnu_attribute_ || !waiting_.empty();
  }

  void translate(const Token& token) {
    if (specifier_depth_ > 0) return read_specifier(token);
    if (skips_gnu_attribute(token)) return;
    if (token.is(tok::l_square) && recent_[0] == tok::l_square) {
      specifier_depth_ = 2;
      recent_ = {recent_[1], recent_[2], recent_[3], tok::unknown};
      if (!waiting_.empty()) --waiting_depth_;
      return;
    }
    remember(token);
    if (!waiting_.empty()) look_for_body(token);
  }

  /// Its last parenthesis, as after SYCL_EXTERNAL, must not pass for the end of the parameters.
  bool skips_gnu_attribute(const Token& token) {
    if (token.is(tok::kw___attribute)) return in_gnu_attribute_ = true;
    if (!in_gnu_attribute_) return false;
    gnu_depth_ += depth_change(token);
    in_gnu_attribute_ = gnu_depth_ > 0;
    return true;
  }

  void read_specifier(const Token& token) {
    specifier_depth_ += depth_change(token);
    specifier_.push_back(token);
    if (specifier_depth_ > 0) return;

    const std::vector<Attribute> attributes = attributes_in(std::exchange(specifier_, {}));
    if (attributes.empty()) return;
    if (!follows_parameters()) return annotate_declaration(attributes);
    if (waiting_.empty()) waiting_depth_ = 0;
    llvm::append_range(waiting_, attributes);
  }

  bool follows_parameters() const {
    if (recent_[0] == tok::r_paren)
      return recent_[1] != tok::l_paren || recent_[2] != tok::kw_operator;
    return llvm::is_contained({tok::kw_const, tok::kw_volatile, tok::kw_mutable, tok::kw_noexcept,
                               tok::kw_constexpr, tok::kw_static, tok::amp, tok::ampamp},
                              recent_[0]);
  }

  void look_for_body(const Token& token) {
    waiting_depth_ += depth_change(token);
    if (waiting_depth_ > 0 || !token.isOneOf(tok::l_brace, tok::semi)) return;
    const std::vector<Attribute> attributes = std::exchange(waiting_, {});
    if (token.is(tok::l_brace)) return annotate_body(attributes);
    clang::DiagnosticsEngine& diagnostics = preprocessor_.getDiagnostics();
    const unsigned misplaced = diagnostics.getCustomDiagID(
        clang::DiagnosticsEngine::Error,
        "on a declaration with no body, a kernel attribute must come before the parameters: "
        "write 'void operator() [[attribute]] (...)'");
    diagnostics.Report(token.getLocation(), misplaced);
  }

  void annotate_declaration(const std::vector<Attribute>& attributes) {
    for (const auto& [name, arguments] : attributes)
      insert(annotation_start(name) + "::falx::attribute_values", arguments, ")]]");
  }

  /// Named in an annotation itself, a local constant would have to be captured by the lambda.
  void annotate_body(const std::vector<Attribute>& attributes) {
    for (const auto& [name, arguments] : attributes)
      insert("{ constexpr auto __falx_values = ::falx::attribute_values", arguments,
             "; [[maybe_unused]]" + annotation_start(name) +
                 "__falx_values)]] char __falx_attribute = 0; }");
  }

  /// The tokens of `text`, from a system buffer to keep warnings away from them.
  const Tokens& spell(const std::string& text) {
    const auto [entry, is_new] = spelled_.try_emplace(text);
    if (!is_new) return entry->second;
    clang::SourceManager& sources = preprocessor_.getSourceManager();
    const clang::FileID file = sources.createFileID(
        llvm::MemoryBuffer::getMemBufferCopy(entry->first(), "<kernel attribute>"),
        clang::SrcMgr::C_System);
    clang::Lexer lexer{file, sources.getBufferOrFake(file), sources, preprocessor_.getLangOpts()};
    Token token{};
    for (lexer.LexFromRawLexer(token); token.isNot(tok::eof); lexer.LexFromRawLexer(token)) {
      if (token.is(tok::raw_identifier)) preprocessor_.LookUpIdentifierInfo(token);
      entry->second.push_back(token);
    }
    return entry->second;
  }

  /// Has the parser read these next.
  void insert(const std::string& before, const Tokens& middle, const std::string& after) {
    Tokens tokens;
    // As if from a macro, so that errors and line tables point at the user's attribute.
    const auto expand = [&, at = middle.front().getLocation()](const std::string& text) {
      clang::SourceManager& sources = preprocessor_.getSourceManager();
      const Tokens& spelled = spell(text);
      const clang::SourceLocation start =
          sources.createExpansionLoc(spelled.front().getLocation(), at, at, text.size());
      for (Token token : spelled) {
        token.setLocation(start.getLocWithOffset(sources.getFileOffset(token.getLocation())));
        tokens.push_back(token);
      }
    };
    expand(before);
    llvm::append_range(tokens, middle);
    expand(after);
    auto copy = std::make_unique<Token[]>(tokens.size());
    llvm::copy(tokens, copy.get());
    preprocessor_.EnterTokenStream(std::move(copy), tokens.size(), /*DisableMacroExpansion=*/true,
                                   /*IsReinject=*/false);
  }

  clang::Preprocessor& preprocessor_;
  llvm::StringMap<Tokens> spelled_;
  std::array<tok::TokenKind, 4> recent_{};  ///< The last tokens outside `[[ ]]`, newest first.
  Tokens specifier_;                        ///< Of the open `[[`.
  int specifier_depth_ = 0;
  bool in_gnu_attribute_ = false;
  int gnu_depth_ = 0;
  std::vector<Attribute> waiting_;  ///< For the next function body.
  int waiting_depth_ = 0;
  bool is_busy_ = false;
};

}  // namespace

void translate_kernel_attributes(clang::Preprocessor& preprocessor) {
  preprocessor.setTokenWatcher(Translator{preprocessor});
}

}  // namespace falx::plugin
