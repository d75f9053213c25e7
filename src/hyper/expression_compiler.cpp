#include "hyper/expression_compiler.hpp"

#include <algorithm>
#include <bit>
#include <format>
#include <ranges>
#include <stdexcept>

#include "text/input_error.hpp"
#include "text/spelling.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::hyper {
namespace {

using ExpressionKind = syntax::Expression::Kind;

constexpr std::size_t kMaxInlinedDepth = 2500;

std::string formatBitCount(std::size_t count) {
  return std::format("{} bit{}", count, count == 1 ? "" : "s");
}

aig::BitVector getSubvector(const aig::BitVector& bits, std::size_t first, std::size_t count) {
  const auto part = std::span(bits).subspan(first, count);
  return {part.begin(), part.end()};
}

template <class Map>
std::string formatUnknownKey(std::string_view kind, std::string_view name, const Map& known) {
  std::vector<std::string_view> keys;
  keys.reserve(known.size());
  for (const auto& entry : known) keys.push_back(entry.first);
  return text::formatUnknownName(kind, name, keys.size(), [&](std::size_t i) { return keys[i]; });
}

}  // namespace

VariableId Binding::getVariable() const {
  if (!variable) throw std::logic_error("the target of an assignment has no variable");
  return *variable;
}

Binding bindValue(aig::BitVector bits, std::size_t elementCount, bool isNumber) {
  return {std::make_shared<const aig::BitVector>(std::move(bits)), elementCount, isNumber};
}

ExpressionCompiler::DepthGuard::DepthGuard(ExpressionCompiler& compiler,
                                           std::string_view sourceSpan)
    : depth_(compiler.depth_) {
  compiler.budget_.poll();
  if (depth_ == kMaxInlinedDepth)
    compiler.fail(text::formatNestingError("the program with its functions inlined", depth_),
                  sourceSpan);
  ++depth_;
}

ExpressionCompiler::ExpressionCompiler(const syntax::Tree& tree, Program& program,
                                       StepEmitter emitter, base::Budget& budget)
    : program_(program), graph_(program.graph), emitter_(std::move(emitter)), budget_(budget) {
  program.text = tree.text;
  for (const syntax::Function& function : tree.functions) {
    if (!functions_.emplace(function.name, &function).second)
      fail(std::format("'{}' is declared twice", text::abbreviateText(function.name)),
           function.name);
  }
}

void ExpressionCompiler::fail(std::string message, std::string_view sourceSpan) const {
  throw text::InputError(std::move(message), program_.text, sourceSpan);
}

void ExpressionCompiler::failIfReachable(std::string message, std::string_view sourceSpan) const {
  if (!isUnreachable && accesses.guard != aig::Literal::False) fail(std::move(message), sourceSpan);
}

aig::BitVector ExpressionCompiler::compileLiteral(std::string_view token) {
  aig::BitVector bits;
  for (const bool bit : parseNumberLiteral(token).value_or(std::vector<bool>()))
    bits.push_back(aig::complementIf(aig::Literal::False, bit));
  return bits;
}

const syntax::Function& ExpressionCompiler::findFunction(const Expression& call) const {
  const auto entry = functions_.find(call.token);
  if (entry != functions_.end()) return *entry->second;
  const std::string name = text::toLowerCase(call.token);
  if (name == "readh" || name == "readl" || name == "declassify")
    fail(std::format("this is a statement, not a function; write {}{}({})",
                     name.starts_with('r') ? "x <- " : "", call.token,
                     name.starts_with('r') ? "0" : "x"),
         call.token);
  fail(formatUnknownKey("function", call.token, functions_), call.token);
}

const Binding& ExpressionCompiler::findBinding(std::string_view name) const {
  for (const auto& [localName, binding] : std::views::reverse(locals)) {
    if (localName == name) return binding;
  }
  const auto entry = globals.find(name);
  if (entry == globals.end()) fail(formatUnknownKey("variable", name, globals), name);
  return entry->second;
}

const Binding* ExpressionCompiler::findArray(const Expression& selection) const {
  if (selection.operands[0].kind != ExpressionKind::Name) return nullptr;
  const Binding& binding = findBinding(selection.operands[0].token);
  if (binding.elementCount == 0) return nullptr;
  if (selection.operands[1].operands.size() > 1)
    fail("an array has no slices; select an element first, as in a[0][3:0]",
         selection.operands[1].token);
  return &binding;
}

// NOLINTBEGIN(misc-no-recursion): `DepthGuard` bounds it

