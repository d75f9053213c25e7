#include "models/smv/expression_compiler.hpp"

#include <algorithm>
#include <charconv>
#include <format>
#include <functional>
#include <limits>

#include "text/input_error.hpp"
#include "text/spelling.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::models::smv {
namespace {

// A macro that is met below this many levels of recursion is deferred.
constexpr std::size_t kMaxMacroDepth = 200;
constexpr std::size_t kMaxResolutionDepth = 2500;
constexpr std::size_t kMaxGateCount = 20'000'000;

std::int64_t parseInteger(std::string_view token) {
  std::int32_t value = 0;
  const auto [end, error] = std::from_chars(token.data(), token.data() + token.size(), value);
  if (error != std::errc() || end != token.data() + token.size()) {
    throw TypeError{std::format("'{}' is not an integer up to {}", text::abbreviateText(token),
                                std::numeric_limits<std::int32_t>::max())};
  }
  return value;
}

std::string formatUndeclaredName(const std::string& name, const SymbolTable& table) {
  if (name == "true" || name == "false")
    return std::format("unknown name '{}'; write TRUE or FALSE", name);
  std::vector<std::string_view> known;
  for (const auto& [fullName, entity] : table.entities) known.emplace_back(fullName);
  for (const SymbolId symbol : base::makeIdRange<SymbolId>(table.symbols.size()))
    known.push_back(table.symbols[symbol]);
  std::erase(known, std::string_view());  // the name of main
  std::ranges::sort(known);
  return text::formatUnknownName("name", name, known.size(),
                                 [&](std::size_t index) { return known[index]; }) +
         (name.contains('-') ? "; a minus sign after a name needs a space before it" : "");
}

}  // namespace

void ExpressionCompiler::fail(std::string message, std::string_view sourceSpan) const {
  if (std::less()(sourceSpan.data(), text_.data()) ||
      std::less()(text_.data() + text_.size(), sourceSpan.data()))
    throw text::InputError(std::move(message));
  throw text::InputError(std::move(message), text_, sourceSpan);
}

template <class Function>
auto ExpressionCompiler::runWithDeferral(Function function) {
  const std::size_t failureCount = failures_.size();
  for (std::vector<MacroKey> deferred;;) {
    depth_ = 0;
    failures_.resize(failureCount);
    try {
      if (deferred.empty()) return function();
      evaluateMacro(deferred.back());
      deferred.pop_back();
    } catch (const DeferredMacro& macro) {
      if (std::ranges::contains(deferred, macro.key))
        fail("this definition depends on itself", macro.key.first->body->text);
      deferred.push_back(macro.key);
    }
  }
}

Value ExpressionCompiler::compileValue(const Expression& expression, Context context) {
  return runWithDeferral([&] { return evaluate(expression, context); });
}

aig::Literal ExpressionCompiler::compileCondition(const Expression& expression, Context context) {
  try {
    return operators_.toScalar(compileValue(expression, context)).getCondition();
  } catch (TypeError& error) {
    fail(std::move(error.message), expression.text);
  }
}

std::int64_t ExpressionCompiler::compileConstant(const Expression& expression,
                                                 InstanceId instance) {
  return runWithDeferral([&] { return evaluateConstant(expression, instance); });
}

std::string ExpressionCompiler::resolveName(const Expression& reference, InstanceId instance) {
  std::optional<std::string> name =
      runWithDeferral([&] { return tryResolve(reference, instance); });
  if (!name) fail("the indices of this name must be constants", reference.text);
  return std::move(*name);
}

aig::Literal ExpressionCompiler::disjoinConditions(std::span<const Failure> failures) {
  aig::Literal any = aig::Literal::False;
  for (const Failure& failure : failures) any = netlist_.graph.makeOr(any, failure.condition);
  return any;
}

void ExpressionCompiler::addFailure(aig::Literal condition, std::string_view problem,
                                    const Expression& expression) {
  if (condition != aig::Literal::False) failures_.push_back({condition, problem, expression.text});
}

void ExpressionCompiler::guardFailures(std::size_t begin, std::size_t end, aig::Literal condition) {
  for (Failure& failure : std::span(failures_).subspan(begin, end - begin))
    failure.condition = netlist_.graph.makeAnd(failure.condition, condition);
}

