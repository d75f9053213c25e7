#include "models/ispl/expression_parser.hpp"

#include <algorithm>
#include <cctype>
#include <format>
#include <utility>

#include "text/spelling.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::models {
namespace {

using Kind = IsplExpression::Kind;

constexpr std::size_t kMaxIntegerLiteral = 2'147'483'647;

// Recursive descent. By increasing precedence: or, and, !, comparisons, | and ^, &, ~, sums,
// products.
class ExpressionParser {
 public:
  explicit ExpressionParser(text::Scanner& scanner) : scanner_(scanner) {}

  IsplExpression parseDisjunction() {
    const text::Scanner::NestingGuard level(scanner_);
    return parseVariadic(Kind::Or, "or", &ExpressionParser::parseConjunction);
  }

 private:
  using Rule = IsplExpression (ExpressionParser::*)();

  IsplExpression parseConjunction() {
    return parseVariadic(Kind::And, "and", &ExpressionParser::parseNegation);
  }

  IsplExpression parseNegation() {
    const std::string_view start = scanner_.getRemainingText();
    if (!scanner_.accept("!")) return parseComparison();
    const text::Scanner::NestingGuard level(scanner_);
    return makeNode(Kind::Not, start, parseNegation());
  }

  IsplExpression parseComparison() {
    const std::string_view start = scanner_.getRemainingText();
    IsplExpression left = parseBitwiseOr();
    for (const std::string_view symbolText : {"<>", "!=", "<=", ">=", "<", ">", "="}) {
      if (!scanner_.accept(symbolText)) continue;
      IsplExpression right = parseBitwiseOr();
      if (symbolText == "<=" || symbolText == ">") std::swap(left, right);
      const bool isInequality = symbolText != "=" && symbolText != "<>" && symbolText != "!=";
      left = makeNode(isInequality ? Kind::Less : Kind::Equal, start, std::move(left),
                      std::move(right));
      return symbolText.size() == 2 ? makeNode(Kind::Not, start, std::move(left)) : left;
    }
    return left;
  }

  IsplExpression parseBitwiseOr() {
    return parseLeftAssociative({"|", Kind::Or}, {"^", Kind::Xor},
                                &ExpressionParser::parseBitwiseAnd);
  }

  IsplExpression parseBitwiseAnd() {
    return parseVariadic(Kind::And, "&", &ExpressionParser::parseBitwiseNot);
  }

  IsplExpression parseBitwiseNot() {
    const std::string_view start = scanner_.getRemainingText();
    return scanner_.accept("~") ? makeNode(Kind::Not, start, parseSum()) : parseSum();
  }

  IsplExpression parseSum() {
    return parseLeftAssociative({"+", Kind::Plus}, {"-", Kind::Minus},
                                &ExpressionParser::parseProduct);
  }

  IsplExpression parseProduct() {
    return parseLeftAssociative({"*", Kind::Times}, {"/", Kind::Divide},
                                &ExpressionParser::parsePrimary);
  }

  IsplExpression parsePrimary() {
    const std::string_view start = scanner_.getRemainingText();
    if (scanner_.accept("(")) {
      IsplExpression inner = parseDisjunction();
      if (!scanner_.accept(")")) scanner_.failExpecting("an operator or ')'");
      return inner;
    }
    if (scanner_.isNext("-") ||
        (!start.empty() && std::isdigit(static_cast<unsigned char>(start[0])) != 0)) {
      const std::int64_t value = readIsplInteger(scanner_);
      return {.type = VariableType::Integer, .text = scanner_.getTextSince(start), .value = value};
    }
    IsplExpression name{.kind = Kind::Name,
                        .text = readIsplName(scanner_, "a variable or a value")};
    if (!scanner_.accept(".")) return name;
    IsplExpression member{.kind = Kind::Name, .text = readIsplName(scanner_, "a variable")};
    return makeNode(Kind::Name, start, std::move(name), std::move(member));
  }

  IsplExpression parseVariadic(Kind kind, std::string_view symbolText, Rule operand) {
    const std::string_view start = scanner_.getRemainingText();
    IsplExpression first = (this->*operand)();
    if (!scanner_.isNext(symbolText)) return first;
    IsplExpression junction = makeNode(kind, start, std::move(first));
    while (scanner_.accept(symbolText)) addOperand(junction, (this->*operand)());
    junction.text = scanner_.getTextSince(start);
    return junction;
  }

  using Operator = std::pair<std::string_view, Kind>;