bool ExpressionCompiler::isSubstituted(const syntax::Function& function) {
  // A recursive call finds this entry, and is rejected when it is compiled.
  const auto [entry, isNew] = isSubstituted_.try_emplace(&function, true);
  if (isNew)
    entry->second =
        function.resultWidth > 0 && function.locals.empty() && function.body.size() == 1 &&
        function.body[0].kind == syntax::Statement::Kind::Return &&
        !function.body[0].expressions.empty() && !takesSteps(function.body[0].expressions[0]);
  return entry->second;
}

bool ExpressionCompiler::takesSteps(const Expression& expression) {
  const DepthGuard depthGuard(*this, expression.token);
  return (expression.kind == ExpressionKind::Call && !isSubstituted(findFunction(expression))) ||
         std::ranges::any_of(expression.operands,
                             [&](const Expression& operand) { return takesSteps(operand); });
}

aig::BitVector ExpressionCompiler::compileValue(const Expression& expression,
                                                std::size_t contextWidth) {
  const auto [bitCount, isFixed] = inferWidth(expression);
  return compileAtWidth(expression, isFixed || contextWidth == 0 ? bitCount : contextWidth);
}

aig::BitVector ExpressionCompiler::compileForTarget(const Expression& expression, std::size_t width,
                                                    std::string_view name) {
  aig::BitVector bits = compileValue(expression, width);
  if (bits.size() != width) {
    fail(std::format("the value has {}, but '{}' has {}; {}", formatBitCount(bits.size()),
                     text::abbreviateText(name), width,
                     bits.size() < width ? "extend it with zeros, as in x @ 0"
                                         : std::format("select bits, as in x[{}:0]", width - 1)),
         expression.token);
  }
  return bits;
}

std::int64_t ExpressionCompiler::compileInteger(const Expression& expression,
                                                std::string_view role) {
  const Binding number = compileConstant(expression, role);
  const std::uint64_t magnitude = findConstantValue(*number.bits).value_or(UINT64_MAX);
  if (!std::in_range<std::int64_t>(magnitude))
    fail(std::format("{} must be a constant of up to 63 bits", role), expression.token);
  return static_cast<std::int64_t>(number.isNegative ? 0 - magnitude : magnitude);
}

Binding ExpressionCompiler::compileTarget(const Expression& expression) {
  const bool isElement = expression.kind == ExpressionKind::Selection;
  const Expression& name = isElement ? expression.operands[0] : expression;
  if (name.kind != ExpressionKind::Name)
    fail("expected a variable, or an element of an array", expression.token);
  Binding whole = findBinding(name.token);
  if (!whole.variable)
    fail(std::format("'{}' is a constant or a loop index, and cannot be assigned",
                     text::abbreviateText(name.token)),
         name.token);
  if (!isElement) return whole;
  if (findArray(expression) == nullptr || expression.operands.size() > 2)
    fail("single bits cannot be assigned; write the whole word, as in x := x | 1 << 3",
         expression.operands.back().token);
  aig::BitVector index = compileArrayIndex(expression, whole);
  Binding element =
      bindValue(selectElement(whole, findConstantValue(index) ? index : aig::BitVector()));
  element.variable = whole.variable;
  element.index = std::move(index);
  return element;
}

aig::BitVector ExpressionCompiler::compileAtWidth(const Expression& expression, std::size_t width) {
  const DepthGuard depthGuard(*this, expression.token);
  if (isNumber(expression)) return compileNumbers({&expression, 1}, width);
  switch (expression.kind) {
    case ExpressionKind::Boolean:
      return aig::makeConstantVector(text::toLowerCase(expression.token) == "true" ? -1 : 0, width);
    case ExpressionKind::Name: {
      const Binding& binding = findBinding(expression.token);
      if (binding.variable) accesses.operands.push_back(*binding.variable);
      return *binding.bits;
    }
    case ExpressionKind::Call: inferWidth(expression); return emitter_.compileCall(expression);
    case ExpressionKind::Not: {
      aig::BitVector bits = compileAtWidth(expression.operands[0], width);
      for (aig::Literal& bit : bits) bit = ~bit;
      return bits;
    }
    case ExpressionKind::Negation:
      return aig::makeNegation(graph_, compileAtWidth(expression.operands[0], width));
    case ExpressionKind::Arithmetic:
    case ExpressionKind::Shift: return compileChain(expression, width);
    case ExpressionKind::Comparison:
      return compileChain(expression,
                          inferCommonWidth(std::span(expression.operands).first(2)).bitCount);
    case ExpressionKind::ShortCircuit: return compileShortCircuit(expression, width);
    case ExpressionKind::Concatenation: return compileConcatenation(expression, width);
    case ExpressionKind::Number:
    case ExpressionKind::Selection:
    case ExpressionKind::Selector: break;
  }
  return compileSelection(expression);
}

