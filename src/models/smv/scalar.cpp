#include "models/smv/scalar.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include <charconv>
#include <cstdlib>
#include <format>
#include <map>

#include "base/ids.hpp"

namespace tactus::detail::models::smv {
namespace {

using Type = Scalar::Type;
using aig::Literal;
using aig::Signedness;

// The sum of two such integers cannot overflow.
constexpr int kMaxIntegerBits = 61;
constexpr std::int64_t kMaxMagnitude = std::int64_t{1} << kMaxIntegerBits;

[[noreturn]] void rejectOperands(std::string_view token, const Scalar& left, const Scalar& right) {
  const bool mixesBoolean =
      std::minmax(left.type, right.type) == std::minmax(Type::Boolean, Type::Integer);
  throw TypeError{std::format("'{}' cannot combine {} with {}{}", token, left.describeType(),
                              right.describeType(),
                              mixesBoolean ? "; write TRUE or FALSE, or use toint or bool" : "")};
}

void requireWord(std::string_view token, const Scalar& operand) {
  if (!operand.isWord())
    throw TypeError{std::format("'{}' takes a word, not {}", token, operand.describeType())};
}

std::int64_t requireConstantInRange(std::string_view description, std::optional<std::int64_t> value,
                                    std::int64_t first, std::int64_t last) {
  if (!value || *value < first || *value > last)
    throw TypeError{std::format("{} must be a constant from {} to {}", description, first, last)};
  return *value;
}

std::size_t requireWidth(std::optional<std::int64_t> width) {
  return static_cast<std::size_t>(
      requireConstantInRange("the width of a word", width, 1, kMaxWordWidth));
}

bool isEnumerated(const Scalar& value) {
  return value.type == Type::Integer || value.type == Type::Symbolic;
}

bool haveSameType(const Scalar& left, const Scalar& right) {
  return left.type == right.type && (!left.isWord() || left.bits.size() == right.bits.size());
}

Signedness getSignedness(const Scalar& value) {
  return value.type == Type::UnsignedWord ? Signedness::Unsigned : Signedness::Signed;
}

aig::BitVector getResizedBits(const Scalar& value, std::size_t width) {
  return aig::resizeVector(value.bits, width, getSignedness(value));
}

// `bits` is correct modulo its width, which suffices for the bounds.
Scalar makeBoundedInteger(aig::BitVector bits, std::int64_t minValue, std::int64_t maxValue) {
  if (minValue < -kMaxMagnitude || maxValue > kMaxMagnitude)
    throw TypeError{std::format("this integer can exceed the limit of 2^{}", kMaxIntegerBits)};
  const auto magnitude =
      static_cast<std::uint64_t>(std::max({~minValue, maxValue, std::int64_t{0}}));
  const std::size_t width = static_cast<std::size_t>(std::bit_width(magnitude)) + 1;
  bits = minValue == maxValue ? aig::makeConstantVector(minValue, width)
                              : aig::resizeVector(std::move(bits), width, Signedness::Signed);
  if (minValue >= 0) bits.back() = Literal::False;
  return {Type::Integer, std::move(bits), minValue, maxValue, Literal::True};
}

std::int64_t multiplySaturating(std::int64_t left, std::int64_t right) {
  std::int64_t product = 0;
  return __builtin_mul_overflow(left, right, &product) ? 2 * kMaxMagnitude : product;
}

std::pair<std::int64_t, std::int64_t> computeResultBounds(std::string_view token,
                                                          const Scalar& left, const Scalar& right) {
  if (token == "+") return {left.minValue + right.minValue, left.maxValue + right.maxValue};
  if (token == "-") return {left.minValue - right.maxValue, left.maxValue - right.minValue};
  if (token == "*") {
    return std::minmax({multiplySaturating(left.minValue, right.minValue),
                        multiplySaturating(left.minValue, right.maxValue),
                        multiplySaturating(left.maxValue, right.minValue),
                        multiplySaturating(left.maxValue, right.maxValue)});
  }
  if (token == "mod") {
    const std::int64_t limit = std::max({-right.minValue, right.maxValue, std::int64_t{1}}) - 1;
    return {std::clamp<std::int64_t>(left.minValue, -limit, 0),
            std::clamp<std::int64_t>(left.maxValue, 0, limit)};
  }
  const std::int64_t limit = std::max(-left.minValue, left.maxValue);
  return {left.minValue >= 0 && right.minValue >= 0 ? 0 : -limit, limit};
}

Scalar resizeWord(Scalar word, std::size_t width) {
  const Literal sign = word.bits.back();
  word.bits = getResizedBits(word, width);
  if (word.type == Type::SignedWord) word.bits.back() = sign;
  return word;
}

Scalar makeWordConstant(Type type, const Scalar& value, std::size_t width) {
  const bool isSigned = type == Type::SignedWord;
  const std::int64_t limit = std::int64_t{1}
                             << std::min<std::size_t>(width - (isSigned ? 1 : 0), kMaxIntegerBits);
  return {type, aig::makeConstantVector(requireConstantInRange("the value", value.getConstant(),
                                                               isSigned ? -limit : 0, limit - 1),
                                        width)};
}

}  // namespace

Literal Scalar::getCondition() const {
  if (type == Type::Boolean) return bits[0];
  throw TypeError{std::format("expected a Boolean, found {}{}", describeType(),
                              type == Type::Integer ? "; write TRUE or FALSE for 1 or 0" : "")};
}

std::optional<std::int64_t> Scalar::getConstant() const {
  if (type == Type::Boolean || type == Type::Symbolic) return std::nullopt;
  std::int64_t value =
      getSignedness(*this) == Signedness::Signed && bits.back() == Literal::True ? -1 : 0;
  for (std::size_t i = bits.size(); i-- > 0;) {
    if (bits[i] > Literal::True || std::abs(value) > kMaxMagnitude) return std::nullopt;
    value = 2 * value + base::toIndex(bits[i]);
  }
  return value;
}

std::string Scalar::describeType() const {
  if (isWord())
    return std::format("{} word[{}]", type == Type::SignedWord ? "a signed" : "an unsigned",
                       bits.size());
  if (type == Type::Boolean) return "a Boolean";
  return type == Type::Integer ? "an integer" : "a symbolic value";
}

Scalar makeBoolean(Literal value) {
  return {Type::Boolean, {value}};
}

Scalar makeInteger(std::int64_t value) {
  return makeBoundedInteger({}, value, value);
}

Scalar makeSymbol(SymbolId symbol) {
  return {.type = Type::Symbolic, .bits = {Literal::False}, .symbols = {{symbol, Literal::True}}};
}

Scalar parseWordConstant(std::string_view token) {
  const auto reject = [&] {
    throw TypeError{
        std::format("'{}' is not a word constant that fits its width, as 0ud8_11 is", token)};
  };
  const bool isSigned = token[1] == 's';
  const std::string_view header =
      token.substr(0, token.find('_')).substr(isSigned || token[1] == 'u' ? 2 : 1);
  const std::size_t baseIndex = header.empty() ? 8 : std::string_view("bodhBODH").find(header[0]);
  if (token[0] != '0' || baseIndex >= 8) reject();
  const int base = std::array{2, 8, 10, 16}[baseIndex % 4];
  std::string digits(token.substr(token.find('_')));
  std::erase(digits, '_');
  auto width =
      static_cast<std::int64_t>(digits.size()) * std::countr_zero(static_cast<unsigned>(base));
  const char* const headerEnd = header.data() + header.size();
  if (digits.empty() ||
      (header.size() > 1 ? std::from_chars(&header[1], headerEnd, width).ptr != headerEnd
                         : base == 10))
    reject();
  aig::BitVector bits(requireWidth(width), Literal::False);
  for (const char& digit : digits) {
    int carry = 0;
    if (std::from_chars(&digit, &digit + 1, carry, base).ptr == &digit) reject();
    for (Literal& bit : bits) {
      carry += bit == Literal::True ? base : 0;
      bit = aig::complementIf(Literal::False, carry % 2 != 0);
      carry /= 2;
    }
    if (carry != 0) reject();
  }
  // A signed decimal may be 2^(width - 1), so that its negation can be written.
  if (isSigned && base == 10 && bits.back() == Literal::True &&
      std::ranges::count(bits, Literal::True) > 1)
    reject();
  return {isSigned ? Type::SignedWord : Type::UnsignedWord, std::move(bits)};
}

std::optional<VariableId> ScalarOperators::linkOrigins(const Scalar& left, const Scalar& right) {
  if (left.origin && right.origin) links.emplace_back(*left.origin, *right.origin);
  return left.origin ? left.origin : right.origin;
}

Scalar ScalarOperators::addOffset(aig::BitVector bits, std::int64_t offset, std::int64_t maxValue) {
  bits.push_back(Literal::False);
  return applyArithmetic("+", makeBoundedInteger(std::move(bits), 0, maxValue - offset),
                         makeInteger(offset));
}

Scalar ScalarOperators::complement(Scalar operand) {
  if (!operand.isWord()) return makeBoolean(~operand.getCondition());
  for (Literal& bit : operand.bits) bit = ~bit;
  return operand;
}

Scalar ScalarOperators::negate(const Scalar& operand) {
  if (!operand.isWord()) return applyArithmetic("-", makeInteger(0), operand);
  return {.type = operand.type,
          .bits = aig::makeNegation(graph_, operand.bits),
          .origin = operand.origin};
}

Scalar ScalarOperators::applyConnective(std::string_view token, Scalar left, const Scalar& right) {
  if (!haveSameType(left, right) || isEnumerated(left)) rejectOperands(token, left, right);
  left.origin = linkOrigins(left, right);
  for (std::size_t i = 0; i < left.bits.size(); ++i) {
    Literal& bit = left.bits[i];
    if (token == "&") {
      bit = graph_.makeAnd(bit, right.bits[i]);
    } else if (token == "|" || token == "->") {
      bit = graph_.makeOr(aig::complementIf(bit, token == "->"), right.bits[i]);
    } else {
      bit = aig::complementIf(graph_.makeXor(bit, right.bits[i]), token != "xor");
    }
  }
  return left;
}

Literal ScalarOperators::isEqual(const Scalar& left, const Scalar& right) {
  const std::size_t width = std::max(left.bits.size(), right.bits.size());
  if (!isEnumerated(left)) return aig::makeEquality(graph_, left.bits, right.bits);
  Literal equal = graph_.makeAnd(left.isInteger, right.isInteger);
  if (left.maxValue < right.minValue || right.maxValue < left.minValue) equal = Literal::False;
  if (equal != Literal::False) {
    equal = graph_.makeAnd(equal, aig::makeEquality(graph_, getResizedBits(left, width),
                                                    getResizedBits(right, width)));
  }
  const bool isLeftShorter = left.symbols.size() < right.symbols.size();
  const auto& longer = (isLeftShorter ? right : left).symbols;
  for (const auto& [symbol, guard] : (isLeftShorter ? left : right).symbols) {
    const auto match = std::ranges::lower_bound(longer, std::pair(symbol, Literal::False));
    if (match != longer.end() && match->first == symbol)
      equal = graph_.makeOr(equal, graph_.makeAnd(guard, match->second));
  }
  return equal;
}

Literal ScalarOperators::isLess(const Scalar& left, const Scalar& right) {
  if (left.type == Type::Integer && left.maxValue < right.minValue) return Literal::True;
  if (left.type == Type::Integer && left.minValue >= right.maxValue) return Literal::False;
  const std::size_t width = std::max(left.bits.size(), right.bits.size());
  return aig::makeLessThan(graph_, getResizedBits(left, width), getResizedBits(right, width),
                           getSignedness(left));
}

Literal ScalarOperators::compare(std::string_view token, const Scalar& left, const Scalar& right) {
  linkOrigins(left, right);
  if (token == "=" || token == "!=" || token == ":=" || token == "in") {
    if (!haveSameType(left, right) && !(isEnumerated(left) && isEnumerated(right)))
      rejectOperands(token, left, right);
    return aig::complementIf(isEqual(left, right), token == "!=");
  }
  if (!haveSameType(left, right) || (left.type != Type::Integer && !left.isWord()))
    rejectOperands(token, left, right);
  const bool isSwapped = token == ">" || token == "<=";
  return aig::complementIf(isLess(isSwapped ? right : left, isSwapped ? left : right),
                           token.size() == 2);
}

Literal ScalarOperators::isBetween(const Scalar& value, std::int64_t first, std::int64_t last) {
  if (value.type == Type::Boolean) rejectOperands("..", value, makeInteger(first));
  Scalar integer = value;
  if (value.isWord()) {
    // Its bounds are unknown, and may be beyond those of any integer.
    integer = {Type::Integer, getResizedBits(value, value.bits.size() + 1), -2 * kMaxMagnitude,
               2 * kMaxMagnitude, Literal::True};
  }
  integer.type = Type::Integer;
  const Literal isBelow = isLess(integer, makeInteger(first));
  const Literal isAbove = isLess(makeInteger(last), integer);
  return graph_.makeAnd(integer.isInteger, graph_.makeAnd(~isBelow, ~isAbove));
}

Scalar ScalarOperators::applyArithmetic(std::string_view token, const Scalar& left,
                                        const Scalar& right) {
  if (!haveSameType(left, right) || (left.type != Type::Integer && !left.isWord()))
    rejectOperands(token, left, right);
  std::size_t width = left.bits.size();
  if (!left.isWord())
    width = token == "*" ? width + right.bits.size() : std::max(width, right.bits.size()) + 1;
  const aig::BitVector a = getResizedBits(left, width);
  const aig::BitVector b = getResizedBits(right, width);
  Scalar result{left.type};
  if (token == "+" || token == "-") {
    result.bits = token == "+" ? aig::makeSum(graph_, a, b) : aig::makeDifference(graph_, a, b);
  } else if (token == "*") {
    result.bits = aig::makeProduct(graph_, a, b);
  } else {
    aig::Division division = aig::makeDivision(graph_, a, b, getSignedness(left));
    result.bits = std::move(token == "/" ? division.quotient : division.remainder);
  }
  if (!left.isWord()) {
    const auto [minValue, maxValue] = computeResultBounds(token, left, right);
    result = makeBoundedInteger(std::move(result.bits), minValue, maxValue);
    if (const std::optional<std::int64_t> constant = result.getConstant())
      result = makeInteger(*constant);
  }
  result.origin = linkOrigins(left, right);
  return result;
}

Scalar ScalarOperators::shift(std::string_view token, Scalar word, const Scalar& distance) {
  requireWord(token, word);
  if (distance.type != Type::Integer && distance.type != Type::UnsignedWord)
    rejectOperands(token, word, distance);
  const Literal fill = word.type == Type::SignedWord ? word.bits.back() : Literal::False;
  word.bits = token == "<<" ? aig::makeLeftShift(graph_, word.bits, distance.bits, Literal::False)
                            : aig::makeRightShift(graph_, word.bits, distance.bits, fill);
  return word;
}

Scalar ScalarOperators::concatenate(const Scalar& left, Scalar right) {
  if (!left.isWord() || !right.isWord()) rejectOperands("::", left, right);
  requireWidth(static_cast<std::int64_t>(left.bits.size() + right.bits.size()));
  base::append(right.bits, left.bits);
  right.type = Type::UnsignedWord;
  if (!right.origin) right.origin = left.origin;
  return right;
}

Scalar ScalarOperators::slice(const Scalar& word, std::int64_t high, std::int64_t low) {
  requireWord("[:]", word);
  requireConstantInRange("the high bit", high, 0, std::ssize(word.bits) - 1);
  requireConstantInRange("the low bit", low, 0, high);
  return {.type = Type::UnsignedWord,
          .bits = {word.bits.begin() + static_cast<std::ptrdiff_t>(low),
                   word.bits.begin() + static_cast<std::ptrdiff_t>(high) + 1},
          .origin = word.origin};
}

Scalar ScalarOperators::convertToInteger(const Scalar& operand) {
  if (operand.type == Type::Integer) return operand;
  if (!operand.isWord()) return select(operand.getCondition(), makeInteger(1), makeInteger(0));
  if (const std::optional<std::int64_t> constant = operand.getConstant())
    return makeInteger(*constant);
  const std::int64_t count = std::int64_t{1}
                             << std::min<std::size_t>(operand.bits.size(), kMaxIntegerBits + 1);
  const std::int64_t minValue = operand.type == Type::SignedWord ? -count / 2 : 0;
  Scalar integer =
      makeBoundedInteger(getResizedBits(operand, operand.bits.size() + 1), minValue,
                         operand.bits.size() > kMaxIntegerBits ? count : minValue + count - 1);
  integer.origin = operand.origin;
  return integer;
}

Scalar ScalarOperators::callFunction(std::string_view name, std::vector<Scalar> arguments) {
  Scalar& first = arguments[0];
  const Scalar& last = arguments.back();
  if (name == "count") {
    Scalar sum = makeInteger(0);
    for (const Scalar& term : arguments)
      sum = applyArithmetic("+", sum, convertToInteger(makeBoolean(term.getCondition())));
    return sum;
  }
  if (name == "min" || name == "max")
    return select(compare(name == "min" ? "<" : ">", first, last), first, last);
  if (name == "abs") {
    const Scalar negation = negate(first);
    return first.type == Type::UnsignedWord ? first : select(first.bits.back(), negation, first);
  }
  if (name == "toint") return convertToInteger(first);
  if (name == "bool") return makeBoolean(~isBetween(convertToInteger(first), 0, 0));
  if (name == "word1") return {Type::UnsignedWord, {first.getCondition()}};
  if (name.ends_with("wconst")) {
    return makeWordConstant(name == "swconst" ? Type::SignedWord : Type::UnsignedWord, first,
                            requireWidth(last.getConstant()));
  }
  requireWord(name, first);
  if (name == "sizeof") return makeInteger(std::ssize(first.bits));
  if (name == "resize") return resizeWord(first, requireWidth(last.getConstant()));
  if (name == "extend") {
    const std::int64_t addedCount =
        requireConstantInRange("the number of bits", last.getConstant(), 0, kMaxWordWidth);
    return resizeWord(first, requireWidth(std::ssize(first.bits) + addedCount));
  }
  first.type = name == "signed" ? Type::SignedWord : Type::UnsignedWord;
  return first;
}

Scalar ScalarOperators::select(Literal condition, const Scalar& ifTrue, const Scalar& ifFalse) {
  const bool areEnumerated = isEnumerated(ifTrue) && isEnumerated(ifFalse);
  if (!haveSameType(ifTrue, ifFalse) && !areEnumerated) rejectOperands("case", ifTrue, ifFalse);
  if (condition <= Literal::True) return condition == Literal::True ? ifTrue : ifFalse;
  const std::size_t width = std::max(ifTrue.bits.size(), ifFalse.bits.size());
  Scalar result{ifTrue.type, aig::makeSelection(graph_, condition, getResizedBits(ifTrue, width),
                                                getResizedBits(ifFalse, width))};
  result.origin = linkOrigins(ifTrue, ifFalse);
  if (!areEnumerated) return result;
  result.type = std::max(ifTrue.type, ifFalse.type);
  result.minValue = std::min(ifTrue.minValue, ifFalse.minValue);
  result.maxValue = std::max(ifTrue.maxValue, ifFalse.maxValue);
  result.isInteger = graph_.makeIte(condition, ifTrue.isInteger, ifFalse.isInteger);
  std::map<SymbolId, std::array<Literal, 2>> guards;
  for (const auto& [symbol, guard] : ifTrue.symbols) guards[symbol][0] = guard;
  for (const auto& [symbol, guard] : ifFalse.symbols) guards[symbol][1] = guard;
  for (const auto& [symbol, pair] : guards)
    result.symbols.emplace_back(symbol, graph_.makeIte(condition, pair[0], pair[1]));
  return result;
}

}  // namespace tactus::detail::models::smv