// Removes the failures from `begin` on, and returns one for each source location.
std::vector<Failure> ExpressionCompiler::mergeFailures(std::size_t begin) {
  std::vector<Failure> merged;
  std::map<std::pair<const char*, std::size_t>, std::size_t> indices;
  for (const Failure& failure : std::span(failures_).subspan(begin)) {
    const auto [entry, isNew] =
        indices.try_emplace({failure.sourceSpan.data(), failure.sourceSpan.size()}, merged.size());
    if (isNew) merged.push_back(failure);
    aig::Literal& condition = merged[entry->second].condition;
    condition = netlist_.graph.makeOr(condition, failure.condition);
  }
  failures_.resize(begin);
  return merged;
}

bool ExpressionCompiler::dependsOnTransition(aig::Literal literal) {
  const auto isMarked = [&](aig::Literal fanin) -> bool {
    return transitionNodes_[base::toIndex(aig::getNode(fanin))];
  };
  while (transitionNodes_.size() < netlist_.graph.getNodeCount()) {
    const auto node = base::toId<aig::NodeId>(transitionNodes_.size());
    if (netlist_.graph.isGate(node)) {
      transitionNodes_.push_back(std::ranges::any_of(netlist_.graph.getFanins(node), isMarked));
    } else {
      const Netlist::Leaf& leaf = netlist_.leaves.at(node);
      transitionNodes_.push_back(leaf.frame == TimeFrame::Next ||
                                 variables_[leaf.variable].isAction);
    }
  }
  return isMarked(literal);
}

Scalar ExpressionCompiler::decodeEnumeration(const VariableDomain& domain,
                                             const aig::BitVector& bits) {
  Value constants;
  Scalar symbols{.type = Scalar::Type::Symbolic, .bits = {aig::Literal::False}};
  aig::Literal isInteger = aig::Literal::False;
  for (std::int64_t code = 0; const Scalar& constant : domain.constants) {
    const aig::Literal hasCode =
        aig::makeEquality(netlist_.graph, bits, aig::makeConstantVector(code++, bits.size()));
    if (constant.type == Scalar::Type::Symbolic) {
      symbols.symbols.emplace_back(constant.symbols[0].first, hasCode);
    } else {
      constants.alternatives.push_back({hasCode, constant});
      isInteger = netlist_.graph.makeOr(isInteger, hasCode);
    }
  }
  std::ranges::sort(symbols.symbols);
  if (constants.alternatives.empty()) return symbols;
  const Scalar integer = operators_.toScalar(std::move(constants));
  return symbols.symbols.empty() ? integer : operators_.select(isInteger, integer, symbols);
}

const Scalar& ExpressionCompiler::getVariable(VariableId variable, TimeFrame frame) {
  const VariableDomain& domain = table_.domains[variable];
  if (domain.role == VariableRole::Frozen) frame = TimeFrame::Current;
  const auto [entry, isNew] = variableValues_.try_emplace({variable, frame});
  Scalar& value = entry->second;
  if (!isNew) return value;
  const Variable& declared = variables_[variable];
  value.type = domain.type;
  while (value.bits.size() < declared.getBitWidth()) {
    const aig::Literal bit = netlist_.graph.createVariable();
    netlist_.leaves[aig::getNode(bit)] = {variable, value.bits.size(), frame};
    value.bits.push_back(bit);
  }
  if (!domain.constants.empty()) return value = decodeEnumeration(domain, value.bits);
  if (domain.type == Scalar::Type::Integer) {
    value = operators_.addOffset(
        value.bits, declared.minValue,
        declared.minValue + static_cast<std::int64_t>(declared.domainSize) - 1);
  }
  if (domain.type != Scalar::Type::Boolean) value.origin = variable;
  return value;
}

aig::Literal ExpressionCompiler::isRunning(std::size_t process) {
  if (!table_.processSelector) return aig::Literal::True;
  const VariableId selector = *table_.processSelector;
  return operators_.compare("=", getVariable(selector, TimeFrame::Current),
                            table_.domains[selector].constants[process]);
}