aig::BitVector ExpressionCompiler::compileRightOperand(const Expression& operand,
                                                       std::size_t leftWidth) {
  aig::BitVector right = compileValue(operand, leftWidth);
  if (right.size() == leftWidth) return right;
  fail(std::format("the left side has {}, but the right side has {}; {}", formatBitCount(leftWidth),
                   right.size(),
                   operand.kind == ExpressionKind::Comparison
                       ? std::format("as in C, a comparison binds tighter than {0}, so write (x "
                                     "{0} y) == z, or extend the comparison, as in (y == z) @ 0",
                                     operand.precedingOperator)
                       : std::format("extend one, as in x @ 0, or select bits, as in x[{}:0]",
                                     std::min(leftWidth, right.size()) - 1)),
       operand.precedingOperator);
}

// A right operand that takes no step is always evaluated, and `accesses.guard` masks its accesses.
aig::BitVector ExpressionCompiler::compileShortCircuit(const Expression& chain, std::size_t width) {
  // The accesses of the enclosing expression must not go to a branch that is emitted here.
  Accesses outer = std::exchange(accesses, {});
  accesses.guard = outer.guard;
  aig::BitVector left = compileAtWidth(chain.operands[0], width);
  for (const Expression& operand : std::span(chain.operands).subspan(1)) {
    const std::string_view symbol = operand.precedingOperator;
    const aig::Literal isZero =
        aig::makeEquality(graph_, left, aig::makeConstantVector(0, left.size()));
    const aig::Literal isEvaluated =
        graph_.makeAnd(outer.guard, aig::complementIf(isZero, symbol == "&&"));
    if (isEvaluated > aig::Literal::True) accesses.shortCircuits.push_back(isEvaluated);
    if (!takesSteps(operand)) {
      if (left.size() == 1) accesses.guard = isEvaluated;
      const aig::BitVector right = compileRightOperand(operand, left.size());
      accesses.guard = outer.guard;
      left = applyOperator(symbol, std::move(left), right);
    } else if (left.size() == 1) {
      left = emitter_.compileShortCircuit(left[0], operand);
    } else {
      fail(std::format("the left side of {0} decides whether a call executes, so it must have one "
                       "bit, not {1}; write x != 0 {0} f() != 0, or use {2}",
                       symbol, left.size(), symbol[0]),
           symbol);
    }
  }
  base::append(outer.operands, accesses.operands);
  base::append(outer.indices, accesses.indices);
  base::append(outer.shortCircuits, accesses.shortCircuits);
  base::append(outer.errors, accesses.errors);
  accesses = std::move(outer);
  return left;
}

aig::BitVector ExpressionCompiler::compileChain(const Expression& chain, std::size_t width) {
  const std::span operands(chain.operands);
  std::size_t foldedCount = std::max<std::size_t>(countLeadingNumbers(chain), 1);
  aig::BitVector left;
  if (foldedCount == 1) {
    left = compileAtWidth(operands[0], width);
  } else if (chain.kind == ExpressionKind::Comparison) {
    left = compareNumbers(operands[0], operands[1]);
    foldedCount = 2;
  } else {
    left = compileNumbers(operands.first(foldedCount), width);
  }
  for (const Expression& operand : operands.subspan(foldedCount)) {
    const aig::BitVector right = chain.kind == ExpressionKind::Shift
                                     ? compileValue(operand)
                                     : compileRightOperand(operand, left.size());
    if (left.size() > kDefaultNumberWidth) budget_.check();
    left = applyOperator(operand.precedingOperator, std::move(left), right);
  }
  return left;
}

// TRUE and FALSE have one bit here. A number has the bits that the other operands leave.
aig::BitVector ExpressionCompiler::compileConcatenation(const Expression& chain,
                                                        std::size_t width) {
  std::vector<std::size_t> widths;
  std::size_t fixedWidth = 0;
  for (const Expression& operand : chain.operands) {
    const auto [bitCount, isFixed] = inferWidth(operand);
    fixedWidth += widths.emplace_back(isFixed || bitCount == 1 ? bitCount : 0);
  }
  const auto numberCount = std::ranges::count(widths, std::size_t{0});
  aig::BitVector bits;
  for (std::size_t i = 0; i < widths.size(); ++i) {
    const Expression& operand = chain.operands[i];
    if (widths[i] == 0 && numberCount > 1)
      fail("only one number beside @ can take its width from the context; write it as in 5[3:0]",
           operand.token);
    if (widths[i] == 0 && fixedWidth >= width)
      fail(std::format("the other operands of @ have {}, and the context has {}, so this number "
                       "has none",
                       formatBitCount(fixedWidth), width),
           operand.token);
    base::append(bits, compileAtWidth(operand, widths[i] == 0 ? width - fixedWidth : widths[i]));
  }
  return bits;
}

