// The lexer's part for the syntaxes of Spot, tatl and TATL. As in their scanners, the longest match
// wins, and an operator wins a tie with an atom.
#include <algorithm>

#include "logic/lexer.hpp"

namespace tactus::detail::logic {
namespace {

constexpr std::string_view kDigits = "0123456789";

}  // namespace

bool Lexer::scanForeignToken() {
  const Symbol* symbol = matchSymbol(rest_, options_.syntax);
  const std::size_t atomLength = measureForeignAtom();
  const bool isSpot = options_.syntax == Syntax::Spot;
  if (atomLength > (symbol == nullptr ? 0 : symbol->text.size())) {
    const std::string_view name = rest_.substr(0, atomLength);
    rest_.remove_prefix(atomLength);
    emitAtom(name, name);
    if (isSpot) scanSpotSuffix();
    return true;
  }
  if (symbol == nullptr) return false;
  scanSymbol(*symbol);
  if (isSpot && symbol->text.size() == 1 && isTemporal(symbol->op) && !isInfix(symbol->op)) {
    skipBlanks();
    if (rest_.starts_with('[') && !rest_.starts_with("[]")) scanBounds();
  }
  return true;
}

std::size_t Lexer::measureForeignAtom() const {
  bool isStart = syntax_.atomStart.contains(rest_[0]);
  if (options_.syntax == Syntax::Spot) {
    // `F1` is an atom, and so is `Req`, except after an operand, where it is `R eq`.
    const Op letter = findKeyword(rest_.substr(0, 1)).value_or(Op::Atom);
    if (isInfix(letter) && isAfterOperand_) return 0;
    isStart = isStart || (isTemporal(letter) && rest_.size() > 1 && kDigits.contains(rest_[1]));
  }
  return isStart ? std::min(rest_.find_first_not_of(syntax_.atomRest), rest_.size()) : 0;
}

// Wring's `=0` and `=1`, or a combining overline or macron.
void Lexer::scanSpotSuffix() {
  const std::string_view afterAtom = rest_;
  skipBlanks();
  if (accept("=0") || accept("\u0305") || accept("\u0304")) {
    negateLastOperand();
  } else if (!accept("=1")) {
    rest_ = afterAtom;
  }
}

// These comments nest.
bool Lexer::skipSpotComment() {
  const std::string_view start = rest_;
  if (!accept("/*")) return false;
  for (std::size_t depth = 1; depth > 0;) {
    if (rest_.empty()) fail("this comment is never closed", start);
    if (accept("/*")) {
      ++depth;
    } else if (accept("*/")) {
      --depth;
    } else {
      rest_.remove_prefix(1);
    }
  }
  return true;
}

}  // namespace tactus::detail::logic