// A parameter stands for the entity that its actual parameter names, if it names one.
std::string ExpressionCompiler::followParameter(std::string name) {
  const Macro* macro = std::get_if<Macro>(table_.findEntity(name));
  if (macro == nullptr || !macro->isParameter) return name;
  std::optional<std::string> actual = tryResolve(*macro->body, macro->context);
  return actual && table_.findEntity(*actual) != nullptr ? std::move(*actual) : name;
}

std::optional<std::string> ExpressionCompiler::tryResolve(const Expression& expression,
                                                          InstanceId instance) {
  using enum Expression::Kind;
  const std::string& instanceName = table_.instances[instance].name;
  if (expression.kind == Self) return instanceName;
  if (expression.kind != Name && expression.kind != Member && expression.kind != Index)
    return std::nullopt;
  if (++depth_ > kMaxResolutionDepth) fail("this parameter depends on itself", expression.text);
  std::optional<std::string> name =
      expression.kind == Name ? instanceName : tryResolve(expression.operands[0], instance);
  if (name && expression.kind == Index) {
    const std::size_t failureCount = failures_.size();
    const auto index = evaluateScalar(expression.operands[1], {instance}).getConstant();
    failures_.resize(failureCount);
    name = index ? std::optional(formatElementName(*name, *index)) : std::nullopt;
  } else if (name) {
    name = joinNames(*name, expression.token);
  }
  if (name) name = followParameter(std::move(*name));
  --depth_;
  return name;
}

Value ExpressionCompiler::evaluate(const Expression& expression, Context context) {
  budget_.poll();
  if (netlist_.graph.getNodeCount() > kMaxGateCount)
    fail(std::format("the model needs more than {} gates", kMaxGateCount), expression.text);
  try {
    ++depth_;
    Value value = evaluateNode(expression, context);
    --depth_;
    return value;
  } catch (TypeError& error) {
    fail(std::move(error.message), expression.text);
  }
}

Scalar ExpressionCompiler::evaluateScalar(const Expression& expression, Context context) {
  try {
    return operators_.toScalar(evaluate(expression, context));
  } catch (TypeError& error) {
    fail(std::move(error.message), expression.text);
  }
}

std::int64_t ExpressionCompiler::evaluateConstant(const Expression& expression,
                                                  InstanceId instance) {
  const std::size_t failureCount = failures_.size();
  const Scalar value = evaluateScalar(expression, {instance});
  const std::optional<std::int64_t> constant = value.getConstant();
  if (!constant || value.isWord() ||
      disjoinConditions(std::span(failures_).subspan(failureCount)) != aig::Literal::False)
    fail("expected an integer constant", expression.text);
  return *constant;
}

Value ExpressionCompiler::evaluateNode(const Expression& expression, Context context) {
  using enum Expression::Kind;
  const std::vector<Expression>& operands = expression.operands;
  const auto getBound = [&](std::size_t i) {
    return evaluateConstant(operands[i], context.instance);
  };
  switch (expression.kind) {
    case Boolean:
      return Value(makeBoolean(aig::complementIf(aig::Literal::False, expression.token == "TRUE")));
    case Integer: return Value(makeInteger(parseInteger(expression.token)));
    case Word: return Value(parseWordConstant(expression.token));
    case Name:
    case Self:
    case Member: return evaluateReference(expression, context);
    case Index: return evaluateIndex(expression, context);
    case Slice:
      return Value(
          ScalarOperators::slice(evaluateScalar(operands[0], context), getBound(1), getBound(2)));
    case Not: return Value(ScalarOperators::complement(evaluateScalar(operands[0], context)));
    case Negation: return Value(operators_.negate(evaluateScalar(operands[0], context)));
    case Connective: return Value(evaluateConnective(expression, context));
    case Comparison:
    case Arithmetic:
    case Shift:
    case Concatenation: return Value(evaluateBinary(expression, context));
    case Inclusion: {
      const Value subset = evaluate(operands[0], context);
      return Value(makeBoolean(operators_.isSubset("in", subset, evaluate(operands[1], context))));
    }
    case Range: return ValueOperators::makeRange(getBound(0), getBound(1));
    case Case: return evaluateCase(expression, context);
    case Union:
    case Array:
    case Call: return evaluateList(expression, context);
    case Next:
      if (context.frame == TimeFrame::Next) throw TypeError{"next is not allowed here"};
      hasUsedNext_ = true;
      return evaluate(operands[0], {context.instance, TimeFrame::Next});
    case Temporal: break;
  }
  throw TypeError{"a temporal operator can be an operand only of another, or of a connective"};
}

