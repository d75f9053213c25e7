#include "logic/lexer.hpp"

#include <algorithm>
#include <format>
#include <utility>

#include "logic/comparison_parser.hpp"
#include "logic/expansion/definitions.hpp"
#include "logic/words.hpp"
#include "text/input_error.hpp"
#include "text/spelling.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::logic {

std::string_view skipSpacesAndComments(std::string_view text) {
  for (text = text::stripLeadingSpaces(text); text.starts_with('#');
       text = text::stripLeadingSpaces(text))
    text::takeLine(text);
  return text;
}

Lexer::Lexer(std::string_view text, FormulaManager& formulas, const ParseOptions& options,
             Definitions* definitions)
    : text_(options.enclosingText.empty() ? text : options.enclosingText),
      rest_(skipSpacesAndComments(text)),
      formulas_(formulas),
      options_(options),
      syntax_(getSyntaxInfo(options.syntax)),
      definitions_(options.syntax == Syntax::Tactus ? definitions : nullptr),
      mayHaveComparison_(options.syntax == Syntax::Tactus && !options.validateAtom &&
                         mayContainComparison(text)),
      validatedComparisonCount_(formulas.getComparisonAtoms().size()),
      ambiguousWords_(text_, options.logic) {}

Lexer::Position Lexer::exchangePosition(Position position) {
  std::swap(rest_, position.rest);
  queue_.swap(position.queue);
  std::swap(queueIndex_, position.queueIndex);
  std::swap(isAfterOperand_, position.isAfterOperand);
  return position;
}

Token Lexer::readToken() {
  if (queueIndex_ == queue_.size()) {
    queue_.clear();
    queueIndex_ = 0;
    scan();
  }
  const Token& token = queue_[queueIndex_++];
  isAfterOperand_ = token.kind == Token::Kind::Operand || token.kind == Token::Kind::Close;
  return token;
}

void Lexer::fail(std::string message, std::string_view source) const {
  throw text::InputError(std::move(message), text_, source);
}

void Lexer::failExpecting(std::string_view expected, std::string_view found,
                          std::string_view hint) const {
  if (!found.empty() && (found[0] == '\0' || !text::decodeFirstCharacter(found).code)) {
    fail("this is not UTF-8 text; save it as UTF-8", found);
  }
  const std::string foundText =
      found.empty() ? "the end of the input" : std::format("'{}'", text::abbreviateText(found));
  const std::string syntax =
      options_.syntax == Syntax::Tactus ? "" : std::format(" in the syntax {}", syntax_.name);
  fail(std::format("expected {}{}, found {}{}", expected, syntax, foundText, hint), found);
}

void Lexer::scan() {
  const std::string_view afterLastToken = rest_.substr(0, 0);
  skipBlanks();
  const std::string_view start = rest_;
  if (scanComparison()) return;
  if (rest_.empty()) {
    queue_.push_back({.kind = Token::Kind::End, .text = afterLastToken});
  } else if (rest_[0] == '"' && syntax_.hasQuotes) {
    const std::string name = scanQuoted();
    if (scanReference(getTextSince(start), true)) return;
    emitAtom(name, getTextSince(start));
    if (options_.syntax == Syntax::Spot) scanSpotSuffix();
  } else if (!(options_.syntax == Syntax::Tactus ? scanNativeToken() : scanForeignToken()) &&
             !scanPunctuation()) {
    const bool isSere = options_.syntax == Syntax::Spot && rest_[0] == '{';
    failExpecting(isAfterOperand_ ? "an operator such as &, | or U" : "a formula", peekWord(),
                  isSere ? "; PSL's regular expressions are not supported" : "");
  }
}

bool Lexer::scanPunctuation() {
  const char c = rest_[0];
  Token token{.text = rest_.substr(0, 1)};
  if (c == '(' || (c == '[' && syntax_.hasSquareBrackets)) {
    token.kind = Token::Kind::Open;
  } else if (c == ')' || (c == ']' && syntax_.hasSquareBrackets)) {
    token.kind = Token::Kind::Close;
  } else if (c == ';' && syntax_.hasLists) {
    token.kind = Token::Kind::Semicolon;
    token.op = Op::And;
  } else {
    return false;
  }
  rest_.remove_prefix(1);
  queue_.push_back(token);
  return true;
}

void Lexer::scanSymbol(const Symbol& symbol) {
  const std::string_view start = rest_;
  rest_.remove_prefix(symbol.text.size());
  const Coalition coalition = symbol.closer.empty()
                                  ? kEmptyCoalition
                                  : formulas_.internCoalition(scanAgents(symbol.closer));
  emit(symbol.op, getTextSince(start), coalition);
}

std::vector<AgentId> Lexer::scanAgents(std::string_view closer) {
  const std::string alternative = closer.empty() ? "" : std::format(" or '{}'", closer);
  std::vector<AgentId> members;
  const auto addMember = [&](const std::string& name, std::string_view source) {
    if (options_.vocabulary != nullptr && !options_.vocabulary->agents.find(name))
      fail(text::formatUnknownName("agent", name, options_.vocabulary->agents), source);
    members.push_back(formulas_.internAgent(name));
  };
  skipBlanks();
  for (bool isFirst = true; closer.empty() ? !rest_.empty() : !accept(closer); isFirst = false) {
    if (!isFirst && !accept(",")) failExpecting("','" + alternative, peekWord());
    skipBlanks();
    const std::string_view source = peekWord();
    if (isAgentReferenceNext()) {
      for (const std::string& name : definitions_->takeAgents(rest_)) addMember(name, source);
    } else {
      const std::string name = scanAgent();
      if (name.empty()) failExpecting("an agent" + (isFirst ? alternative : ""), source);
      addMember(name, source);
    }
    skipBlanks();
  }
  return members;
}

