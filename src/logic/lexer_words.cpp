// The lexer's part for Tactus's own syntax, in which a word may be an atom or several tokens.
#include <algorithm>
#include <format>

#include "logic/lexer.hpp"
#include "logic/words.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::logic {
namespace {

std::vector<std::string_view> splitIntoLetters(std::string_view letters) {
  std::vector<std::string_view> pieces;
  pieces.reserve(letters.size());
  for (std::size_t i = 0; i < letters.size(); ++i) pieces.push_back(letters.substr(i, 1));
  return pieces;
}

bool startsWithOperand(std::string_view text) {
  const std::string_view ahead = skipSpacesAndComments(text);
  if (ahead.empty() || std::string_view(")];").contains(ahead[0])) return false;
  if (const std::string_view word = getLeadingWord(ahead); !word.empty())
    return !isInfix(findKeyword(word).value_or(Op::Atom));
  const Symbol* symbol = matchSymbol(ahead, Syntax::Tactus);
  return symbol == nullptr || !isInfix(symbol->op);
}

// Whether the word before `rest` cannot be an atom, since an operand follows. In a run of `S` and
// `T`, operators alternate with atoms, so the end of the run decides.
bool isPrefixOfOperand(std::string_view rest) {
  for (bool isEvenRun = true;; isEvenRun = !isEvenRun) {
    rest = skipSpacesAndComments(rest);
    const std::string_view word = getLeadingWord(rest);
    if (!isInfix(findContextualKeyword(word).value_or(Op::Atom))) {
      const bool startsWithInfix =
          !splitShortAtoms(word, {.isAfterOperand = true, .isBeforeOperand = true}).empty();
      return (startsWithOperand(rest) && !startsWithInfix) == isEvenRun;
    }
    rest.remove_prefix(word.size());
  }
}

}  // namespace

bool Lexer::scanNativeToken() {
  if (!getLeadingWord(rest_).empty()) {
    scanWord();
  } else if (const Symbol* symbol = matchSymbol(rest_, Syntax::Tactus)) {
    Symbol reading = *symbol;
    if (options_.hasFrames && symbol->op == Op::Always) reading.op = Op::Box;
    if (options_.hasFrames && symbol->op == Op::Eventually) reading.op = Op::Diamond;
    scanSymbol(reading);
  } else if (const std::string_view start = rest_; accept("<>") || accept("[]")) {
    const bool isDiamond = start[0] == '<';
    if (options_.hasFrames) {
      emit(isDiamond ? Op::Diamond : Op::Box, getTextSince(start));
      return true;
    }
    if (options_.logic != Logic::Linear) {
      fail(isDiamond
               ? "'<>' is ambiguous: write F for eventually, Diamond for some successor, or "
                 "<<a>> for a coalition"
               : "'[]' is ambiguous: write G for always, Box for all successors, or [[a]] for "
                 "a coalition",
           start);
    }
    emit(isDiamond ? Op::Eventually : Op::Always, getTextSince(start));
  } else {
    return false;
  }
  if (isTemporal(queue_.back().op) && areBoundsNext()) scanBounds();
  return true;
}

void Lexer::scanWord() {
  const std::string_view source = getLeadingWord(rest_);
  rest_.remove_prefix(source.size());
  if (const std::optional<Op> keyword = findKeyword(source)) return emit(*keyword, source);
  if (source[0] >= '0' && source[0] <= '9') {
    fail(std::format("an atom cannot start with a digit; write \"{}\" in quotes",
                     text::abbreviateText(source)),
         source);
  }
  if (!isAfterOperand_ && !rest_.starts_with('{') && scanReference(source, false)) return;
  if (scanKnowledge(source) || scanContextualKeyword(source) || scanConstructor(source)) return;

  const std::string word = text::normalizeUnicode(source);
  const WordContext context{.isAfterOperand = isAfterOperand_, .isBeforeOperand = isOperandNext()};
  const bool isRunOfOperators = countPrefixLetters(word) == word.size() && context.isBeforeOperand;
  if (!isAfterOperand_ && !isRunOfOperators && isDeclared(word))
    return emitDeclaredWord(word, source);
  if (const auto pieces = splitShortAtoms(word, context); !pieces.empty())
    return emitPieces(pieces, word, source);
  if (const std::size_t length = findAmbiguousPrefix(word); length > 0) {
    const std::string_view atom = std::string_view(word).substr(length);
    if (!options_.validateAtom) fail(describeAmbiguity({word, {atom}}), source);
    std::vector<std::string_view> pieces =
        splitIntoLetters(std::string_view(word).substr(0, length));
    pieces.push_back(atom);
    return emitPieces(pieces, word, source);
  }
  if (hasDeclaredAtoms()) rejectDeclaredSplit(word, source);
  emitUnquotedAtom(word, source);
}

