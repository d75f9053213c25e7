#include "logic/expansion/definitions.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <optional>
#include <ranges>
#include <utility>

#include "logic/decimal.hpp"
#include "logic/expansion/extents.hpp"
#include "logic/lexer.hpp"
#include "logic/words.hpp"
#include "text/input_error.hpp"
#include "text/utf8.hpp"

// NOLINTBEGIN(misc-no-recursion): `NestingGuard` bounds the depth
namespace tactus::detail::logic {
namespace {

constexpr int kSumLevel = 7;
constexpr int kOperandLevel = 9;

// clang-format off
constexpr auto kValueOperators = [] {
  using enum Expression::Kind;
  return std::to_array<ExpressionParser::InfixOperator>({
      {"->", {1, true}, Logical, Op::Implies},
      {"|", {2}, Logical, Op::Or}, {"||", {2}, Logical, Op::Or},
      {"&", {3}, Logical, Op::And}, {"&&", {3}, Logical, Op::And},
      {"in", {4}, Member},
      {"==", {5}, Equal}, {"!=", {5}, NotEqual},
      {"<", {5}, Less}, {"<=", {5}, LessOrEqual}, {">", {5}, Greater}, {">=", {5}, GreaterOrEqual},
      {"..", {6}, Range},
      {"+", {kSumLevel}, Add}, {"-", {kSumLevel}, Subtract},
      {"*", {8}, Multiply}, {"/", {8}, Divide}, {"%", {8}, Modulo}});
}();
// clang-format on

constexpr auto kBuiltInFunctions = std::to_array<std::pair<std::string_view, Expression::Kind>>(
    {{"size", Expression::Kind::SetSize},
     {"min", Expression::Kind::Minimum},
     {"max", Expression::Kind::Maximum},
     {"subsets", Expression::Kind::Subsets}});
constexpr auto kReservedWords =
    std::to_array<std::string_view>({"let", "forall", "exists", "in", "if", "then", "else"});

std::optional<Expression::Kind> findBuiltInFunction(std::string_view name) {
  for (const auto& [spelling, kind] : kBuiltInFunctions) {
    if (spelling == name) return kind;
  }
  return std::nullopt;
}

// Whether no part of `word` reads as an operator or a constant.
bool isPlainName(std::string_view word) {
  return findContextualKeyword(word) ||
         isPlainAtom(text::normalizeUnicode(word), [](std::string_view) { return false; });
}

// Whether `text` starts with an operator of values that formulas lack.
bool startsWithValueOperator(std::string_view text) {
  if (text.starts_with("!=")) return true;
  if (matchSymbol(text, Syntax::Tactus) != nullptr) return false;
  return std::ranges::any_of(kValueOperators, [&](const ExpressionParser::InfixOperator& infix) {
    return infix.kind != Expression::Kind::Member && text.starts_with(infix.spelling);
  });
}

// Whether `word` is a constant, or operators that end in an atom, as `GFp` is.
bool endsWithOperand(std::string_view word) {
  if (getLeadingWord(word).empty()) return false;
  if (const std::optional<Op> op = findKeyword(word)) return op == Op::True || op == Op::False;
  const std::string normalized = text::normalizeUnicode(word);
  const std::vector<std::string_view> pieces = splitShortAtoms(normalized, {});
  return pieces.size() > 1 && !findKeyword(pieces.back());
}

// Whether `text`, which follows an operand, starts another one.
bool startsSecondOperand(std::string_view text) {
  const std::string_view word = getLeadingWord(text);
  if (word.empty()) {
    const Symbol* symbol = matchSymbol(text, Syntax::Tactus);
    return symbol == nullptr ? text.starts_with('(') || text.starts_with('"')
                             : !isInfix(symbol->op) && !text.starts_with("!=");
  }
  const Op op = findKeyword(word).value_or(findContextualKeyword(word).value_or(Op::Atom));
  return !isInfix(op) && word != "in" && word != "then" && word != "else" && word != "to" &&
         splitShortAtoms(word, {.isAfterOperand = true, .isBeforeOperand = true}).empty() &&
         splitShortAtoms(word, {.isAfterOperand = true}).empty();
}

bool containsDefinition(std::string_view text) {
  for (std::size_t i = text.find("let"); i != std::string_view::npos; i = text.find("let", i + 1)) {
    if (startsWithDefinition(text.substr(i))) return true;
  }
  return false;
}

}  // namespace

Statements splitStatements(std::string_view text) {
  Statements statements;
  if (!containsDefinition(text)) return statements;
  for (text = skipSpacesAndComments(text); !text.empty();) {
    std::string_view rest = skipExtent(text);
    while (!rest.empty() && rest[0] != ';') rest = skipExtent(rest.substr(1));
    if (rest.size() < text.size()) {
      (startsWithDefinition(text) ? statements.definitions : statements.formulas)
          .push_back(text.substr(0, text.size() - rest.size()));
    }
    text = skipSpacesAndComments(rest.substr(rest.empty() ? 0 : 1));
  }
  return statements.definitions.empty() ? Statements() : statements;
}

Parameters selectDefinedParameters(std::string_view text, const Parameters& parameters) {
  Parameters selected;
  for (const std::string_view statement :
       splitStatements(text::stripByteOrderMark(text)).definitions) {
    const std::string_view name =
        getLeadingWord(skipSpacesAndComments(statement.substr(std::string_view("let").size())));
    if (const auto entry = parameters.find(text::normalizeUnicode(name)); entry != parameters.end())
      selected.insert(*entry);
  }
  return selected;
}

Definitions::Definitions(SyntaxTree& tree, FormulaManager& formulas, base::Budget& budget,
                         FragmentReader& reader)
    : ExpressionParser(tree, text::Scanner::CommentStyle::Hash, kValueOperators),
      expander_(tree, formulas, budget, &reader) {}

void Definitions::addDefinitions(std::span<const std::string_view> statements,
                                 const Parameters& parameters) {
  // A body may refer to any definition, so the heads are read first. Their order is reversed, so
  // that a clash with a definition from `extractDefinitions` is located in the text that precedes
  // it.
  std::vector<std::pair<NameId, std::string_view>> bodies;
  for (const std::string_view statement : std::views::reverse(statements)) {
    scanner_.setRemainingText(statement);
    expect("let");
    const NameId name = parseDefinitionHead();
    bodies.emplace_back(name, scanner_.getRemainingText());
  }
  std::vector<NameId> constants;
  for (const auto& [name, body] : std::views::reverse(bodies)) {
    rejectAdjacentOperands(body);
    scanner_.setRemainingText(body);
    Definition& definition = tree_.definitions.at(name);
    definition.body = parseArgument();
    if (!scanner_.isAtEnd()) scanner_.failExpecting("';'");
    if (definition.parameters.empty()) constants.push_back(name);
  }
  expander_.setParameters(parameters, constants);
}

// A definition that lacks its semicolon includes the next formula, which would be lost without an
// error if the definition is never expanded.
void Definitions::rejectAdjacentOperands(std::string_view body) const {
  while (!body.empty() && !findConstructor(getLeadingWord(body))) {
    const std::string_view token = getLeadingToken(body);
    const std::string_view afterToken = body.substr(token.size());
    const bool isKeyword = std::ranges::contains(kReservedWords, token) || token == "to" ||
                           findContextualKeyword(token);
    const std::string_view rest =
        endsWithOperand(token) ? skipSpacesAndComments(afterToken) : skipPrimary(body);
    if (!getLeadingWord(token).empty() && afterToken.starts_with('{')) {
      body = skipSpacesAndComments(skipBrackets(afterToken));  // as in K{a}
    } else if (isKeyword || rest.size() == body.size()) {
      body = skipSpacesAndComments(afterToken);
    } else if (body = rest; startsSecondOperand(body)) {
      scanner_.fail("expected an operator, or the ';' that ends the definition", body);
    }
  }
}

bool Definitions::isBound(std::string_view word) const {
  const std::optional<NameId> name = tree_.names.find(text::normalizeUnicode(word));
  return name && expander_.isBound(*name);
}

bool Definitions::isConstructNext(std::string_view text) const {
  if (!expander_.hasBoundNames()) return startsWithIteration(text);
  const std::string_view word = getLeadingWord(text);
  if (word == "if" || isBound(word) || startsWithIteration(text)) return true;
  expander_.rejectLiteralIndex(word, word);
  // A call of an unknown definition gets that error.
  return text.substr(word.size()).starts_with('(') && !findContextualKeyword(word) &&
         isPlainName(word);
}

// Skips a number, a name with its arguments and indices, or a bracketed text, and the blanks after.
std::string_view Definitions::skipPrimary(std::string_view text) const {
  if (text.starts_with('(') || text.starts_with('{'))
    return skipSpacesAndComments(skipBrackets(text));
  const std::string_view word = getLeadingWord(text);
  std::string_view rest = text.substr(word.size());
  if (text.starts_with('"')) {
    rest.remove_prefix(1);
    if (!text::takeQuotedString(rest, "\"")) return text;
  } else if (word.empty() || (!isPlainName(word) && (word[0] < '0' || word[0] > '9'))) {
    return text;
  }
  const std::optional<NameId> name = tree_.names.find(text::normalizeUnicode(word));
  if (skipSpacesAndComments(rest).starts_with('(') &&
      (findBuiltInFunction(word) || (name && tree_.definitions.contains(*name))))
    rest = skipBrackets(skipSpacesAndComments(rest));
  while (rest.starts_with('[')) rest = skipBrackets(rest);
  return skipSpacesAndComments(rest);
}

bool Definitions::isComputedBoundNext(std::string_view text) const {
  if (!expander_.hasBoundNames()) return false;
  const std::string_view rest = skipPrimary(text);
  if (rest.empty() || rest.size() == text.size()) return false;
  if (!rest.starts_with("..") && startsWithValueOperator(rest)) return true;
  const std::string_view word = getLeadingWord(text);
  return std::string_view("],:.!").contains(rest[0]) &&
         (word.empty() ? isValue(text.substr(0, text.size() - rest.size()))
                       : isBound(word) || findBuiltInFunction(word));
}

// Whether this parser reads `span`, which is otherwise a fragment. The first operator decides.
bool Definitions::isValue(std::string_view span) const {
  for (std::size_t depth = 0; depth < text::Scanner::NestingGuard::kMaxDepth; ++depth) {
    if (startsWithIteration(span) || getLeadingWord(span) == "if" || span.starts_with('-'))
      return true;
    const std::string_view rest = skipPrimary(span);
    if (!rest.empty()) return rest.size() < span.size() && startsWithValueOperator(rest);
    if (!span.starts_with('(')) return true;
    span = skipSpacesAndComments(span.substr(1));
    span.remove_suffix(skipExtent(span).size());
  }
  return false;
}

NameId Definitions::takePlainName(std::string_view description) {
  const std::string_view word = peekName();
  const NameId name = ExpressionParser::takeName(description);
  if (!isPlainName(word)) {
    scanner_.fail(std::format("'{}' reads as an operator, or starts with one; choose another name",
                              text::abbreviateText(word)),
                  word);
  }
  return name;
}

NameId Definitions::takeName(std::string_view description) {
  if (const std::string_view word = peekName(); std::ranges::contains(kReservedWords, word))
    scanner_.fail(std::format("'{}' is a keyword; choose another name", word), word);
  return takePlainName(description);
}

const Expression* Definitions::parseArgument() {
  const std::string_view start = scanner_.getRemainingText();
  const std::string_view span = start.substr(0, start.size() - skipExtent(start).size());
  if (span.empty()) scanner_.failExpecting("a formula or a value");
  // A fraction is only for comparisons, which read a name of this form as a number.
  if (std::string_view rest = span; takeDecimal(rest) && skipSpacesAndComments(rest).empty()) {
    const std::string_view number = span.substr(0, span.size() - rest.size());
    if (number.find_first_of(".eE") != std::string_view::npos) {
      scanner_.take(span.size());
      return addExpression({.kind = Kind::QuotedName, .name = tree_.names.intern(number)}, start);
    }
  }
  if (const Expression* value = isValue(span) ? tryParseValue(span) : nullptr) return value;
  scanner_.setRemainingText(start);
  scanner_.take(span.size());
  return addExpression({.kind = Kind::Fragment}, start);
}

// Returns null for a formula that starts with a comparison, such as `x > 0.5 U p`.
const Expression* Definitions::tryParseValue(std::string_view span) {
  const std::size_t followingBytes = scanner_.getRemainingText().size() - span.size();
  try {
    const Expression* value = parseExpression();
    if (scanner_.getRemainingText().size() > followingBytes) {
      scanner_.failExpecting(
          "the end of the value; to choose a formula by a condition, write 'if i < n then p else "
          "q'");
    }
    return value;
  } catch (const text::InputError&) {
    while (!isComparisonNext(span) && span.starts_with('('))
      span = skipSpacesAndComments(span.substr(1));
    if (!isComparisonNext(span)) throw;
    return nullptr;
  }
}

const Expression* Definitions::parseIteration() {
  const std::string_view start = scanner_.getRemainingText();
  const auto line = static_cast<std::int64_t>(scanner_.getLineNumber());
  const Op op = scanner_.take(peekName().size()) == "forall" ? Op::And : Op::Or;
  Operands operands = parseBinders();
  expect(":");
  operands.push_back(parseArgument());
  return addExpression(
      {.kind = Kind::Iteration, .op = op, .number = line, .operands = std::move(operands)}, start);
}

const Expression* Definitions::parseConditional() {
  const std::string_view start = scanner_.getRemainingText();
  expect("if");
  const Expression* condition = parseExpression();
  expect("then");
  const Expression* consequent = parseArgument();
  expect("else");
  return addExpression(
      {.kind = Kind::Cases, .operands = {condition, consequent, nullptr, parseArgument()}}, start);
}

const Expression* Definitions::parseCall() {
  const std::string_view start = scanner_.getRemainingText();
  const NameId name = takeName("a name");
  Operands arguments = parseArguments();
  const std::optional<Kind> builtIn = findBuiltInFunction(tree_.names[name]);
  if (!builtIn || tree_.definitions.contains(name))
    return addExpression({.kind = Kind::Call, .name = name, .operands = std::move(arguments)},
                         start);
  if ((builtIn == Kind::Minimum || builtIn == Kind::Maximum) && arguments.size() > 1)
    arguments = {addExpression({.kind = Kind::Set, .operands = arguments}, start)};
  if (arguments.size() != (builtIn == Kind::Subsets ? 2 : 1)) {
    scanner_.fail(std::format("'{}' takes a set{}", tree_.names[name],
                              builtIn == Kind::Subsets ? " and a size" : ""),
                  start);
  }
  return addExpression({.kind = *builtIn, .operands = std::move(arguments)}, start);
}

const Expression* Definitions::parseOperand() {
  const std::string_view start = scanner_.getRemainingText();
  if (const Expression* literal = tryParseLiteral()) return literal;
  if (startsWithIteration(start)) return parseIteration();
  if (isNext("if")) return parseConditional();
  if (accept("~") || accept("!")) {
    return addExpression(
        {.kind = Kind::Logical, .op = Op::Not, .operands = {parseExpression(kOperandLevel)}},
        start);
  }
  if (accept("-")) {
    return addExpression({.kind = Kind::Subtract,
                          .operands = {addExpression({}, start), parseExpression(kOperandLevel)}},
                         start);
  }
  if (start.starts_with('"')) {
    std::string_view rest = start.substr(1);
    const NameId name = tree_.names.intern(
        text::normalizeUnicode(text::takeQuotedName(rest, "\"", start, tree_.text)));
    scanner_.take(start.size() - rest.size());
    return parseIndices(addExpression({.kind = Kind::QuotedName, .name = name}, start));
  }
  const std::string_view word = peekName();
  if (const std::optional<Op> op = findKeyword(word); op && (op == Op::True || op == Op::False)) {
    scanner_.take(word.size());
    return addExpression({.kind = Kind::Logical, .op = *op}, start);
  }
  if (skipSpacesAndComments(start.substr(word.size())).starts_with('(')) return parseCall();
  return parseIndices(addExpression({.kind = Kind::Name, .name = takePlainName("a value")}, start));
}

const Expression& Definitions::takeExpression(std::string_view& rest, int minLevel) {
  auto entry = parsedExpressions_.find(rest.data());
  if (entry == parsedExpressions_.end()) {
    scanner_.setRemainingText(rest);
    const Expression* expression = parseExpression(minLevel);
    const char* end = rest.data() + scanner_.getTextSince(rest).size();
    entry = parsedExpressions_.try_emplace(rest.data(), expression, end).first;
  }
  rest.remove_prefix(static_cast<std::size_t>(entry->second.second - rest.data()));
  return *entry->second.first;
}

FormulaId Definitions::takeFormula(std::string_view& rest) {
  return expander_.evaluateFormula(takeExpression(rest, kOperandLevel));
}

std::vector<std::string> Definitions::takeAgents(std::string_view& rest) {
  return expander_.evaluateNames(takeExpression(rest, kOperandLevel));
}

std::optional<NumberOrName> Definitions::takeNumberOrName(std::string_view& rest) {
  const std::string_view word = getLeadingWord(rest);
  const std::string_view afterWord = rest.substr(word.size());
  const bool isBuiltInCall =
      expander_.hasBoundNames() && findBuiltInFunction(word) && afterWord.starts_with('(');
  if (word.empty() || (!isBound(word) && !isBuiltInCall && !afterWord.starts_with('['))) {
    expander_.rejectLiteralIndex(word, word);
    return std::nullopt;
  }
  // Each level also holds the frames of a comparison's parentheses, which the expander cannot
  // count.
  constexpr std::size_t kMaxReferenceDepth = 32;
  if (++referenceDepth_ > kMaxReferenceDepth)
    scanner_.fail(text::formatNestingError("this operand's definition", kMaxReferenceDepth), word);
  NumberOrName value = expander_.evaluateNumberOrName(takeExpression(rest, kOperandLevel));
  --referenceDepth_;
  return value;
}

std::int64_t Definitions::takeNumber(std::string_view& rest) {
  return expander_.evaluateNumber(takeExpression(rest, kSumLevel));
}

}  // namespace tactus::detail::logic
// NOLINTEND(misc-no-recursion)