Value ExpressionCompiler::evaluateReference(const Expression& reference, Context context) {
  const std::string name =
      tryResolve(reference, context.instance).value_or(std::string(reference.text));
  const Entity* entity = table_.findEntity(name);
  const std::optional<SymbolId> symbol = table_.symbols.find(reference.text);
  if (entity == nullptr && !symbol) throw TypeError{formatUndeclaredName(name, table_)};
  if (symbol && (entity == nullptr || std::holds_alternative<InstanceId>(*entity)))
    return Value(makeSymbol(*symbol));
  if (symbol && !std::holds_alternative<RunningFlag>(*entity)) {
    throw TypeError{std::format("'{}' is ambiguous: it is both a symbolic constant and {}",
                                reference.text, name == reference.text ? "a declared name" : name)};
  }
  return evaluateEntity(name, *entity, context.frame);
}

Value ExpressionCompiler::evaluateEntity(const std::string& name, const Entity& entity,
                                         TimeFrame frame) {
  if (const auto* macro = std::get_if<Macro>(&entity)) return evaluateMacro({macro, frame});
  if (const auto* bounds = std::get_if<ArrayBounds>(&entity)) {
    Value array;
    array.firstIndex = bounds->first;
    for (std::int64_t index = bounds->first; index <= bounds->last; ++index) {
      const std::string element = formatElementName(name, index);
      array.elements.push_back(evaluateEntity(element, table_.entities.at(element), frame));
    }
    return array;
  }
  if (std::holds_alternative<InstanceId>(entity))
    throw TypeError{std::format("'{}' is a module instance, not a value", name)};
  const auto* variable = std::get_if<VariableId>(&entity);
  if (frame == TimeFrame::Next && (variable == nullptr || variables_[*variable].isAction))
    throw TypeError{std::format("'{}' is an input, which has no value in a state", name)};
  return Value(variable != nullptr ? getVariable(*variable, frame)
                                   : makeBoolean(isRunning(std::get<RunningFlag>(entity).process)));
}

Value ExpressionCompiler::evaluateMacro(MacroKey key) {
  const auto& [macro, frame] = key;
  auto entry = macroValues_.find({macro->body, macro->context, frame});
  if (entry == macroValues_.end()) {
    if (depth_ > kMaxMacroDepth) throw DeferredMacro{key};
    const std::size_t failureCount = failures_.size();
    MacroValue result{evaluate(*macro->body, {macro->context, frame}), mergeFailures(failureCount)};
    try {
      result.value = operators_.mergeAlternatives(std::move(result.value));
    } catch (TypeError& error) {
      fail(std::move(error.message), macro->body->text);
    }
    entry = macroValues_.try_emplace({macro->body, macro->context, frame}, std::move(result)).first;
  }
  base::append(failures_, entry->second.failures);
  return entry->second.value;
}

Value ExpressionCompiler::evaluateIndex(const Expression& expression, Context context) {
  const Scalar index = evaluateScalar(expression.operands[1], context);
  if (index.type != Scalar::Type::Integer && !index.isWord())
    throw TypeError{"an index must be an integer or a word, not " + index.describeType()};
  if (const std::optional<std::int64_t> constant = index.getConstant()) {
    const std::string element = formatElementName(
        tryResolve(expression.operands[0], context.instance).value_or(""), *constant);
    if (const Entity* entity = table_.findEntity(element))
      return evaluateEntity(element, *entity, context.frame);
  }
  Value array = evaluate(expression.operands[0], context);
  if (!array.isArray()) throw TypeError{"only an array has an index; a bit of a word is w[i:i]"};
  const aig::Literal isOutside = ~operators_.isBetween(
      index, array.firstIndex, array.firstIndex + std::ssize(array.elements) - 1);
  addFailure(isOutside, "can have an index outside its array", expression);
  Value selected;
  for (std::int64_t position = array.firstIndex; Value& element : array.elements) {
    const aig::Literal isSelected = operators_.isBetween(index, position, position);
    if (isSelected != aig::Literal::False || position == array.firstIndex)
      operators_.addGuarded(selected, isSelected, std::move(element));
    ++position;
  }
  return selected;
}

