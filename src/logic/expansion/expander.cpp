#include "logic/expansion/expander.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <utility>

#include "logic/printer.hpp"
#include "text/input_error.hpp"
#include "text/spelling.hpp"
#include "text/utf8.hpp"

// NOLINTBEGIN(misc-no-recursion): `DepthGuard` bounds the depth
namespace tactus::detail::logic {
namespace {

// The parser of a fragment takes about as much stack as this many levels of evaluation.
constexpr std::size_t kDepthPerFragment = 3;
constexpr std::size_t kMaxValueLength = 60;

}  // namespace

class Expander::DepthGuard {
 public:
  DepthGuard(Expander& expander, const Expression& expression)
      : depth_(expander.depth_), outerDepth_(expander.depth_) {
    expander.countSteps(1, expression.source);
    depth_ += expression.kind == Kind::Fragment ? kDepthPerFragment : 1;
    if (depth_ > kMaxExpansionDepth) failTooDeep(expander, expression);
  }
  DepthGuard(const DepthGuard&) = delete;
  DepthGuard& operator=(const DepthGuard&) = delete;
  ~DepthGuard() { depth_ = outerDepth_; }

 private:
  [[noreturn]] static void failTooDeep(const Expander& expander, const Expression& expression) {
    std::string message = text::formatNestingError("the expansion", kMaxExpansionDepth);
    if (expander.call_ == nullptr) expander.fail(message, expression.source);
    expander.fail(std::format("{}; check that the recursion of '{}' ends", message,
                              expander.tree_.names[expander.call_->name]),
                  expander.call_->source);
  }

