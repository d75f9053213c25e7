#include "logic/syntax.hpp"

#include <algorithm>
#include <cstddef>
#include <ranges>
#include <utility>

#include "text/input_error.hpp"
#include "text/spelling.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::logic {
namespace {

constexpr std::string_view kAsciiNameCharacters =
    "0123456789abcdefghijklmnopqrstuvwxyz_.ABCDEHIJKLMNOPQRSTUVWYZFGX";

// The characters of that list from `first` to `last`.
consteval std::string_view selectCharacters(char first, char last) {
  const std::size_t start = kAsciiNameCharacters.find(first);
  return kAsciiNameCharacters.substr(start, kAsciiNameCharacters.find(last) + 1 - start);
}

constexpr std::array<SyntaxInfo, kSyntaxCount> kSyntaxes{{
    {.syntax = Syntax::Tactus,
     .name = "tactus",
     .hasQuotes = true,
     .hasSquareBrackets = true,
     .hasLists = true},
    {.syntax = Syntax::Spot,
     .name = "spot",
     .atomStart = selectCharacters('a', 'Z'),
     .atomRest = kAsciiNameCharacters,
     .hasQuotes = true},
    {.syntax = Syntax::Tatl,
     .name = "tatl",
     .atomStart = selectCharacters('0', '_'),
     .atomRest = selectCharacters('0', '_'),
     .agentCharacters = selectCharacters('0', '_'),
     .hasSquareBrackets = true},
    {.syntax = Syntax::TatlOcaml,
     .name = "tatl-ocaml",
     .atomStart = selectCharacters('a', 'z'),
     .atomRest = selectCharacters('0', 'z'),
     .agentCharacters = selectCharacters('0', '9'),
     .hasLists = true},
}};

constexpr Symbol makeSymbol(std::string_view spelling, Op op) {
  const std::size_t agents = spelling.find('_');
  return {spelling.substr(0, agents),
          agents == std::string_view::npos ? "" : spelling.substr(agents + 1), op};
}

constexpr char toLowerAscii(char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

// The symbols of one syntax, in buckets by their first byte in lower case, and longest first.
class SymbolTable {
 public:
  consteval explicit SymbolTable(Syntax syntax) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < kOperatorCount; ++i) {
      const Notation& notation = kOperatorTable[i].getNotation(syntax);
      if (notation.isContextual) continue;
      for (const auto spelling : std::views::split(notation.spellings, ' '))
        symbols_.at(count++) = makeSymbol(std::string_view(spelling), static_cast<Op>(i));
    }
    const auto used = std::span(symbols_).first(count);
    std::ranges::sort(used, {}, [](const Symbol& symbol) {
      return std::pair(getBucketIndex(symbol.text), -std::ssize(symbol.text));
    });
    for (const Symbol& symbol : used) ++starts_[getBucketIndex(symbol.text) + 1];
    for (std::size_t i = 1; i < starts_.size(); ++i)
      starts_[i] = static_cast<std::uint8_t>(starts_[i] + starts_[i - 1]);
  }

  [[nodiscard]] std::span<const Symbol> getCandidates(std::string_view text) const {
    const std::size_t bucket = getBucketIndex(text);
    return std::span(symbols_).first(starts_[bucket + 1]).subspan(starts_[bucket]);
  }

 private:
  static constexpr std::size_t getBucketIndex(std::string_view text) {
    return static_cast<unsigned char>(toLowerAscii(text[0]));
  }

  std::array<Symbol, 80> symbols_{};
  std::array<std::uint8_t, 257> starts_{};
};

constexpr std::array<SymbolTable, kSyntaxCount> kSymbolTables{
    SymbolTable(Syntax::Tactus), SymbolTable(Syntax::Spot), SymbolTable(Syntax::Tatl),
    SymbolTable(Syntax::TatlOcaml)};

bool startsWithSymbol(std::string_view text, const Symbol& symbol) {
  if (symbol.op != Op::True && symbol.op != Op::False) return text.starts_with(symbol.text);
  return std::ranges::equal(text.substr(0, symbol.text.size()), symbol.text, {}, toLowerAscii);
}

}  // namespace

const SyntaxInfo& getSyntaxInfo(Syntax syntax) {
  return kSyntaxes.at(std::to_underlying(syntax));
}

Syntax parseSyntaxName(std::string_view name) {
  for (const SyntaxInfo& info : kSyntaxes) {
    if (info.name == text::toLowerCase(name)) return info.syntax;
  }
  throw text::InputError(text::formatUnknownName("syntax", name, kSyntaxCount,
                                                 [](std::size_t i) { return kSyntaxes[i].name; }));
}

const Symbol* matchSymbol(std::string_view text, Syntax syntax) {
  if (text.empty()) return nullptr;
  for (const Symbol& symbol : kSymbolTables.at(std::to_underlying(syntax)).getCandidates(text)) {
    if (startsWithSymbol(text, symbol)) return &symbol;
  }
  return nullptr;
}

Symbol getPrintedSymbol(Op op) {
  const std::string_view spellings =
      getOperatorInfo(op == Op::Postpone ? Op::Next : op).getNotation(Syntax::Tactus).spellings;
  return makeSymbol(spellings.substr(0, spellings.find(' ')), op);
}

std::optional<Op> findKeyword(std::string_view word) {
  const Symbol* symbol = matchSymbol(word, Syntax::Tactus);
  if (symbol == nullptr || symbol->text.size() != word.size()) return std::nullopt;
  return symbol->op;
}

std::optional<Op> findContextualKeyword(std::string_view word) {
  if (word.empty() || word.size() > 2 || word.back() < 'A' || word.back() > 'Z')
    return std::nullopt;
  const auto row = std::ranges::find_if(kOperatorTable, [&](const OperatorInfo& info) {
    const Notation& notation = info.getNotation(Syntax::Tactus);
    return notation.isContextual && notation.spellings == word;
  });
  if (row == kOperatorTable.end()) return std::nullopt;
  return static_cast<Op>(row - kOperatorTable.begin());
}

std::optional<Op> findConstructor(std::string_view word) {
  if (word.empty() || word[0] < 'A' || word[0] > 'Z') return std::nullopt;
  const auto row = std::ranges::find(kOperatorTable, word, &OperatorInfo::constructor);
  if (row == kOperatorTable.end()) return std::nullopt;
  return static_cast<Op>(row - kOperatorTable.begin());
}

}  // namespace tactus::detail::logic