Scalar ExpressionCompiler::evaluateConnective(const Expression& expression, Context context) {
  const std::string_view token = expression.token;
  const std::size_t begin = failures_.size();
  Scalar left = evaluateScalar(expression.operands[0], context);
  for (const Expression& operand : std::span(expression.operands).subspan(1)) {
    const std::size_t middle = failures_.size();
    const Scalar right = evaluateScalar(operand, context);
    if (failures_.size() > begin && !left.isWord() && !right.isWord() &&
        (token == "&" || token == "|" || token == "->")) {
      // An operand is needed unless the other is defined and decides the result.
      const auto isUndecided = [&](aig::Literal isNeutral, std::size_t first, std::size_t end) {
        return netlist_.graph.makeOr(
            isNeutral, disjoinConditions(std::span(failures_).subspan(first, end - first)));
      };
      const aig::Literal needsRight =
          isUndecided(aig::complementIf(left.getCondition(), token == "|"), begin, middle);
      const aig::Literal needsLeft = isUndecided(
          aig::complementIf(right.getCondition(), token != "&"), middle, failures_.size());
      guardFailures(begin, middle, needsLeft);
      guardFailures(middle, failures_.size(), needsRight);
    }
    left = operators_.applyConnective(token, std::move(left), right);
  }
  return left;
}

Scalar ExpressionCompiler::evaluateBinary(const Expression& expression, Context context) {
  using enum Expression::Kind;
  const std::string_view token = expression.token;
  const Scalar left = evaluateScalar(expression.operands[0], context);
  const Scalar right = evaluateScalar(expression.operands[1], context);
  if (expression.kind == Comparison) return makeBoolean(operators_.compare(token, left, right));
  if (expression.kind == Concatenation) return ScalarOperators::concatenate(left, right);
  Scalar result = expression.kind == Shift ? operators_.shift(token, left, right)
                                           : operators_.applyArithmetic(token, left, right);
  if (expression.kind == Shift) {
    addFailure(~operators_.isBetween(right, 0, std::ssize(left.bits)),
               "can shift by less than 0 or more than its width", expression);
  } else if (token == "/" || token == "mod") {
    addFailure(operators_.isBetween(right, 0, 0), "can divide by zero", expression);
  }
  return result;
}

Value ExpressionCompiler::evaluateCase(const Expression& expression, Context context) {
  Value result;
  aig::Literal isUnmatched = aig::Literal::True;
  for (std::size_t i = 0; i < expression.operands.size(); i += 2) {
    const std::size_t begin = failures_.size();
    const Scalar condition = evaluateScalar(expression.operands[i], context);
    const std::size_t middle = failures_.size();
    try {
      const aig::Literal guard = netlist_.graph.makeAnd(isUnmatched, condition.getCondition());
      operators_.addGuarded(result, guard, evaluate(expression.operands[i + 1], context));
      guardFailures(begin, middle, isUnmatched);
      guardFailures(middle, failures_.size(), guard);
    } catch (TypeError& error) {
      fail(std::move(error.message), expression.operands[i].text);
    }
    isUnmatched = netlist_.graph.makeAnd(isUnmatched, ~condition.getCondition());
  }
  addFailure(isUnmatched, "can have no true condition; end it with a line for TRUE", expression);
  return result;
}

Value ExpressionCompiler::evaluateList(const Expression& expression, Context context) {
  Value result;
  std::vector<Scalar> arguments;
  for (const Expression& operand : expression.operands) {
    if (expression.kind == Expression::Kind::Call) {
      arguments.push_back(evaluateScalar(operand, context));
    } else if (expression.kind == Expression::Kind::Array) {
      result.elements.push_back(evaluate(operand, context));
    } else {
      operators_.addGuarded(result, aig::Literal::True, evaluate(operand, context));
      if (result.isArray()) throw TypeError{"a set cannot contain an array"};
      // {a} is the value a.
      result.isSet |= expression.operands.size() > 1;
    }
  }
  return arguments.empty() ? result
                           : Value(operators_.callFunction(expression.token, std::move(arguments)));
}

}  // namespace tactus::detail::models::smv