  IsplExpression parseLeftAssociative(Operator one, Operator other, Rule operand) {
    const std::string_view start = scanner_.getRemainingText();
    IsplExpression left = (this->*operand)();
    while ((scanner_.isNext(one.first) || scanner_.isNext(other.first)) && !scanner_.isNext("->")) {
      const Kind kind = scanner_.take(1) == one.first ? one.second : other.second;
      IsplExpression right = (this->*operand)();
      left = makeNode(kind, start, std::move(left), std::move(right));
    }
    return left;
  }

  template <class... Operands>
  IsplExpression makeNode(Kind kind, std::string_view start, Operands... operands) {
    IsplExpression parent{.kind = kind, .text = scanner_.getTextSince(start)};
    (addOperand(parent, std::move(operands)), ...);
    return parent;
  }

  void addOperand(IsplExpression& parent, IsplExpression operand) {
    parent.height = std::max(parent.height, operand.height + 1);
    if (parent.height > text::Scanner::NestingGuard::kMaxDepth)
      scanner_.fail(text::formatNestingError("this", text::Scanner::NestingGuard::kMaxDepth),
                    parent.text);
    parent.operands.push_back(std::move(operand));
  }

  text::Scanner& scanner_;
};

std::string_view describeType(VariableType type) {
  if (type == VariableType::Enumeration) return "an enumeration";
  return type == VariableType::Boolean ? "a boolean" : "a number";
}

}  // namespace

IsplExpression readIsplExpression(text::Scanner& scanner) {
  return ExpressionParser(scanner).parseDisjunction();
}

std::string_view readIsplName(text::Scanner& scanner, std::string_view expected) {
  const std::string_view word = scanner.peekWord();
  if (word.empty() || std::isdigit(static_cast<unsigned char>(word[0])) != 0 || word == "end" ||
      word == "if" || word == "and" || word == "or")
    scanner.failExpecting(expected);
  return scanner.take(word.size());
}

std::int64_t readIsplInteger(text::Scanner& scanner) {
  const bool isNegative = scanner.accept("-");
  const auto magnitude =
      static_cast<std::int64_t>(scanner.takeNumber("a number", kMaxIntegerLiteral));
  return isNegative ? -magnitude : magnitude;
}

logic::AgentId resolveIsplAgent(std::string_view name, const IsplModel& model,
                                const text::Scanner& scanner) {
  if (const auto id = model.names.agents.find(name); id && model.agents.contains(*id)) return *id;
  scanner.fail(text::formatUnknownName("agent", name, model.agents.size(),
                                       [&](std::size_t i) {
                                         return model.names.agents[base::toId<logic::AgentId>(i)];
                                       }),
               name);
}

void IsplScope::resolveAssignment(IsplExpression& assignment) const {
  if (assignment.kind != Kind::Equal || assignment.operands[0].kind != Kind::Name)
    scanner_.fail("expected an assignment, such as x = x + 1", assignment.text);
  resolveExpression(assignment);
  const IsplExpression& target = assignment.operands[0];
  const IsplExpression& value = assignment.operands[1];
  if (target.kind != Kind::Variable || model_.variables[target.variable].owner != agent_)
    scanner_.fail("an agent can assign only to its own variables", target.text);
  const Variable& variable = model_.variables[target.variable];
  if (value.kind == Kind::Constant && value.type == VariableType::Integer &&
      (value.value < variable.minValue ||
       std::cmp_greater_equal(value.value - variable.minValue, variable.domainSize))) {
    scanner_.fail(std::format("{} is outside the range of {}, {} .. {}", value.value, variable.name,
                              variable.minValue, variable.formatValue(variable.domainSize - 1)),
                  value.text);
  }
}

std::uint64_t IsplScope::getSymbolIndex(std::string_view symbol, VariableId variable) const {
  const std::vector<std::string>& symbols = model_.variables[variable].symbols;
  const auto found = std::ranges::find(symbols, symbol);
  if (found != symbols.end()) return static_cast<std::uint64_t>(found - symbols.begin());
  const Variable& declared = model_.variables[variable];
  scanner_.fail(
      text::formatUnknownName(declared.isAction ? "action" : "value", symbol, symbols.size(),
                              [&](std::size_t i) -> std::string_view { return symbols[i]; }),
      symbol);
}

