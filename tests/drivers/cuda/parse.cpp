#include "ptx.hpp"

#include <algorithm>
#include <memory>
#include <stdexcept>

namespace falx::test::ptx {
namespace {

bool is_word_letter(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
         std::string_view{"_$%.-"}.contains(letter);
}

std::deque<std::string> tokens_of(std::string_view text) {
  std::deque<std::string> tokens;
  for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
    end = at + 1;
    if (text.substr(at).starts_with("//")) {
      end = text.find('\n', at);
    } else if (std::isspace(static_cast<unsigned char>(text[at])) == 0) {
      while (is_word_letter(text[at]) && end < text.size() && is_word_letter(text[end])) ++end;
      tokens.emplace_back(text.substr(at, end - at));
    }
  }
  return tokens;
}

std::uint64_t number_from(const std::string& word) {
  const bool is_real = word.starts_with("0f") || word.starts_with("0d");
  return is_real ? std::stoull(word.substr(2), nullptr, 16) : std::stoull(word, nullptr, 0);
}

class Parser {
public:
  Parser(std::string_view text, Module& module) : tokens_{tokens_of(text)}, module_{module} {}

  void run() {
    while (!tokens_.empty()) statement(next());
  }

private:
  std::string next() {
    std::string token = std::move(tokens_.at(0));
    tokens_.pop_front();
    return token;
  }

  bool take(std::string_view token) {
    if (tokens_.at(0) != token) return false;
    tokens_.pop_front();
    return true;
  }

  void skip_statement() {
    while (next() != ";") continue;
  }

  void statement(const std::string& word) {
    if (word == ".version" || word == ".target" || word == ".address_size") {
      next();
    } else if (word == ".maxntid") {
      module_.max_threads = number_from(next());
    } else if (word == ".reg" || word == ".pragma") {
      skip_statement();
    } else if (word == ".entry" || word == ".func") {
      function(word == ".entry");
    } else if (word == ".global" || word == ".shared" || word == ".local" || word == ".param") {
      variable(word);
    } else if (std::isalpha(word[0]) != 0 || word == "@") {
      instruction(word);
    } else if (word[0] == '$' && take(":")) {
      label(word);
    } else if (word != ".visible" && word != ".extern" && !std::string_view{"{};"}.contains(word)) {
      throw std::runtime_error{"unknown directive " + word};
    }
  }

  void function(bool is_entry) {
    std::erase_if(names_,
                  [](const auto& named) { return named.second.base >= first_own_register; });
    Function made{module_.code.size(), {}};
    const auto parameters = [&] {
      if (!take("(")) return;
      while (!take(")"))
        if (next() == ".param") made.parameters.push_back(variable(is_entry ? ".entry" : ".param"));
    };
    parameters();
    const std::string name = next();
    parameters();
    module_.functions[name] = made;
  }

  Operand variable(std::string_view space) {
    const std::size_t alignment = take(".align") ? number_from(next()) : 8;
    const std::size_t element = number_from(next().substr(2)) / 8;
    const std::string name = next();
    std::size_t bytes = element;
    if (take("[") && !take("]")) {
      bytes *= number_from(next());
      next();
    }
    if (space == ".shared") return names_[name] = {shared_base};
    if (space == ".global") return names_[name] = global(element, bytes, alignment);
    if (space == ".entry") {
      module_.parameter_bytes = bytes;
      return names_[name] = {parameter_base};
    }
    bytes = std::max<std::size_t>(bytes, 8);
    const std::size_t offset = (module_.private_bytes + alignment - 1) / alignment * alignment;
    module_.private_bytes = offset + bytes;
    return names_[name] = {private_base, offset};
  }

  Operand global(std::size_t element, std::size_t bytes, std::size_t alignment) {
    std::size_t room = bytes + alignment;
    void* start = module_.globals.emplace_back(room / sizeof(std::max_align_t) + 1).data();
    auto* place = static_cast<std::byte*>(std::align(alignment, bytes, start, room));
    if (take("="))
      for (const Operand& value : operands())
        place = std::copy_n(reinterpret_cast<const std::byte*>(&value.offset), element, place);
    return {zero, reinterpret_cast<std::uintptr_t>(start)};
  }

  void label(const std::string& name) {
    if (take(".branchtargets"))
      targets_ = operands();
    else
      module_.labels.at(named(name).offset) = module_.code.size();
  }

  Operand named(const std::string& name) {
    if (const auto known = names_.find(name); known != names_.end()) return known->second;
    if (name[0] == '%' && !name.contains('.')) return names_[name] = {module_.registers++};
    if (name[0] != '$') return {zero, number_from(name)};
    module_.labels.emplace_back();
    return names_[name] = {zero, module_.labels.size() - 1};
  }

  /// Up to the end of the statement. Brackets of any kind only group them.
  std::vector<Operand> operands() {
    std::vector<Operand> found;
    for (std::string token = next(); token != ";"; token = next()) {
      if (token == "+")
        found.back().offset += number_from(next());
      else if (const auto function = module_.functions.find(token);
               function != module_.functions.end())
        callee_ = &function->second;
      else if (is_word_letter(token[0]) && token != "generic")
        found.push_back(named(token));
    }
    return found;
  }

  void instruction(const std::string& first) {
    const bool is_guarded = first == "@";
    const bool is_negated = is_guarded && take("!");
    const Operand guard = is_guarded ? named(next()) : Operand{zero, 1};
    const std::string word = is_guarded ? next() : first;
    Instruction& made = module_.code.emplace_back(decode(word));
    const bool starts_with_vector = tokens_.at(0) == "{";
    made.guard = guard;
    made.guard_is_negated = is_negated;
    made.operands = operands();
    made.callee = callee_;
    if (word.starts_with("mov.") && made.operands.size() > 2)
      made.action = starts_with_vector ? Action::unpack : Action::pack;
    // A branch has an index, and the labels that it chooses from.
    if (word.starts_with("bra")) made.operands.emplace(made.operands.begin());
    if (word.starts_with("brx")) {
      made.operands.pop_back();
      made.operands.append_range(targets_);
    }
  }

  std::deque<std::string> tokens_;
  Module& module_;
  std::map<std::string, Operand> names_{{"_", {discarded}},
                                        {"%tid.x", {thread_id}},
                                        {"%ctaid.x", {block_x}},
                                        {"%ctaid.y", {block_y}},
                                        {"%ctaid.z", {block_z}}};
  std::vector<Operand> targets_;
  const Function* callee_ = nullptr;
};

}  // namespace

Module::Module(std::string_view text) { Parser{text, *this}.run(); }

}  // namespace falx::test::ptx
