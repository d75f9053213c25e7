#include "models/smv/tokenizer.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <format>
#include <utility>

namespace tactus::detail::models::smv {
namespace {

constexpr auto kSectionKeywords = std::to_array<std::string_view>(
    {"MODULE",     "VAR",  "IVAR",    "FROZENVAR", "DEFINE",    "MDEFINE",  "CONSTANTS",
     "ASSIGN",     "INIT", "TRANS",   "INVAR",     "ISA",       "FAIRNESS", "JUSTICE",
     "COMPASSION", "SPEC", "CTLSPEC", "LTLSPEC",   "INVARSPEC", "PSLSPEC",  "COMPUTE"});
constexpr auto kLongSymbols =
    std::to_array<std::string_view>({"<->", "->", ":=", "::", "..", "!=", "<=", ">=", "<<", ">>"});

bool isDigit(char character) {
  return std::isdigit(static_cast<unsigned char>(character)) != 0;
}

bool isWordCharacter(char character) {
  return std::isalnum(static_cast<unsigned char>(character)) != 0 || character == '_';
}

std::string_view findLeadingToken(std::string_view text) {
  if (text.empty()) return text;
  if (!isWordCharacter(text[0])) {
    const auto symbol = std::ranges::find_if(
        kLongSymbols, [&](std::string_view candidate) { return text.starts_with(candidate); });
    return text.substr(0, symbol == kLongSymbols.end() ? 1 : symbol->size());
  }
  const auto continuesName = [&](std::string_view rest) {
    return !isDigit(text[0]) && std::string_view("-$#").contains(rest[0]) &&
           !rest.starts_with("->");
  };
  std::size_t length = 1;
  while (length < text.size() &&
         (isWordCharacter(text[length]) || continuesName(text.substr(length))))
    ++length;
  return text.substr(0, length);
}

}  // namespace

Tokenizer::Tokenizer(std::string_view text)
    : scanner_(text, text::Scanner::CommentStyle::DashesWithBlocks),
      token_(findLeadingToken(scanner_.getRemainingText())) {}

std::string_view Tokenizer::peekSecond() const {
  Tokenizer rest = *this;
  rest.take();
  return rest.peek();
}

bool Tokenizer::isAtName() const {
  return !isAtSectionEnd() && isWordCharacter(token_[0]) && !isDigit(token_[0]);
}

bool Tokenizer::isAtNumber() const {
  return !token_.empty() && isDigit(token_[0]);
}

bool Tokenizer::isAtSectionEnd() const {
  return token_.empty() || std::ranges::contains(kSectionKeywords, token_);
}

std::string_view Tokenizer::take() {
  scanner_.take(token_.size());
  return std::exchange(token_, findLeadingToken(scanner_.getRemainingText()));
}

bool Tokenizer::accept(std::string_view token) {
  if (token_ != token) return false;
  take();
  return true;
}

void Tokenizer::expect(std::string_view token) {
  if (!accept(token)) scanner_.failExpecting(std::format("'{}'", token));
}

std::string_view Tokenizer::takeName(std::string_view description) {
  if (!isAtName()) scanner_.failExpecting(description);
  return take();
}

std::string formatTokens(std::string_view text) {
  std::string line;
  const char* previousEnd = text.data();
  for (Tokenizer tokens(text); !tokens.peek().empty();) {
    const std::string_view token = tokens.take();
    line.append(token.data() == previousEnd ? "" : " ").append(token);
    previousEnd = token.data() + token.size();
  }
  return line;
}

}  // namespace tactus::detail::models::smv