void IsplScope::resolveExpression(IsplExpression& expression) const {
  const Kind kind = expression.kind;
  if (kind == Kind::Name) return resolveName(expression);
  if (kind == Kind::Equal) return resolveEquality(expression.operands[0], expression.operands[1]);
  for (IsplExpression& operand : expression.operands)
    resolveWithType(kind >= Kind::Less ? VariableType::Integer : VariableType::Boolean, operand);
  if (kind > Kind::Less) expression.type = VariableType::Integer;
}

void IsplScope::resolveWithType(VariableType type, IsplExpression& expression) const {
  resolveExpression(expression);
  if (expression.type == type) return;
  scanner_.fail(std::format("expected {}, but '{}' is {}", describeType(type),
                            text::abbreviateText(expression.text), describeType(expression.type)),
                expression.text);
}

void IsplScope::resolveEquality(IsplExpression& left, IsplExpression& right) const {
  const bool isSwapped = !isEnumerationVariable(left) && isEnumerationVariable(right);
  IsplExpression& first = isSwapped ? right : left;
  IsplExpression& second = isSwapped ? left : right;
  resolveExpression(first);
  const bool isSymbol =
      first.type == VariableType::Enumeration && second.kind == Kind::Name &&
      second.operands.empty() &&
      (model_.variables[first.variable].isAction || !isEnumerationVariable(second));
  if (!isSymbol) return resolveWithType(first.type, second);
  second = {.type = VariableType::Enumeration,
            .text = second.text,
            .value = static_cast<std::int64_t>(getSymbolIndex(second.text, first.variable))};
}

void IsplScope::resolveName(IsplExpression& name) const {
  const std::string qualifiedName = getQualifiedName(name);
  const std::optional<VariableId> id = model_.variableNames.find(qualifiedName);
  if (id) {
    const Variable& variable = model_.variables[*id];
    if (variable.isAction && !allowsActions_)
      scanner_.fail("only the condition of an evolution line can refer to actions", name.text);
    if (agent_ && !variable.isAction &&
        !base::setContains(model_.agents[*agent_].observableVariables, *id)) {
      scanner_.fail(
          std::format("{} cannot observe {}; an agent observes its own variables, the Obsvars "
                      "and its Lobsvars",
                      model_.names.agents[*agent_], qualifiedName),
          name.text);
    }
    name = {.kind = Kind::Variable, .type = variable.type, .text = name.text, .variable = *id};
  } else if (const std::string word = text::toLowerCase(name.text);
             word == "true" || word == "false") {
    name = {.text = name.text, .value = word == "true" ? 1 : 0};
  } else if (const auto owner =
                 model_.names.agents.find(qualifiedName.substr(0, qualifiedName.find('.')));
             !agent_ && owner && model_.agents.contains(*owner) &&
             (qualifiedName.ends_with(".RedStates") || qualifiedName.ends_with(".GreenStates"))) {
    IsplExpression red = model_.agents[*owner].redCondition;
    if (qualifiedName.ends_with(".RedStates")) {
      name = std::move(red);
    } else {
      name = {.kind = Kind::Not, .text = name.text, .operands = {std::move(red)}};
    }
  } else {
    scanner_.fail(text::formatUnknownName("variable", qualifiedName, model_.variableNames),
                  name.text);
  }
}

std::string IsplScope::getQualifiedName(const IsplExpression& name) const {
  const bool isUnqualified = name.operands.empty();
  if (isUnqualified && !agent_) return std::string(name.text);
  const std::string_view owner = isUnqualified
                                     ? model_.names.agents[agent_.value_or(logic::AgentId{})]
                                     : name.operands[0].text;
  const std::string_view member = isUnqualified ? name.text : name.operands[1].text;
  const std::string qualifiedName = std::format("{}.{}", owner, member);
  return model_.variableNames.find(qualifiedName) || text::toLowerCase(member) != "action"
             ? qualifiedName
             : std::format("{}.Action", owner);
}

bool IsplScope::isEnumerationVariable(const IsplExpression& expression) const {
  if (expression.kind != Kind::Name) return false;
  const auto id = model_.variableNames.find(getQualifiedName(expression));
  return id && model_.variables[*id].type == VariableType::Enumeration;
}

IsplExpression readIsplCondition(const IsplModel& model, std::string_view text) {
  if (const auto atom = model.names.atoms.find(text)) return model.atoms[*atom];
  text::Scanner scanner(text, text::Scanner::CommentStyle::Dashes);
  IsplExpression condition = readIsplExpression(scanner);
  if (!scanner.isAtEnd()) scanner.failExpecting("an operator");
  IsplScope(model, scanner).resolveCondition(condition);
  return condition;
}

}  // namespace tactus::detail::models