  std::size_t& depth_;
  std::size_t outerDepth_;
};

void Expander::fail(std::string message, std::string_view source) const {
  throw text::InputError(std::move(message), tree_.text, source);
}

void Expander::failExpecting(std::string_view expected, Value found,
                             std::string_view source) const {
  constexpr std::array<std::string_view, 6> kTypeNames{
      "the number", "the formula", "the set", "the undefined name", "the bus", "the enum value"};
  fail(std::format("expected {}, found {} {}", expected,
                   kTypeNames.at(static_cast<std::size_t>(found.type)), formatValue(found)),
       source);
}

void Expander::failUnknownName(const Expression& reference) const {
  std::vector<std::string_view> known;
  for (const NameId name : base::makeIdRange<NameId>(tree_.names.size())) {
    if (isBound(name) && name != reference.name) known.push_back(tree_.names[name]);
  }
  const std::string_view name = tree_.names[reference.name];
  const std::string_view kind = reference.kind == Kind::Call ? "definition" : "name";
  fail(known.empty() ? std::format("unknown {} '{}'", kind, name)
                     : text::formatUnknownName(kind, name, known.size(),
                                               [&](std::size_t i) { return known[i]; }),
       reference.source);
}

void Expander::countSteps(std::size_t count, std::string_view source) {
  budget_.poll();
  if (count > kMaxExpansionSteps - stepCount_)
    fail(std::format("the expansion takes more than {} steps", kMaxExpansionSteps), source);
  stepCount_ += count;
}

std::string Expander::formatValue(Value value) const {
  const auto index = static_cast<std::size_t>(value.payload);
  switch (value.type) {
    case Type::Number: return std::to_string(value.payload);
    case Type::Formula:
      return printFormula(formulas_, base::toId<FormulaId>(index), {.maxLength = kMaxValueLength});
    case Type::Name: return text::makePrintable(tree_.names[base::toId<NameId>(index)]);
    case Type::Bus: return std::format("of {} bits", buses_[index].size());
    case Type::BitPatterns: return text::abbreviateText(bitPatterns_[index][0]);
    case Type::Set: break;
  }
  std::string list;
  for (const Value element : getElements(value, {})) {
    if (list.size() > kMaxValueLength) return "{" + list + ", ...}";
    // Sets may nest deeper than the stack allows.
    const bool isElided = element.type == Type::Set && !getElements(element, {}).empty() &&
                          std::ranges::contains(getElements(element, {}), Type::Set, &Value::type);
    list.append(list.empty() ? "" : ", ").append(isElided ? "{...}" : formatValue(element));
  }
  return "{" + list + "}";
}

std::vector<Expander::Binding> Expander::listBindings(ScopeId scope) const {
  std::vector<Binding> bindings;
  for (; scope != kGlobalScope; scope = bindings_[scope].parent)
    bindings.push_back(bindings_[scope]);
  std::ranges::reverse(bindings);
  return bindings;
}

std::string Expander::formatBindings(std::span<const Binding> bindings) const {
  std::vector<std::string> items;
  for (const Binding& binding : bindings)
    items.push_back(std::format("{} = {}", tree_.names[binding.name], formatValue(binding.value)));
  return text::joinStrings(items, ", ");
}

void Expander::recordOrigin(Value value, std::int64_t line) {
  if (value.type == Type::Formula && reader_ != nullptr)
    pendingOrigins_.try_emplace(convertToFormula(value, {}), Origin{scope_, call_, line});
}

void Expander::commitOrigins(FormulaId statement) {
  base::HashMap<FormulaId, Origin> pending = std::exchange(pendingOrigins_, {});
  if (pending.empty()) return;
  std::vector<FormulaId> queue{statement};
  base::HashSet<FormulaId> visited;
  for (std::size_t i = 0; i < queue.size(); ++i) {
    budget_.poll();
    const FormulaId parent = queue[i];
    const auto entry = pending.find(parent);
    const std::optional<Origin> origin =
        entry == pending.end() ? std::nullopt : std::optional(entry->second);
    if (origin) origins_.emplace(parent, *origin);
    const Op op = formulas_.getOp(parent);
    if (op != Op::And && op != Op::Always && op != Op::Implies && op != Op::AllPaths &&
        op != Op::Strategic)
      continue;
    for (const FormulaId child : formulas_.getOperands(parent).subspan(op == Op::Implies ? 1 : 0)) {
      if (visited.insert(child).second) queue.push_back(child);
      if (origin) pending.emplace(child, *origin);
    }
  }
}

std::string Expander::describeOrigin(FormulaId f) const {
  const auto entry = origins_.find(f);
  if (entry == origins_.end()) return "";
  const auto [scope, call, line] = entry->second;
  const std::vector<Binding> bindings = listBindings(scope);
  const std::size_t argumentCount = call == nullptr ? 0 : call->operands.size();
  std::vector<std::string> arguments;
  for (const Binding& binding : std::span(bindings).first(argumentCount))
    arguments.push_back(formatValue(binding.value));
  std::string description =
      call == nullptr ? std::format("line {}", line) : std::string(tree_.names[call->name]);
  if (argumentCount > 0) description += "(" + text::joinStrings(arguments, ", ") + ")";
  if (bindings.size() > argumentCount)
    description += ", " + formatBindings(std::span(bindings).subspan(argumentCount));
  return description;
}

void Expander::setParameters(const Parameters& parameters, std::span<const NameId> declared) {
  for (const auto& [name, number] : parameters) {
    const NameId id = tree_.names.intern(text::normalizeUnicode(name));
    if (declared.empty()) {
      throw text::InputError(std::format("unknown parameter '{}'; the input declares none",
                                         text::abbreviateText(name)));
    }
    if (!std::ranges::contains(declared, id)) {
      throw text::InputError(
          text::formatUnknownName("parameter", name, declared.size(),
                                  [&](std::size_t i) { return tree_.names[declared[i]]; }));
    }
    const Expression*& body = tree_.definitions.at(id).body;
    body = &tree_.expressions.emplace_back(Expression{.number = number, .source = body->source});
  }
}

void Expander::defineValue(NameId name, Value value, std::string_view source) {
  if (tree_.definitions.contains(name) || !globalValues_.emplace(name, value).second)
    fail(std::format("'{}' is defined twice", tree_.names[name]), source);
}

std::optional<Value> Expander::findVariable(NameId name) const {
  for (ScopeId scope = scope_; scope != kGlobalScope; scope = bindings_[scope].parent) {
    if (bindings_[scope].name == name) return bindings_[scope].value;
  }
  return std::nullopt;
}

bool Expander::isBound(NameId name) const {
  return findVariable(name) || tree_.definitions.contains(name) || globalValues_.contains(name);
}

void Expander::rejectLiteralIndex(std::string_view name, std::string_view source) const {
  for (std::size_t start = name.find('_'); start != std::string_view::npos;) {
    const std::size_t end = name.find('_', start + 1);
    const std::string_view part = name.substr(0, end).substr(start + 1);
    const std::optional<NameId> id = tree_.names.find(part);
    if (const auto value = id ? findVariable(*id) : std::nullopt;
        value && value->type == Type::Number) {
      fail(std::format(
               "'{0}' does not depend on the variable '{1}'; write {2}[{1}] for an index, or "
               "\"{0}\" in quotes",
               text::abbreviateText(name), part, name.substr(0, start)),
           source);
    }
    start = end;
  }
}

Value Expander::evaluateName(const Expression& reference) {
  if (const std::optional<Value> variable = findVariable(reference.name)) return *variable;
  if (const auto entry = globalValues_.find(reference.name); entry != globalValues_.end())
    return entry->second;
  if (reader_ == nullptr || tree_.definitions.contains(reference.name))
    return evaluateCall(reference);
  rejectLiteralIndex(tree_.names[reference.name], reference.source);
  return {Type::Name, base::toIndex(reference.name)};
}

Value Expander::evaluateCall(const Expression& call) {
  const auto entry = tree_.definitions.find(call.name);
  if (entry == tree_.definitions.end()) failUnknownName(call);
  const auto& [parameters, body] = entry->second;
  if (parameters.size() != call.operands.size()) {
    fail(std::format("'{}' takes {} argument{}, not {}", tree_.names[call.name], parameters.size(),
                     parameters.size() == 1 ? "" : "s", call.operands.size()),
         call.source);
  }
  std::vector<Value> key;
  key.reserve(parameters.size() + 2);
  for (const Expression* argument : call.operands) key.push_back(evaluate(*argument));
  key.push_back({Type::Name, base::toIndex(call.name)});
  if (isInCondition_) key.push_back(Value::makeFormula(kTrue));
  const SequenceId keyId = sequences_.intern(key);
  const ScopeId outerScope = std::exchange(scope_, kGlobalScope);
  const Expression* const outerCall = std::exchange(call_, &call);
  for (std::size_t i = 0; i < parameters.size(); ++i) bindVariable(parameters[i], key[i]);
  const auto cached = callResults_.find(keyId);
  const Value result = cached == callResults_.end() ? evaluate(*body) : cached->second;
  recordOrigin(result, 0);
  scope_ = outerScope;
  call_ = outerCall;
  callResults_.emplace(keyId, result);
  return result;
}

Value Expander::evaluateCases(const Expression& cases) {
  const ScopeId outerScope = scope_;
  for (std::size_t i = 0; i < cases.operands.size(); i += 2) {
    const bool applies = cases.operands[i] == nullptr || evaluateCondition(*cases.operands[i]);
    const Value result = applies ? evaluate(*cases.operands[i + 1]) : Value{};
    scope_ = outerScope;
    if (applies) return result;
  }
  fail(std::format("no case applies{}{}; add one with 'otherwise :'",
                   scope_ == kGlobalScope ? "" : " to ", formatBindings(listBindings(scope_))),
       cases.source);
}

bool Expander::evaluateCondition(const Expression& condition) {
  const DepthGuard guard(*this, condition);
  const Operands operands = condition.operands;
  if (condition.kind == Kind::Match)
    return matchPattern(evaluateFormula(*operands[0]), *operands[1]);
  const auto holds = [&](const Expression* operand) { return evaluateCondition(*operand); };
  if (condition.kind == Kind::Logical) {
    if (condition.op == Op::And) return std::ranges::all_of(operands, holds);
    if (condition.op == Op::Or) return std::ranges::any_of(operands, holds);
    if (condition.op == Op::Not) return !holds(operands[0]);
    if (condition.op == Op::Implies) return !holds(operands[0]) || holds(operands[1]);
  }
  const bool wasInCondition = std::exchange(isInCondition_, reader_ != nullptr);
  const Value value = evaluate(condition);
  isInCondition_ = wasInCondition;
  if (value != Value::makeFormula(kTrue) && value != Value::makeFormula(kFalse))
    failExpecting("a condition that is true or false, such as i < n", value, condition.source);
  return value == Value::makeFormula(kTrue);
}

// A conjunction or disjunction of many operands counts as nested to the left.
bool Expander::matchPattern(FormulaId f, const Expression& pattern) {
  const DepthGuard guard(*this, pattern);
  if (pattern.kind == Kind::Name) bindVariable(pattern.name, Value::makeFormula(f));
  if (pattern.kind == Kind::Name || pattern.kind == Kind::Wildcard) return true;
  if (pattern.kind != Kind::Logical)
    fail("a pattern has only names, '_', constants and unbounded operators", pattern.source);
  if (formulas_.getOp(f) != pattern.op) return false;
  Operands patterns = pattern.operands;
  for (; isJunction(pattern.op) && patterns.size() > 1;
       patterns = patterns.first(patterns.size() - 1)) {
    const std::span<const FormulaId> operands = formulas_.getOperands(f);
    if (formulas_.getOp(f) != pattern.op || !matchPattern(operands.back(), *patterns.back()))
      return false;
    countSteps(operands.size(), pattern.source);
    f = makeLogical(pattern.op, operands.first(operands.size() - 1));
  }
  if (isJunction(pattern.op)) return matchPattern(f, *patterns[0]);
  return std::ranges::equal(
      formulas_.getOperands(f), patterns,
      [&](FormulaId operand, const Expression* part) { return matchPattern(operand, *part); });
}

void Expander::forEachInstance(Operands binders, const std::function<void()>& visit) {
  if (binders.empty()) return visit();
  const Expression& binder = *binders[0];
  const DepthGuard guard(*this, binder);
  const ScopeId outerScope = scope_;
  if (binder.kind != Kind::Binder) {
    if (evaluateCondition(binder)) forEachInstance(binders.subspan(1), visit);
    scope_ = outerScope;
    return;
  }
  const Expression& domain = *binder.operands[0];
  for (const Value element : getElements(evaluate(domain), domain.source)) {
    bindVariable(binder.name, element);
    forEachInstance(binders.subspan(1), visit);
    scope_ = outerScope;
  }
}

Value Expander::evaluateIteration(const Expression& iteration) {
  const Operands binders = Operands(iteration.operands).first(iteration.operands.size() - 1);
  const Expression& body = *iteration.operands.back();
  if (iteration.reduction == Kind::Logical) {
    std::vector<FormulaId> instances;
    forEachInstance(binders, [&] {
      instances.push_back(evaluateFormula(body));
      if (iteration.op == Op::And)
        recordOrigin(Value::makeFormula(instances.back()), iteration.number);
    });
    return Value::makeFormula(makeLogical(iteration.op, instances));
  }
  std::vector<Value> values;
  forEachInstance(binders, [&] { values.push_back(evaluate(body)); });
  if (iteration.reduction == Kind::Union) {
    std::vector<Value> elements;
    for (const Value set : values) {
      countSteps(getElements(set, body.source).size(), iteration.source);
      base::append(elements, getElements(set, body.source));
    }
    return makeSet(std::move(elements), iteration.source);
  }
  const bool isIntersection = iteration.reduction == Kind::Intersection;
  if (isIntersection && values.empty())
    fail("the intersection over an empty range is undefined", iteration.source);
  Value result =
      isIntersection ? values[0] : Value{.payload = iteration.reduction == Kind::Add ? 0 : 1};
  for (const Value value : values)
    result = combineValues(iteration.reduction, result, value, body.source);
  return result;
}

void Expander::forEachConjunct(const Expression& expression,
                               const std::function<void(FormulaId, const std::string&)>& visit) {
  if (expression.kind != Kind::Iteration || expression.op != Op::And)
    return visit(evaluateFormula(expression), formatBindings(listBindings(scope_)));
  const Operands operands = expression.operands;
  forEachInstance(operands.first(operands.size() - 1),
                  [&] { forEachConjunct(*operands.back(), visit); });
}

Value Expander::evaluate(const Expression& expression) {
  const DepthGuard guard(*this, expression);
  const Operands operands = expression.operands;
  switch (expression.kind) {
    case Kind::Number: return {Type::Number, expression.number};
    case Kind::Name: return evaluateName(expression);
    case Kind::QuotedName: return {Type::Name, base::toIndex(expression.name)};
    case Kind::Fragment: return Value::makeFormula(reader_->readFragment(expression.source));
    case Kind::Call: return evaluateCall(expression);
    case Kind::Index: return evaluateIndex(expression);
    case Kind::Logical: return evaluateLogical(expression);
    case Kind::Repeated: return evaluateRepeated(expression);
    case Kind::Cases: return evaluateCases(expression);
    case Kind::Match:
    case Kind::Wildcard:
    case Kind::Binder: break;
    case Kind::Iteration: return evaluateIteration(expression);
    case Kind::Add:
    case Kind::Subtract:
    case Kind::Multiply:
    case Kind::Divide:
    case Kind::Modulo:
    case Kind::Union:
    case Kind::Intersection:
    case Kind::Difference: {
      const Value left = evaluate(*operands[0]);
      return combineValues(expression.kind, left, evaluate(*operands[1]), expression.source);
    }
    case Kind::Equal:
    case Kind::NotEqual:
    case Kind::Less:
    case Kind::LessOrEqual:
    case Kind::Greater:
    case Kind::GreaterOrEqual:
    case Kind::Member: return evaluateComparison(expression);
    case Kind::Set: {
      std::vector<Value> elements;
      for (const Expression* operand : operands) elements.push_back(evaluate(*operand));
      return makeSet(std::move(elements), expression.source);
    }
    case Kind::Range: return evaluateRange(expression);
    case Kind::Subsets: return evaluateSubsets(expression);
    case Kind::SetSize:
    case Kind::Minimum:
    case Kind::Maximum:
    case Kind::BusSize: return evaluateMeasure(expression);
  }
  fail("a pattern can only be the guard of a case, as in f ~ a U _ : a", expression.source);
}

}  // namespace tactus::detail::logic
// NOLINTEND(misc-no-recursion)
