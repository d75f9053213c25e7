#include "logic/expansion/expression_parser.hpp"

#include <algorithm>
#include <format>
#include <limits>
#include <utility>

#include "text/utf8.hpp"

// NOLINTBEGIN(misc-no-recursion): `NestingGuard` bounds the depth
namespace tactus::detail::logic {
namespace {

bool isAscendingComparison(const Expression& expression) {
  return expression.kind == Expression::Kind::Less ||
         expression.kind == Expression::Kind::LessOrEqual;
}

}  // namespace

bool ExpressionParser::isNext(std::string_view token) const {
  if (!scanner_.getRemainingText().starts_with(token)) return false;
  const std::string_view name = peekName();
  return name.empty() || name == token;
}

bool ExpressionParser::accept(std::string_view token) {
  if (!isNext(token)) return false;
  scanner_.take(token.size());
  return true;
}

void ExpressionParser::expect(std::string_view token) {
  if (!accept(token)) scanner_.failExpecting(std::format("'{}'", token));
}

NameId ExpressionParser::takeName(std::string_view description) {
  const std::string_view name = peekName();
  if (name.empty() || (name[0] >= '0' && name[0] <= '9')) scanner_.failExpecting(description);
  return tree_.names.intern(text::normalizeUnicode(scanner_.take(name.size())));
}

const ExpressionParser::InfixOperator* ExpressionParser::findInfixOperator() const {
  const std::string_view rest = scanner_.getRemainingText();
  const InfixOperator* longest = nullptr;
  for (const InfixOperator& infix : infixOperators_) {
    if (rest.starts_with(infix.spelling[0]) && isNext(infix.spelling) &&
        (longest == nullptr || infix.spelling.size() > longest->spelling.size()))
      longest = &infix;
  }
  // `&&[` starts an iteration.
  if (longest != nullptr && rest.substr(longest->spelling.size()).starts_with('[')) return nullptr;
  return longest;
}

const Expression* ExpressionParser::addExpression(Expression expression, std::string_view start) {
  expression.source = scanner_.getTextSince(start);
  return &tree_.expressions.emplace_back(std::move(expression));
}

const Expression* ExpressionParser::parseExpression(int minLevel) {
  const text::Scanner::NestingGuard guard(scanner_);
  const std::string_view start = scanner_.getRemainingText();
  const Expression* left = parseOperand();
  for (const InfixOperator* infix = findInfixOperator();
       infix != nullptr && infix->precedence.level >= minLevel;) {
    const InfixOperator& current = *infix;
    const auto [level, isRightAssociative] = current.precedence;
    Operands operands{left};
    do {
      scanner_.take(infix->spelling.size());
      operands.push_back(parseExpression(isRightAssociative ? level : level + 1));
      infix = findInfixOperator();
    } while (infix != nullptr && isJunction(current.op) && infix->op == current.op);
    left = addExpression({.kind = current.kind, .op = current.op, .operands = std::move(operands)},
                         start);
  }
  return left;
}

const Expression* ExpressionParser::tryParseLiteral() {
  const std::string_view start = scanner_.getRemainingText();
  if (start.starts_with('{')) return parseSet();
  if (accept("(")) {
    const Expression* inner = parseExpression();
    expect(")");
    return inner;
  }
  if (start.empty() || start[0] < '0' || start[0] > '9') return nullptr;
  const std::size_t number =
      scanner_.takeNumber("a number", std::numeric_limits<std::int32_t>::max());
  return addExpression({.number = static_cast<std::int64_t>(number)}, start);
}

const Expression* ExpressionParser::parseSet() {
  const std::string_view start = scanner_.getRemainingText();
  expect("{");
  Operands elements;
  while (!accept("}")) {
    if (!elements.empty() && !accept(",")) scanner_.failExpecting("',' or '}'");
    elements.push_back(parseArgument());
  }
  const auto range = std::ranges::find(elements, Kind::Range, &Expression::kind);
  if (range == elements.end() || (*range)->source.starts_with('{'))
    return addExpression({.kind = Kind::Set, .operands = std::move(elements)}, start);
  const Expression& last = **range;
  if (elements.size() > 2 || &last != elements.back())
    scanner_.fail("a range is written {0 .. 9} or, with a step, {0, 2 .. 8}", last.source);
  elements.pop_back();
  base::append(elements, last.operands);
  return addExpression({.kind = Kind::Range, .operands = std::move(elements)}, start);
}

const Expression* ExpressionParser::parseIndices(const Expression* base) {
  while (accept("[")) {
    do {
      base =
          addExpression({.kind = Kind::Index, .operands = {base, parseExpression()}}, base->source);
    } while (accept(","));
    expect("]");
    tree_.expressions.back().source = scanner_.getTextSince(base->source);
  }
  return base;
}

ExpressionParser::Operands ExpressionParser::parseArguments() {
  expect("(");
  Operands arguments;
  while (!accept(")")) {
    if (!arguments.empty() && !accept(",")) scanner_.failExpecting("',' or ')'");
    arguments.push_back(parseArgument());
  }
  return arguments;
}

// Returns `item` itself if it is a condition.
const Expression* ExpressionParser::convertToBinder(const Expression* item) {
  const Expression* variable = nullptr;
  const Expression* domain = nullptr;
  if (item->kind == Kind::Member) {
    variable = item->operands[0];
    domain = item->operands[1];
  } else if (isAscendingComparison(*item) && isAscendingComparison(*item->operands[0])) {
    const auto makeInclusive = [&](const Expression& comparison, std::size_t side, Kind kind) {
      const Expression* bound = comparison.operands[side];
      if (comparison.kind == Kind::LessOrEqual) return bound;
      return addExpression(
          {.kind = kind, .operands = {bound, addExpression({.number = 1}, bound->source)}},
          bound->source);
    };
    const Expression& lower = *item->operands[0];
    variable = lower.operands[1];
    domain = addExpression(
        {.kind = Kind::Range,
         .operands = {makeInclusive(lower, 0, Kind::Add), makeInclusive(*item, 1, Kind::Subtract)}},
        item->source);
  }
  if (variable == nullptr || variable->kind != Kind::Name) return item;
  return addExpression({.kind = Kind::Binder, .name = variable->name, .operands = {domain}},
                       item->source);
}

ExpressionParser::Operands ExpressionParser::parseBinders() {
  Operands items;
  base::HashSet<NameId> variables;
  do {
    const Expression& item = *items.emplace_back(convertToBinder(parseExpression()));
    if (item.kind == Kind::Binder && !variables.insert(item.name).second)
      scanner_.fail(std::format("'{}' has a range already", tree_.names[item.name]), item.source);
    if (variables.empty())
      scanner_.fail("expected a variable with its range, as in 0 <= i < n", item.source);
  } while (accept(","));
  return items;
}

NameId ExpressionParser::parseDefinitionHead() {
  const std::string_view start = scanner_.getRemainingText();
  const NameId name = takeName("a name");
  std::vector<NameId> parameters;
  base::HashSet<NameId> names;
  for (const bool hasList = accept("("); hasList && !accept(")");) {
    if (!parameters.empty() && !accept(",")) scanner_.failExpecting("',' or ')'");
    const std::string_view source = scanner_.getRemainingText();
    if (!names.insert(parameters.emplace_back(takeName("a parameter"))).second)
      scanner_.fail(std::format("'{}' is a parameter twice", tree_.names[parameters.back()]),
                    source);
  }
  if (isNext("[")) scanner_.failExpecting("'=', or parameters in parentheses as in f(i)");
  expect("=");
  if (!tree_.definitions.emplace(name, Definition{std::move(parameters)}).second)
    scanner_.fail(std::format("'{}' is defined twice", tree_.names[name]), start);
  return name;
}

}  // namespace tactus::detail::logic
// NOLINTEND(misc-no-recursion)