aig::BitVector ExpressionCompiler::compileSelection(const Expression& selection) {
  const Binding* found = findArray(selection);
  aig::BitVector bits;
  if (found == nullptr) {
    bits = compileBitPattern(selection.operands[0]);
  } else {
    const Binding array = *found;  // a call in the index replaces `locals`
    if (array.variable) accesses.operands.push_back(*array.variable);
    bits = selectElement(array, compileArrayIndex(selection, array));
  }
  for (const Expression& selector : std::span(selection.operands).subspan(found == nullptr ? 1 : 2))
    bits = selectBits(bits, selector);
  return bits;
}

aig::BitVector ExpressionCompiler::compileArrayIndex(const Expression& selection,
                                                     const Binding& array) {
  const Expression& selector = selection.operands[1];
  aig::BitVector index = compileBitPattern(selector.operands[0]);
  if (!findConstantValue(index)) {
    for (const aig::Literal bit : index)
      accesses.indices.push_back(graph_.makeAnd(bit, accesses.guard));
  }
  addRangeCheck(index, array.elementCount,
                std::format("'{}' has {} element{}", text::abbreviateText(selection.token),
                            array.elementCount, array.elementCount == 1 ? "" : "s"),
                selector.token);
  return index;
}

aig::BitVector ExpressionCompiler::selectBits(const aig::BitVector& bits,
                                              const Expression& selector) {
  const auto requireBit = [&](std::uint64_t bitIndex) {
    if (bitIndex >= bits.size())
      fail(std::format("there is no bit {}, since this has {}, numbered from 0", bitIndex,
                       formatBitCount(bits.size())),
           selector.token);
  };
  if (selector.operands.size() == 2) {
    const auto [high, low] = compileSliceBounds(selector);
    requireBit(high);
    return getSubvector(bits, low, high - low + 1);
  }
  const aig::BitVector index = compileBitPattern(selector.operands[0]);
  const std::optional<std::uint64_t> constant = findConstantValue(index);
  if (constant && *constant < bits.size()) return {bits[static_cast<std::size_t>(*constant)]};
  if (constant && selector.operands[0].kind == ExpressionKind::Number) requireBit(*constant);
  addRangeCheck(index, bits.size(), "the word has " + formatBitCount(bits.size()), selector.token);
  return selectElement(bindValue(bits, bits.size()), index);
}

// NOLINTEND(misc-no-recursion)

// A tree of multiplexers. The result is unspecified for an index that is out of range.
aig::BitVector ExpressionCompiler::selectElement(const Binding& array,
                                                 const aig::BitVector& index) {
  const std::size_t width = array.getWordWidth();
  if (const std::optional<std::uint64_t> constant = findConstantValue(index))
    return getSubvector(*array.bits,
                        static_cast<std::size_t>(*constant % array.elementCount) * width, width);
  budget_.check();
  aig::BitVector level = *array.bits;
  for (const aig::Literal isOdd : index) {
    aig::BitVector parents;
    for (std::size_t even = 0; even < level.size(); even += 2 * width) {
      const std::size_t odd = std::min(even + width, level.size() - width);
      for (std::size_t i = 0; i < width; ++i)
        parents.push_back(graph_.makeIte(isOdd, level[odd + i], level[even + i]));
    }
    level = std::move(parents);
  }
  return getSubvector(level, 0, width);
}

void ExpressionCompiler::addError(RuntimeError error) {
  error.condition = graph_.makeAnd(error.condition, accesses.guard);
  if (error.condition != aig::Literal::False) accesses.errors.push_back(std::move(error));
}

void ExpressionCompiler::addRangeCheck(const aig::BitVector& index, std::size_t count,
                                       std::string range, std::string_view sourceSpan) {
  if (static_cast<std::size_t>(std::bit_width(count)) > index.size()) return;
  const aig::BitVector limit =
      aig::makeConstantVector(static_cast<std::int64_t>(count), index.size());
  addError({~aig::makeLessThan(graph_, index, limit, aig::Signedness::Unsigned), sourceSpan, index,
            std::move(range)});
}

}  // namespace tactus::detail::hyper
