// The expander's operations on numbers, sets, buses and formulas.
#include <algorithm>
#include <format>
#include <iterator>
#include <utility>

#include "logic/expansion/expander.hpp"
#include "logic/formula_builder.hpp"
#include "text/utf8.hpp"

// NOLINTBEGIN(misc-no-recursion): `DepthGuard` bounds the depth
namespace tactus::detail::logic {
namespace {

// Sums of two numbers within this bound do not overflow.
constexpr std::int64_t kMaxMagnitude = (std::int64_t{1} << 62U) - 1;

// Division rounds down, and the remainder has the sign of the divisor. Nullopt on overflow.
std::optional<std::int64_t> calculate(Expression::Kind kind, std::int64_t left,
                                      std::int64_t right) {
  using enum Expression::Kind;
  if (std::max(left, right) > kMaxMagnitude || std::min(left, right) < -kMaxMagnitude)
    return std::nullopt;
  if (kind == Add) return left + right;
  if (kind == Subtract) return left - right;
  if (std::int64_t product = 0; kind == Multiply)
    return __builtin_mul_overflow(left, right, &product) ? std::nullopt : std::optional(product);
  const std::int64_t quotient =
      left / right - (left % right != 0 && (left < 0) != (right < 0) ? 1 : 0);
  return kind == Divide ? quotient : left - quotient * right;
}

}  // namespace

Value Expander::makeBus(std::vector<FormulaId> bits) {
  buses_.push_back(std::move(bits));
  return {Type::Bus, std::ssize(buses_) - 1};
}

Value Expander::makeBitPatterns(std::vector<std::string_view> patterns) {
  bitPatterns_.push_back(std::move(patterns));
  return {Type::BitPatterns, std::ssize(bitPatterns_) - 1};
}

Value Expander::makeSet(std::vector<Value> elements, std::string_view source) {
  countSteps(elements.size(), source);
  base::makeSet(elements);
  return {Type::Set, base::toIndex(sequences_.intern(elements))};
}

std::int64_t Expander::getNumber(Value value, std::string_view source) const {
  if (value.type != Type::Number) failExpecting("a number", value, source);
  return value.payload;
}

std::span<const Value> Expander::getElements(Value set, std::string_view source) const {
  if (set.type != Type::Set) failExpecting("a set or a range", set, source);
  return sequences_[static_cast<SequenceId>(set.payload)];
}

FormulaId Expander::convertToFormula(Value value, std::string_view source) {
  if (value.type == Type::Formula) return static_cast<FormulaId>(value.payload);
  if (value.type == Type::Name)
    return reader_->readAtom(tree_.names[static_cast<NameId>(value.payload)], source);
  const bool isBit = value.type == Type::Number && (value.payload == 0 || value.payload == 1);
  if (!isBit || reader_ == nullptr) failExpecting("a formula", value, source);
  return makeConstant(value.payload == 1);
}

FormulaId Expander::evaluateFormula(const Expression& expression) {
  return convertToFormula(evaluate(expression), expression.source);
}

std::int64_t Expander::evaluateNumber(const Expression& expression) {
  return getNumber(evaluate(expression), expression.source);
}

std::vector<std::string> Expander::evaluateNames(const Expression& expression) {
  const Value value = evaluate(expression);
  std::vector<std::string> names;
  for (const Value element :
       value.type == Type::Set ? getElements(value, {}) : std::span(&value, 1)) {
    countSteps(1, expression.source);
    if (element.type == Type::Name) {
      names.emplace_back(tree_.names[static_cast<NameId>(element.payload)]);
    } else if (element.type == Type::Number) {
      names.push_back(formatValue(element));
    } else {
      failExpecting("an agent or a set of agents", element, expression.source);
    }
  }
  return names;
}

// Folds only operators whose operands are all constants, so that patterns match what was written.
FormulaId Expander::makeLogical(Op op, std::span<const FormulaId> operands) {
  if (isJunction(op) && operands.size() == 1) return operands[0];
  if (!hasClass(op, OperatorClass::Propositional) || !std::ranges::all_of(operands, isConstant))
    return formulas_.make(op, operands);
  if (op == Op::And) return makeConstant(!std::ranges::contains(operands, kFalse));
  if (op == Op::Or) return makeConstant(std::ranges::contains(operands, kTrue));
  if (op == Op::Not) return makeConstant(operands[0] == kFalse);
  if (op == Op::Implies) return makeConstant(operands[0] == kFalse || operands[1] == kTrue);
  if (op == Op::Iff) return makeConstant(operands[0] == operands[1]);
  return formulas_.make(op, operands);
}

Value Expander::evaluateLogical(const Expression& expression) {
  std::vector<FormulaId> operands;
  operands.reserve(expression.operands.size());
  for (const Expression* operand : expression.operands)
    operands.push_back(evaluateFormula(*operand));
  return Value::makeFormula(makeLogical(expression.op, operands));
}

// F[1:2] p is X(p | X p).
Value Expander::evaluateRepeated(const Expression& expression) {
  const std::int64_t first = evaluateNumber(*expression.operands[0]);
  const std::int64_t last = evaluateNumber(*expression.operands[1]);
  if (first < 0)
    fail(std::format("the step bound {} is negative", first), expression.operands[0]->source);
  if (last < first) {
    if (expression.op == Op::And) return Value::makeFormula(kTrue);
    fail(std::format("the first bound {} exceeds the second, {}", first, last), expression.source);
  }
  countSteps(static_cast<std::size_t>(std::min<std::int64_t>(last, kMaxExpansionSteps)) * 2,
             expression.source);
  const FormulaId operand = evaluateFormula(*expression.operands[2]);
  FormulaId result = operand;
  for (std::int64_t step = last; step > 0; --step) {
    budget_.poll();
    result = formulas_.make(expression.shift, {result});
    if (step > first) result = formulas_.make(expression.op, {operand, result});
  }
  return Value::makeFormula(result);
}

Value Expander::evaluateIndex(const Expression& expression) {
  const Value array = evaluate(*expression.operands[0]);
  const Value index = evaluate(*expression.operands[1]);
  const std::string_view indexSource = expression.operands[1]->source;
  if (array.type == Type::Bus) {
    const std::vector<FormulaId>& bits = buses_[static_cast<std::size_t>(array.payload)];
    if (getNumber(index, indexSource) < 0 || index.payload >= std::ssize(bits)) {
      fail(std::format("the index {} is out of range for a bus of {} bits", index.payload,
                       bits.size()),
           indexSource);
    }
    return Value::makeFormula(bits[static_cast<std::size_t>(index.payload)]);
  }
  // A name is an index only through a variable or in quotes, so that a misspelt variable is an
  // error.
  if (const Expression& operand = *expression.operands[1];
      operand.kind == Kind::Name && !isBound(operand.name))
    failUnknownName(operand);
  if (array.type != Type::Name)
    failExpecting(reader_ == nullptr ? "a bus" : "a name", array, expression.source);
  const auto appendIndex = [&](Value element) {
    const bool isName = element.type == Type::Name;
    if (!isName && getNumber(element, indexSource) < 0)
      fail(std::format("the index {} is negative", element.payload), indexSource);
    const std::string name =
        std::string(tree_.names[static_cast<NameId>(array.payload)]) + '_' +
        (isName ? std::string(tree_.names[static_cast<NameId>(element.payload)])
                : std::to_string(element.payload));
    countSteps(name.size() / kBytesPerExpansionStep, expression.source);
    return Value{Type::Name, base::toIndex(tree_.names.intern(name))};
  };
  if (index.type != Type::Set) return appendIndex(index);
  std::vector<Value> names;
  std::ranges::transform(getElements(index, {}), std::back_inserter(names), appendIndex);
  return makeSet(std::move(names), expression.source);
}

FormulaId Expander::compareBits(Value left, Value right, std::string_view source) {
  const auto getBits = [&](Value value) {
    if (value.type == Type::Bus) return buses_[static_cast<std::size_t>(value.payload)];
    if (value.type != Type::Formula) failExpecting("a bus", value, source);
    return std::vector{convertToFormula(value, source)};
  };
  if (left.type == Type::BitPatterns) std::swap(left, right);
  const std::vector<FormulaId> bits = getBits(left);
  const auto validateWidth = [&](std::size_t width) {
    if (width != bits.size())
      fail(std::format("cannot compare {} bits with {}", bits.size(), width), source);
    countSteps(width, source);
  };
  if (right.type != Type::BitPatterns) {
    std::vector<FormulaId> equalities = getBits(right);
    validateWidth(equalities.size());
    for (std::size_t i = 0; i < bits.size(); ++i)
      equalities[i] = formulas_.make(Op::Iff, {bits[i], equalities[i]});
    return makeLogical(Op::And, equalities);
  }
  std::vector<FormulaId> cubes;
  for (const std::string_view pattern : bitPatterns_[static_cast<std::size_t>(right.payload)]) {
    validateWidth(pattern.size());
    std::vector<FormulaId> literals;
    for (std::size_t i = 0; i < bits.size(); ++i) {
      if (pattern[i] != '*')
        literals.push_back(pattern[i] == '1' ? bits[i] : makeNot(formulas_, bits[i]));
    }
    cubes.push_back(makeLogical(Op::And, literals));
  }
  return makeLogical(Op::Or, cubes);
}

NumberOrName Expander::evaluateNumberOrName(const Expression& expression) {
  const Value value = evaluate(expression);
  if (value.type == Type::Name) return std::string(tree_.names[static_cast<NameId>(value.payload)]);
  if (value.type != Type::Number) failExpecting("a number or a signal", value, expression.source);
  return value.payload;
}

bool Expander::hasSignal(const Expression& operand) {
  std::vector worklist{&operand};
  while (!worklist.empty()) {
    const Expression& part = *worklist.back();
    worklist.pop_back();
    if (part.kind >= Kind::Add && part.kind <= Kind::Divide) {
      base::append(worklist, part.operands);
    } else if (evaluate(part).type == Type::Name) {
      return true;
    }
  }
  return false;
}

// A condition compares names themselves.
bool Expander::comparesSignals(const Expression& comparison) {
  if (reader_ == nullptr || isInCondition_ || comparison.kind == Kind::Member) return false;
  const Expression& left = *comparison.operands[0];
  const Expression& right = *comparison.operands[1];
  const bool hasLeftSignal = hasSignal(left);
  const bool hasRightSignal = hasSignal(right);
  const bool isEquality = comparison.kind == Kind::Equal || comparison.kind == Kind::NotEqual;
  if (isEquality && hasLeftSignal && hasRightSignal && left.kind == Kind::Name &&
      right.kind == Kind::Name && (findVariable(left.name) || findVariable(right.name))) {
    fail(std::format("'{0}' may compare names or signals; for names write 'if {0} then p else q', "
                     "and for signals subtract them, as in 'a - b == 0'",
                     text::abbreviateText(comparison.source)),
         comparison.source);
  }
  return hasLeftSignal || hasRightSignal;
}

Value Expander::evaluateComparison(const Expression& expression) {
  if (comparesSignals(expression))
    return Value::makeFormula(reader_->readFragment(expression.source));
  const Kind kind = expression.kind;
  const Value left = evaluate(*expression.operands[0]);
  const Value right = evaluate(*expression.operands[1]);
  const std::string_view rightSource = expression.operands[1]->source;
  const auto makeTruthValue = [](bool value) { return Value::makeFormula(makeConstant(value)); };
  if (kind == Kind::Member)
    return makeTruthValue(base::setContains(getElements(right, rightSource), left));
  if (kind != Kind::Equal && kind != Kind::NotEqual) {
    const std::int64_t number = getNumber(left, expression.source);
    const std::strong_ordering order = number <=> getNumber(right, rightSource);
    if (std::is_eq(order))
      return makeTruthValue(kind == Kind::LessOrEqual || kind == Kind::GreaterOrEqual);
    return makeTruthValue(std::is_lt(order) == (kind == Kind::Less || kind == Kind::LessOrEqual));
  }
  const auto hasBits = [](Value value) {
    return value.type == Type::Bus || value.type == Type::BitPatterns;
  };
  if (hasBits(left) || hasBits(right)) {
    const FormulaId isEqual = compareBits(left, right, expression.source);
    return Value::makeFormula(kind == Kind::Equal ? isEqual : makeNot(formulas_, isEqual));
  }
  if (left.type != right.type) {
    fail(std::format("cannot compare {} with {}, which has another type", formatValue(left),
                     formatValue(right)),
         expression.source);
  }
  return makeTruthValue((left == right) == (kind == Kind::Equal));
}

Value Expander::combineSets(Kind kind, Value left, Value right, std::string_view source) {
  const std::span<const Value> first = getElements(left, source);
  const std::span<const Value> second = getElements(right, source);
  countSteps(first.size() + second.size(), source);
  std::vector<Value> elements;
  if (kind == Kind::Union || kind == Kind::Add) {
    std::ranges::set_union(first, second, std::back_inserter(elements));
  } else if (kind == Kind::Intersection || kind == Kind::Multiply) {
    std::ranges::set_intersection(first, second, std::back_inserter(elements));
  } else {
    std::ranges::set_difference(first, second, std::back_inserter(elements));
  }
  return makeSet(std::move(elements), source);
}

Value Expander::combineValues(Kind kind, Value left, Value right, std::string_view source) {
  const bool isDivision = kind == Kind::Divide || kind == Kind::Modulo;
  if (kind == Kind::Union || kind == Kind::Intersection || kind == Kind::Difference ||
      (left.type == Type::Set && !isDivision))
    return combineSets(kind, left, right, source);
  const std::int64_t first = getNumber(left, source);
  if (getNumber(right, source) == 0 && isDivision) fail("division by zero", source);
  const std::optional<std::int64_t> result = calculate(kind, first, right.payload);
  if (!result) fail("the integer arithmetic overflows", source);
  return {Type::Number, *result};
}

Value Expander::evaluateRange(const Expression& range) {
  const Operands operands = range.operands;
  const Value first{Type::Number, evaluateNumber(*operands[0])};
  const auto computeDistance = [&](const Expression* other) {
    return combineValues(Kind::Subtract, {Type::Number, evaluateNumber(*other)}, first,
                         range.source);
  };
  const Value step = operands.size() == 2 ? Value{Type::Number, 1} : computeDistance(operands[1]);
  if (step.payload == 0) fail("this range is endless, since its step is 0", range.source);
  const std::int64_t lastIndex =
      combineValues(Kind::Divide, computeDistance(operands.back()), step, range.source).payload;
  if (std::cmp_greater_equal(lastIndex, kMaxExpansionSteps))
    fail(std::format("this range has more than {} elements", kMaxExpansionSteps), range.source);
  std::vector<Value> elements;
  for (std::int64_t i = 0; i <= lastIndex; ++i)
    elements.push_back({Type::Number, first.payload + i * step.payload});
  return makeSet(std::move(elements), range.source);
}

Value Expander::evaluateSubsets(const Expression& expression) {
  const Expression& set = *expression.operands[0];
  const std::span<const Value> elements = getElements(evaluate(set), set.source);
  const std::int64_t size = evaluateNumber(*expression.operands[1]);
  if (size < 0 || size > std::ssize(elements)) return makeSet({}, expression.source);
  std::vector<char> isChosen(elements.size());
  std::fill_n(isChosen.begin(), size, 1);
  std::vector<Value> subsets;
  do {
    countSteps(elements.size(), expression.source);
    std::vector<Value> subset;
    for (std::size_t i = 0; i < elements.size(); ++i) {
      if (isChosen[i] != 0) subset.push_back(elements[i]);
    }
    subsets.push_back(makeSet(std::move(subset), expression.source));
  } while (std::ranges::prev_permutation(isChosen).found);
  return makeSet(std::move(subsets), expression.source);
}

Value Expander::evaluateMeasure(const Expression& expression) {
  const std::string_view source = expression.operands[0]->source;
  const Value operand = evaluate(*expression.operands[0]);
  if (expression.kind == Kind::BusSize) {
    if (operand.type != Type::Bus) failExpecting("a bus", operand, source);
    return {Type::Number, std::ssize(buses_[static_cast<std::size_t>(operand.payload)])};
  }
  const std::span<const Value> elements = getElements(operand, source);
  if (expression.kind == Kind::SetSize) return {Type::Number, std::ssize(elements)};
  if (elements.empty()) fail("the empty set has no minimum or maximum", expression.source);
  // Numbers sort first, so the last element is one only if all are.
  const std::int64_t maximum = getNumber(elements.back(), source);
  return {Type::Number, expression.kind == Kind::Maximum ? maximum : elements.front().payload};
}

}  // namespace tactus::detail::logic
// NOLINTEND(misc-no-recursion)
