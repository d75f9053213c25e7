#include "models/smv/expression_parser.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <span>
#include <utility>

#include "text/input_error.hpp"

namespace tactus::detail::models::smv {
namespace {

using Kind = Expression::Kind;

constexpr auto kUnaryTemporalOperators =
    std::to_array<std::string_view>({"AX", "AF", "AG", "EX", "EF", "EG", "ABF", "ABG", "EBF", "EBG",
                                     "X", "F", "G", "Y", "Z", "O", "H"});

struct FunctionInfo {
  std::string_view name;
  std::size_t arity;  // 0 for any
};
constexpr auto kFunctions = std::to_array<FunctionInfo>({{"next", 1},
                                                         {"abs", 1},
                                                         {"min", 2},
                                                         {"max", 2},
                                                         {"count", 0},
                                                         {"bool", 1},
                                                         {"toint", 1},
                                                         {"word1", 1},
                                                         {"signed", 1},
                                                         {"unsigned", 1},
                                                         {"extend", 2},
                                                         {"resize", 2},
                                                         {"sizeof", 1},
                                                         {"uwconst", 2},
                                                         {"swconst", 2}});

Expression makeParent(Kind kind, std::string_view token, Expression operand) {
  Expression parent{kind, token};
  parent.operands.push_back(std::move(operand));
  return parent;
}

}  // namespace

enum class ExpressionParser::Precedence : std::uint8_t {
  Implication,
  Equivalence,
  Conditional,
  Disjunction,
  Conjunction,
  Until,
  Comparison,
  Inclusion,
  Union,
  Range,
  Shift,
  Sum,
  Product,
  Concatenation,
  Unary,
};

struct ExpressionParser::BinaryOperator {
  std::string_view token;
  Kind kind;
  Precedence precedence;
};

const ExpressionParser::BinaryOperator* ExpressionParser::findBinaryOperator() const {
  static constexpr auto kOperators = std::to_array<BinaryOperator>({
      {"&", Kind::Connective, Precedence::Conjunction},
      {"|", Kind::Connective, Precedence::Disjunction},
      {"xor", Kind::Connective, Precedence::Disjunction},
      {"xnor", Kind::Connective, Precedence::Disjunction},
      {"->", Kind::Connective, Precedence::Implication},
      {"<->", Kind::Connective, Precedence::Equivalence},
      {"?", Kind::Case, Precedence::Conditional},
      {"U", Kind::Temporal, Precedence::Until},
      {"V", Kind::Temporal, Precedence::Until},
      {"S", Kind::Temporal, Precedence::Until},
      {"T", Kind::Temporal, Precedence::Until},
      {"=", Kind::Comparison, Precedence::Comparison},
      {"!=", Kind::Comparison, Precedence::Comparison},
      {"<", Kind::Comparison, Precedence::Comparison},
      {"<=", Kind::Comparison, Precedence::Comparison},
      {">", Kind::Comparison, Precedence::Comparison},
      {">=", Kind::Comparison, Precedence::Comparison},
      {"in", Kind::Inclusion, Precedence::Inclusion},
      {"union", Kind::Union, Precedence::Union},
      {"..", Kind::Range, Precedence::Range},
      {"<<", Kind::Shift, Precedence::Shift},
      {">>", Kind::Shift, Precedence::Shift},
      {"+", Kind::Arithmetic, Precedence::Sum},
      {"-", Kind::Arithmetic, Precedence::Sum},
      {"*", Kind::Arithmetic, Precedence::Product},
      {"/", Kind::Arithmetic, Precedence::Product},
      {"mod", Kind::Arithmetic, Precedence::Product},
      {"::", Kind::Concatenation, Precedence::Concatenation},
  });
  const auto found = std::ranges::find(kOperators, tokens_.peek(), &BinaryOperator::token);
  if (found == kOperators.end()) return nullptr;
  return found->kind == Kind::Temporal && (!isInFormula_ || endsAtUntil_) ? nullptr : &*found;
}

Expression ExpressionParser::finish(Expression expression, std::string_view start) {
  budget_.poll();
  expression.text = tokens_.getScanner().getTextSince(start);
  expression.hasTemporalOperator |= expression.kind == Kind::Temporal;
  // A chain of & or | is finished again for each operand, so only the new ones are visited.
  const bool isExtended = expression.height > 0;
  for (const Expression& operand :
       std::span(expression.operands).last(isExtended ? 1 : expression.operands.size())) {
    expression.height = std::max(expression.height, operand.height + 1);
    expression.hasTemporalOperator |= operand.hasTemporalOperator;
  }
  if (constexpr std::size_t kMaxDepth = text::Scanner::NestingGuard::kMaxDepth;
      expression.height > kMaxDepth)
    tokens_.getScanner().fail(text::formatNestingError("the expression", kMaxDepth), start);
  return expression;
}

Expression ExpressionParser::parseFormula() {
  isInFormula_ = true;
  Expression formula = parseExpression();
  isInFormula_ = false;
  return formula;
}

Expression ExpressionParser::parseExpression() {
  const bool endedAtUntil = std::exchange(endsAtUntil_, false);
  Expression expression = parseBinary(Precedence::Implication);
  endsAtUntil_ = endedAtUntil;
  return expression;
}

Expression ExpressionParser::parseRange() {
  return parseBinary(Precedence::Range);
}

Expression ExpressionParser::parseReference() {
  const std::string_view name = tokens_.takeName("a name");
  return parseSuffixes(finish({name == "self" ? Kind::Self : Kind::Name, name}, name), name);
}

std::vector<Expression> ExpressionParser::parseList(std::string_view closer) {
  std::vector<Expression> expressions;
  do {
    expressions.push_back(parseExpression());
  } while (tokens_.accept(","));
  tokens_.expect(closer);
  return expressions;
}

Expression ExpressionParser::parseBinary(Precedence minPrecedence) {
  const text::Scanner::NestingGuard guard(tokens_.getScanner());
  const std::string_view start = tokens_.peek();
  Expression left = parseUnary();
  while (const BinaryOperator* op = findBinaryOperator()) {
    if (op->precedence < minPrecedence) break;
    left = parseRightOperand(*op, std::move(left), start);
  }
  return left;
}

Expression ExpressionParser::parseRightOperand(const BinaryOperator& op, Expression left,
                                               std::string_view start) {
  const std::string_view token = tokens_.take();
  const bool isVariadic = token == "&" || token == "|" || token == "union";
  Expression result = isVariadic && left.kind == op.kind && left.token == token
                          ? std::move(left)
                          : makeParent(op.kind, token, std::move(left));
  if (op.kind == Kind::Temporal) parseOptionalBounds(result);
  if (op.kind == Kind::Case) {
    result.operands.push_back(parseExpression());
    tokens_.expect(":");
    result.operands.push_back({Kind::Boolean, "TRUE", token});
  }
  const bool isRightAssociative = token == "->" || token == "?";
  result.operands.push_back(parseBinary(
      static_cast<Precedence>(std::to_underlying(op.precedence) + (isRightAssociative ? 0 : 1))));
  return finish(std::move(result), start);
}

Expression ExpressionParser::parseUnary() {
  const std::string_view token = tokens_.peek();
  if (token == "!" || token == "-") {
    tokens_.take();
    return finish(makeParent(token == "!" ? Kind::Not : Kind::Negation, token,
                             parseBinary(Precedence::Unary)),
                  token);
  }
  if (tokens_.accept("+")) return parseBinary(Precedence::Unary);
  if (isInFormula_ && std::ranges::contains(kUnaryTemporalOperators, token)) return parseTemporal();
  if (isInFormula_ && (token == "A" || token == "E") && tokens_.peekSecond() == "[")
    return parseQuantifiedUntil();
  return parseSuffixes(parsePrimary(), token);
}

void ExpressionParser::parseStepRange(Expression& temporal, std::string_view separator) {
  const auto takeStep = [&] {
    if (!tokens_.isAtNumber()) tokens_.getScanner().failExpecting("a number of steps");
    return tokens_.take();
  };
  temporal.firstStep = takeStep();
  tokens_.expect(separator);
  temporal.lastStep = takeStep();
}

void ExpressionParser::parseOptionalBounds(Expression& temporal) {
  if (!tokens_.accept("[")) return;
  parseStepRange(temporal, ",");
  tokens_.expect("]");
}

Expression ExpressionParser::parseTemporal() {
  Expression temporal{Kind::Temporal, tokens_.take()};
  if (temporal.token.contains('B')) parseStepRange(temporal, "..");
  if (temporal.token.size() == 1) parseOptionalBounds(temporal);
  temporal.operands.push_back(parseBinary(Precedence::Comparison));
  const std::string_view start = temporal.token;
  return finish(std::move(temporal), start);
}

Expression ExpressionParser::parseQuantifiedUntil() {
  const std::string_view quantifier = tokens_.take();
  tokens_.expect("[");
  const bool endedAtUntil = std::exchange(endsAtUntil_, true);
  Expression until = makeParent(Kind::Temporal, quantifier, parseBinary(Precedence::Implication));
  if (tokens_.accept("BU")) {
    parseStepRange(until, "..");
  } else {
    tokens_.expect("U");
  }
  until.operands.push_back(parseBinary(Precedence::Implication));
  endsAtUntil_ = endedAtUntil;
  tokens_.expect("]");
  return finish(std::move(until), quantifier);
}

Expression ExpressionParser::parseSuffixes(Expression operand, std::string_view start) {
  while (true) {
    if (tokens_.accept(".")) {
      const std::string_view member =
          tokens_.isAtNumber() ? tokens_.take() : tokens_.takeName("a name after the dot");
      operand = makeParent(Kind::Member, member, std::move(operand));
    } else if (tokens_.accept("[")) {
      operand = makeParent(Kind::Index, "[", std::move(operand));
      operand.operands.push_back(parseExpression());
      if (tokens_.accept(":")) {
        operand.kind = Kind::Slice;
        operand.operands.push_back(parseExpression());
      }
      tokens_.expect("]");
    } else {
      return operand;
    }
    operand = finish(std::move(operand), start);
  }
}

Expression ExpressionParser::parsePrimary() {
  const std::string_view token = tokens_.peek();
  if (tokens_.accept("(")) {
    Expression inner = parseExpression();
    tokens_.expect(")");
    return inner;
  }
  if (tokens_.accept("{")) return finish({Kind::Union, token, {}, parseList("}")}, token);
  if (tokens_.accept("[")) return finish({Kind::Array, token, {}, parseList("]")}, token);
  if (tokens_.isAtNumber())
    return finish({token.contains('_') ? Kind::Word : Kind::Integer, tokens_.take()}, token);
  if (token == "case") return parseCase();
  if (!tokens_.isAtName() || token == "esac") tokens_.getScanner().failExpecting("an expression");
  if (tokens_.peekSecond() == "(") return parseCall();
  if (token == "TRUE" || token == "FALSE") return finish({Kind::Boolean, tokens_.take()}, token);
  return finish({token == "self" ? Kind::Self : Kind::Name, tokens_.take()}, token);
}

Expression ExpressionParser::parseCase() {
  const std::string_view keyword = tokens_.take();
  Expression selection{Kind::Case, keyword};
  do {
    selection.operands.push_back(parseExpression());
    tokens_.expect(":");
    selection.operands.push_back(parseExpression());
    tokens_.expect(";");
  } while (!tokens_.accept("esac"));
  return finish(std::move(selection), keyword);
}

Expression ExpressionParser::parseCall() {
  const std::string_view name = tokens_.take();
  const auto function = std::ranges::find(kFunctions, name, &FunctionInfo::name);
  if (function == kFunctions.end())
    tokens_.getScanner().fail(std::format("'{}' is not a function or an operator here", name),
                              name);
  tokens_.expect("(");
  Expression call{name == "next" ? Kind::Next : Kind::Call, name, {}, parseList(")")};
  if (function->arity != 0 && function->arity != call.operands.size()) {
    tokens_.getScanner().fail(std::format("the number of arguments of {} must be {}, not {}", name,
                                          function->arity, call.operands.size()),
                              name);
  }
  return finish(std::move(call), name);
}

}  // namespace tactus::detail::models::smv