void Lexer::emitDeclaredWord(const std::string& word, std::string_view source) {
  if (scanReference(source, true)) return;
  if (!options_.prefersDeclaredAtoms) rejectDeclaredSplit(word, source);
  emitAtom(word, source);
}

void Lexer::rejectDeclaredSplit(std::string_view word, std::string_view source) const {
  for (const WordSplit& split : listWordSplits(word, options_.logic)) {
    if (std::ranges::all_of(split.atoms, [&](std::string_view atom) { return isDeclared(atom); }))
      fail(describeAmbiguity(split), source);
  }
}

// `pieces` are views into `word`, which is `source` in normal form.
void Lexer::emitPieces(const std::vector<std::string_view>& pieces, std::string_view word,
                       std::string_view source) {
  const bool isNormalized = word == source;
  for (const std::string_view piece : pieces) {
    const auto offset = static_cast<std::size_t>(piece.data() - word.data());
    const std::string_view pieceSource =
        isNormalized ? source.substr(offset, piece.size()) : source;
    if (const std::optional<Op> op = findKeyword(piece)) {
      emit(*op, pieceSource);
    } else {
      emitUnquotedAtom(std::string(piece), pieceSource);
    }
  }
}

void Lexer::emitUnquotedAtom(const std::string& word, std::string_view source) {
  if (scanReference(source, true)) return;
  const Overline overline = isDeclared(word) ? Overline() : findOverline(word);
  if (overline.kind == Overline::Kind::Partial) {
    fail(std::format("the overline on '{}' must cover one whole atom, once; write ~ for not",
                     text::abbreviateText(word)),
         source);
  }
  const bool isNegated = overline.kind == Overline::Kind::Negation;
  const std::string& name = isNegated ? overline.atom : word;
  emitAtom(name, source);
  const std::size_t index = base::toIndex(formulas_.getAtom(queue_.back().operand));
  isSeenUnquoted_.resize(formulas_.getAtomCount());
  if (!hasDeclaredAtoms() && !isSeenUnquoted_[index]) ambiguousWords_.add(name, source);
  isSeenUnquoted_[index] = true;
  if (isNegated) negateLastOperand();
}

// `K{a}`, also at the end of a run such as `AGK{a}`.
bool Lexer::scanKnowledge(std::string_view word) {
  if (!rest_.starts_with('{')) return false;
  const std::string_view afterWord = rest_;
  for (std::size_t run = 0, maxRun = countPrefixLetters(word); run <= maxRun; ++run) {
    const std::string_view start(word.data() + run, afterWord.data() + afterWord.size());
    const Symbol* symbol = matchSymbol(start, Syntax::Tactus);
    if (symbol == nullptr || !isEpistemic(symbol->op)) continue;
    emitPieces(splitIntoLetters(word.substr(0, run)), word, word);
    rest_ = start;
    scanSymbol(*symbol);
    const std::string_view source = queue_.back().text;
    const std::size_t size = formulas_.getMembers(queue_.back().coalition).size();
    if (symbol->op == Op::Deontic && options_.vocabulary != nullptr &&
        !options_.vocabulary->hasRedStates)
      fail("O refers to red states, which only ISPL models have", source);
    if (symbol->op == Op::Deontic && size != 1) fail("O takes one agent", source);
    if (size == 0) fail("knowledge needs an agent, as in K{a}", source);
    if (size > 1 && symbol->op == Op::Knows)
      fail("K takes one agent; a group has EK, DK or CK", source);
    return true;
  }
  return false;
}

// `S` and `T` are operators after an operand, and the prefixes such as `O` before one.
bool Lexer::scanContextualKeyword(std::string_view word) {
  const std::optional<Op> op = findContextualKeyword(word);
  if (!op || hasConstructor_ || isInfix(*op) != isAfterOperand_) return false;
  if (!isAfterOperand_ && !isPrefixOfOperand(rest_)) return false;
  emit(*op, word);
  return true;
}

// The constructors of haskell-verifier. With no operand after it, such a word is an atom.
bool Lexer::scanConstructor(std::string_view word) {
  const std::optional<Op> op = findConstructor(word);
  if (!op || !isOperandNext()) return false;
  if (op == Op::Not) {
    emit(Op::Not, word);
  } else if (isInfix(*op)) {
    hasConstructor_ = true;
    queue_.push_back({.kind = Token::Kind::Constructor, .text = word, .op = *op});
  } else {
    skipBlanks();
    const std::string_view argument = peekWord();
    if (op == Op::Atom) {
      if (argument != "\"") failExpecting("a name in quotes", argument);
      const std::string name = scanQuoted();
      emitAtom(name, getTextSince(argument));
    } else {
      const Op value = findKeyword(argument).value_or(Op::Atom);
      if (value != Op::True && value != Op::False) failExpecting("True or False", argument);
      accept(argument);
      emit(value, argument);
    }
  }
  return true;
}

bool Lexer::isOperandNext() const {
  return startsWithOperand(rest_);
}

}  // namespace tactus::detail::logic