bool Lexer::isAgentReferenceNext() const {
  if (definitions_ == nullptr) return false;
  const std::size_t length = getLeadingWord(rest_).size();
  return definitions_->isConstructNext(rest_) ||
         (length > 0 && rest_.substr(length).starts_with('['));
}

// Emits the expansion of what starts at `word`, unless that is a plain atom. `word` has been
// consumed, and may be an inner piece of the last word.
bool Lexer::scanReference(std::string_view word, bool allowsIndex) {
  if (definitions_ == nullptr) return false;
  const bool isLastPiece = word.data() + word.size() == rest_.data();
  const std::string_view start(word.data(), word.size() + (isLastPiece ? rest_.size() : 0));
  const bool hasIndex = allowsIndex && isLastPiece && rest_.starts_with('[') && !hasConstructor_;
  if (!hasIndex && !definitions_->isConstructNext(start)) return false;
  std::string_view rest = start;
  const FormulaId operand = definitions_->takeFormula(rest);
  if (isLastPiece) rest_ = rest;
  queue_.push_back({.kind = Token::Kind::Operand,
                    .text = start.substr(0, start.size() - rest.size()),
                    .operand = operand});
  return true;
}

std::string Lexer::scanAgent() {
  if (rest_.starts_with('"') && syntax_.hasQuotes) return scanQuoted();
  std::string_view name = syntax_.agentCharacters.empty()
                              ? getLeadingWord(rest_)
                              : rest_.substr(0, rest_.find_first_not_of(syntax_.agentCharacters));
  rest_.remove_prefix(name.size());
  // TATL's agents are integers.
  while (options_.syntax == Syntax::TatlOcaml && name.size() > 1 && name[0] == '0')
    name.remove_prefix(1);
  return text::normalizeUnicode(name);
}

std::string Lexer::scanQuoted() {
  const std::string_view start = rest_;
  rest_.remove_prefix(1);
  std::string name = text::takeQuotedName(rest_, "\"", start, text_);
  if (options_.syntax == Syntax::Spot) {
    // There a backslash escapes any character.
    const std::string_view quoted = getTextSince(start);
    name.clear();
    for (std::size_t i = 1; i + 1 < quoted.size(); ++i) name += quoted[quoted[i] == '\\' ? ++i : i];
  }
  return text::normalizeUnicode(name);
}

void Lexer::emit(Op op, std::string_view source, Coalition coalition) {
  if (op == Op::True || op == Op::False) {
    queue_.push_back(
        {.kind = Token::Kind::Operand, .text = source, .operand = op == Op::True ? kTrue : kFalse});
    return;
  }
  const auto kind = isInfix(op) ? Token::Kind::Infix : Token::Kind::Prefix;
  queue_.push_back({.kind = kind, .text = source, .op = op, .coalition = coalition});
}

void Lexer::validateAtom(std::string_view name, std::string_view source) const {
  if (hasDeclaredAtoms() && !isDeclared(name)) {
    fail(options_.validateAtom ? options_.validateAtom(name)
                               : text::formatUnknownName("atom", name, options_.vocabulary->atoms),
         source);
  }
}

FormulaId Lexer::makeAtom(std::string_view name, std::string_view source) {
  validateAtom(name, source);
  const FormulaId atom = formulas_.makeAtom(name);
  if (!hasDeclaredAtoms() && formulas_.findComparison(formulas_.getAtom(atom)) != nullptr)
    fail("this atom has the text of a comparison; rename it, or remove the quotes", source);
  return atom;
}

void Lexer::emitAtom(std::string_view name, std::string_view source) {
  queue_.push_back(
      {.kind = Token::Kind::Operand, .text = source, .operand = makeAtom(name, source)});
}

void Lexer::negateLastOperand() {
  queue_.back().operand = formulas_.make(Op::Not, {queue_.back().operand});
}

void Lexer::skipBlanks() {
  rest_ = skipSpacesAndComments(rest_);
  while (options_.syntax == Syntax::Spot && skipSpotComment()) rest_ = skipSpacesAndComments(rest_);
}

bool Lexer::accept(std::string_view spelling) {
  if (!rest_.starts_with(spelling)) return false;
  rest_.remove_prefix(spelling.size());
  return true;
}

bool Lexer::hasDeclaredAtoms() const {
  return options_.validateAtom || options_.vocabulary != nullptr;
}

bool Lexer::isDeclared(std::string_view atom) const {
  if (options_.validateAtom) return options_.validateAtom(atom).empty();
  return options_.vocabulary != nullptr && options_.vocabulary->atoms.find(atom);
}

std::string_view Lexer::peekWord() const {
  const std::string_view word = getLeadingWord(rest_);
  return word.empty() ? text::getFirstCharacters(rest_, 1) : word;
}

std::string_view Lexer::getTextSince(std::string_view start) const {
  return {start.data(), rest_.data()};
}

}  // namespace tactus::detail::logic
