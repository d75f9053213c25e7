#include "models/ispl/expression_encoder.hpp"

#include <algorithm>
#include <utility>

#include "bdd/reduction.hpp"

namespace tactus::detail::models {
namespace {

using Kind = IsplExpression::Kind;

}  // namespace

// A rational number, undefined where the denominator is 0.
struct IsplExpressionEncoder::Fraction {
  SymbolicInteger numerator;
  SymbolicInteger denominator = {1};

  Fraction operator+(const Fraction& other) const {
    return {numerator * other.denominator + other.numerator * denominator,
            denominator * other.denominator};
  }
  Fraction operator-(const Fraction& other) const {
    return *this + Fraction{-other.numerator, other.denominator};
  }
  Fraction operator*(const Fraction& other) const {
    return {numerator * other.numerator, denominator * other.denominator};
  }
  // The factor `isDefined` makes the quotient undefined where the divisor is.
  Fraction operator/(const Fraction& other) const {
    const SymbolicInteger isDefined{0, {~other.denominator.encodeEqual(0)}};
    return *this * Fraction{other.denominator, other.numerator * isDefined};
  }

  [[nodiscard]] PartialPredicate isZero() const {
    return restrictToDefined(numerator.encodeEqual(0));
  }
  [[nodiscard]] PartialPredicate isNegative() const {
    return restrictToDefined(
        denominator.encodeLess(0).ite(~numerator.encodeLess(1), numerator.encodeLess(0)));
  }
  [[nodiscard]] PartialPredicate restrictToDefined(const bdd::Bdd& holds) const {
    const bdd::Bdd isUndefined = denominator.encodeEqual(0);
    return {holds - isUndefined, isUndefined};
  }
};

IsplExpressionEncoder::PartialPredicate IsplExpressionEncoder::encodeCondition(
    const IsplExpression& condition) const {
  const std::vector<IsplExpression>& operands = condition.operands;
  switch (condition.kind) {
    case Kind::Constant: return {bdd::Bdd(condition.value != 0)};
    case Kind::Variable: return {encoding_.encodeBit(condition.variable, 0)};
    case Kind::Equal: return encodeEquality(operands[0], operands[1]);
    case Kind::Less: return (encodeNumber(operands[0]) - encodeNumber(operands[1])).isNegative();
    case Kind::Not:
    case Kind::Xor: {
      const PartialPredicate complement = condition.kind == Kind::Not
                                              ? encodeCondition(operands[0])
                                              : encodeEquality(operands[0], operands[1]);
      return {~(complement.holds | complement.isUndefined), complement.isUndefined};
    }
    case Kind::And:
    case Kind::Or: return encodeJunction(condition);
    case Kind::Name:
    case Kind::Plus:
    case Kind::Minus:
    case Kind::Times:
    case Kind::Divide: break;
  }
  std::unreachable();
}

IsplExpressionEncoder::PartialPredicate IsplExpressionEncoder::encodeJunction(
    const IsplExpression& junction) const {
  std::vector<bdd::Bdd> lowerBounds;
  std::vector<bdd::Bdd> upperBounds;
  for (const IsplExpression& operand : junction.operands) {
    const PartialPredicate truth = encodeCondition(operand);
    lowerBounds.push_back(truth.holds);
    upperBounds.push_back(truth.holds | truth.isUndefined);
  }
  const auto combine = junction.kind == Kind::And ? bdd::conjoinAll : bdd::disjoinAll;
  const bdd::Bdd holds = combine(lowerBounds);
  return {holds, lowerBounds == upperBounds ? bdd::Bdd() : combine(upperBounds) - holds};
}

IsplExpressionEncoder::PartialPredicate IsplExpressionEncoder::encodeEquality(
    const IsplExpression& left, const IsplExpression& right) const {
  if (left.type == VariableType::Integer)
    return (encodeNumber(left) - encodeNumber(right)).isZero();
  if (left.type == VariableType::Enumeration) {
    return {left.kind == Kind::Variable
                ? encodeSymbolEquality(left.variable, TimeFrame::Current, right)
                : encodeSymbolEquality(right.variable, TimeFrame::Current, left)};
  }
  const PartialPredicate a = encodeCondition(left);
  const PartialPredicate b = encodeCondition(right);
  return {~(a.holds ^ b.holds) - (a.isUndefined | b.isUndefined), a.isUndefined | b.isUndefined};
}

IsplExpressionEncoder::Update IsplExpressionEncoder::encodeAssignment(
    const IsplExpression& assignment) const {
  const VariableId variable = assignment.operands[0].variable;
  const IsplExpression& value = assignment.operands[1];
  bdd::Bdd relation;
  if (value.type == VariableType::Boolean) {
    const PartialPredicate truth = encodeCondition(value);
    relation =
        (encoding_.encodeBit(variable, 0, TimeFrame::Next) ^ ~truth.holds) - truth.isUndefined;
  } else if (value.type == VariableType::Enumeration) {
    relation = encodeSymbolEquality(variable, TimeFrame::Next, value);
  } else {
    relation = (Fraction{encoding_.encodeInteger(variable, TimeFrame::Next)} - encodeNumber(value))
                   .isZero()
                   .holds;
  }
  relation &= encoding_.encodeDomain(variable, TimeFrame::Next);
  return {relation, ~relation.exists(encoding_.buildVariableCube({&variable, 1}, TimeFrame::Next))};
}

IsplExpressionEncoder::Fraction IsplExpressionEncoder::encodeNumber(
    const IsplExpression& expression) const {
  if (expression.kind == Kind::Constant) return {{expression.value}};
  if (expression.kind == Kind::Variable)
    return Fraction{encoding_.encodeInteger(expression.variable, TimeFrame::Current)};
  const Fraction left = encodeNumber(expression.operands[0]);
  const Fraction right = encodeNumber(expression.operands[1]);
  switch (expression.kind) {
    case Kind::Plus: return left + right;
    case Kind::Minus: return left - right;
    case Kind::Times: return left * right;
    case Kind::Divide: return left / right;
    case Kind::Name:
    case Kind::Constant:
    case Kind::Variable:
    case Kind::Not:
    case Kind::And:
    case Kind::Or:
    case Kind::Xor:
    case Kind::Equal:
    case Kind::Less: break;
  }
  std::unreachable();
}

bdd::Bdd IsplExpressionEncoder::encodeSymbolEquality(VariableId variable, TimeFrame frame,
                                                     const IsplExpression& other) const {
  const auto encodeValue = [&](VariableValue variableValue, TimeFrame valueFrame) {
    return encoding_.encodeValues({&variableValue, 1}, valueFrame);
  };
  if (other.kind == Kind::Constant)
    return encodeValue({variable, static_cast<std::uint64_t>(other.value)}, frame);
  const std::vector<std::string>& symbols = encoding_.getVariable(variable).symbols;
  const std::vector<std::string>& otherSymbols = encoding_.getVariable(other.variable).symbols;
  std::vector<bdd::Bdd> cases;
  for (std::size_t i = 0; i < symbols.size(); ++i) {
    const auto j = static_cast<std::size_t>(std::ranges::find(otherSymbols, symbols[i]) -
                                            otherSymbols.begin());
    if (j < otherSymbols.size())
      cases.push_back(encodeValue({variable, i}, frame) &
                      encodeValue({other.variable, j}, TimeFrame::Current));
  }
  return bdd::disjoinAll(std::move(cases));
}

}  // namespace tactus::detail::models
