#include "sat/engines/ltl_game_reduction.hpp"

#include <algorithm>

#include "automata/delta2_rewriting.hpp"
#include "automata/latch_encoding.hpp"
#include "base/bottom_up.hpp"

namespace tactus::detail::sat {

LtlGameReduction::LtlGameReduction(logic::FormulaManager& source, logic::FormulaId formula,
                                   Approximation approximation, base::Budget& budget)
    : source_(source), approximation_(approximation), budget_(budget) {
  for (const logic::AtomId atom : base::makeIdRange<logic::AtomId>(source.getAtomCount()))
    formulas.makeAtom(source.getName(atom));
  collectInvariants(formula);
  std::vector conjuncts{translate(makeKey(formula, 0, logic::kTrue, true))};
  // Translating a goal may add assertions.
  for (std::size_t next = 0; next != assertions_.size();) {
    const GoalKey key = assertions_[next++];
    logic::FormulaId rule = formulas.make(logic::Op::Not, {assertionAtoms_.at(key)});
    rule = disjoin(rule, translate(makeKey(key.first, key.second, logic::kTrue, true)));
    if (key.second == kAnyStep) {
      rule = automata::makeFolded(formulas, logic::Op::Always, {rule});
    } else {
      for (StepIndex step = 0; step < key.second; ++step)
        rule = automata::makeFolded(formulas, logic::Op::Next, {rule});
    }
    conjuncts.push_back(rule);
  }
  objective = logic::makeJunction(formulas, logic::Op::And, std::move(conjuncts));
}

LtlGameReduction::Key LtlGameReduction::makeKey(logic::FormulaId f, StepIndex step,
                                                logic::FormulaId selector, bool isUniversal) const {
  const logic::Traits traits = source_.getTraits(f);
  if (traits.isPropositional) return {f, 0, logic::kTrue, false};
  return {f, step, traits.isStateFormula ? logic::kTrue : selector, isUniversal};
}

logic::FormulaId LtlGameReduction::disjoin(logic::FormulaId left, logic::FormulaId right) {
  return logic::makeJunction(formulas, logic::Op::Or, {left, right});
}

logic::FormulaId LtlGameReduction::makeDeselected(logic::FormulaId selector) {
  return formulas.make(logic::Op::Eventually, {formulas.make(logic::Op::Not, {selector})});
}

// Whether the strategy for an assertion of `path` can also serve each later assertion.
bool LtlGameReduction::canShareStrategy(logic::FormulaId path) const {
  const auto isState = [&](logic::FormulaId f) { return source_.getTraits(f).isStateFormula; };
  return source_.getTraits(path).isPureUniversality ||
         std::ranges::all_of(source_.getOperands(path), isState) || isState(path);
}

void LtlGameReduction::collectInvariants(logic::FormulaId formula) {
  using Occurrence = std::pair<logic::FormulaId, bool>;  // and whether it is under a G
  base::HashSet<Occurrence> visited;
  for (std::vector<Occurrence> worklist{{formula, false}}; !worklist.empty();) {
    budget_.poll();
    const auto [f, isInvariant] = worklist.back();
    worklist.pop_back();
    if (!visited.emplace(f, isInvariant).second) continue;
    const logic::Op op = source_.getOp(f);
    if (logic::isStrategic(op) && obligations_.internQuantifier(f) != kAllPaths) {
      if (isInvariant) invariants_.insert(f);
    } else if (logic::isStrategic(op) || op == logic::Op::And || op == logic::Op::Always) {
      for (const logic::FormulaId operand : source_.getOperands(f))
        worklist.emplace_back(operand, isInvariant || op == logic::Op::Always);
    }
  }
}

const LtlGameReduction::Goal& LtlGameReduction::internGoal(const GoalKey& key) {
  const auto [entry, isNew] = goals_.try_emplace(key);
  if (isNew) entry->second = createGoal(key.first, key.second);
  return entry->second;
}

std::size_t LtlGameReduction::addSelector(QuantifierId quantifier, bool isShared) {
  selectors.push_back({automata::makeFreshAtom(formulas), quantifier, isShared});
  return selectors.size() - 1;
}

LtlGameReduction::Goal LtlGameReduction::createSharedGoal(logic::FormulaId strategic,
                                                          QuantifierId quantifier) {
  const logic::FormulaId body = source_.getFirstOperand(source_.getFirstOperand(strategic));
  const auto conjuncts = logic::getJunctionOperands(source_, logic::Op::And, body);
  Goal goal;
  Strategy& strategy = strategies.emplace_back(strategic);
  for (const logic::FormulaId conjunct : std::vector(conjuncts.begin(), conjuncts.end())) {
    const auto [entry, isNew] = sharedSelectors_.try_emplace({quantifier, conjunct});
    if (isNew) entry->second = addSelector(quantifier, true);
    strategy.selectors.push_back(entry->second);
    goal.conjuncts.push_back(makeKey(source_.make(logic::Op::Next, {conjunct}), kAnyStep,
                                     selectors[entry->second].atom, false));
  }
  return goal;
}

LtlGameReduction::Goal LtlGameReduction::createGoal(logic::FormulaId strategic, StepIndex step) {
  logic::FormulaId path = source_.getFirstOperand(strategic);
  const QuantifierId quantifier = obligations_.internQuantifier(strategic);
  if (quantifier == kAllPaths) return {{makeKey(path, step, logic::kTrue, true)}};
  if (step == kAnyStep && invariants_.contains(strategic) &&
      source_.getOp(path) == logic::Op::Next && canShareStrategy(path))
    return createSharedGoal(strategic, quantifier);
  if (step == kAnyStep && !canShareStrategy(path)) {
    if (source_.getOp(path) == logic::Op::Next) {
      // <<A>>X f is <<A>>X <<A>>f.
      const logic::FormulaId rest =
          source_.make(source_.getOp(strategic), {source_.getFirstOperand(path)},
                       source_.getCoalition(strategic));
      path = source_.make(logic::Op::Next, {rest});
    } else {
      isExact = false;
      if (approximation_ == Approximation::Over) path = logic::kTrue;
    }
  }
  strategies.push_back({strategic, {addSelector(quantifier, false)}});
  const logic::FormulaId selector = selectors.back().atom;
  // At a fixed step, one disjunct is cheaper than a selector in each operator.
  if (step != kAnyStep && !negateSource_.isBounded(path))
    return {{makeKey(path, step, logic::kTrue, false)}, makeDeselected(selector)};
  return {{makeKey(path, step, selector, false)}};
}

logic::FormulaId LtlGameReduction::internAssertion(const GoalKey& key) {
  const auto [entry, isNew] = assertionAtoms_.try_emplace(key);
  if (isNew) {
    entry->second = automata::makeFreshAtom(formulas);
    assertions_.push_back(key);
  }
  return entry->second;
}

logic::FormulaId LtlGameReduction::translate(const Key& key) {
  return base::computeBottomUp(
      key, translations_, budget_,
      [&](const Key& node, std::vector<Key>& operands) { operands = listOperands(node); },
      [&](const Key& node) { return translateNode(node); });
}

std::vector<LtlGameReduction::Key> LtlGameReduction::listOperands(const Key& key) {
  using logic::Op;
  auto [f, step, selector, isUniversal] = key;
  const Op op = source_.getOp(f);
  if (logic::isStrategic(op))
    return isUniversal ? internGoal({f, step}).conjuncts : std::vector<Key>();
  if (selector != logic::kTrue && source_.getTraits(f).isPrefixIndependent())
    return {makeKey(f, kAnyStep, logic::kTrue, false)};
  const auto operands = source_.getOperands(f);
  if (logic::isTemporal(op)) step = op == Op::Next ? std::min(step + 1, kAnyStep) : kAnyStep;
  if (op == Op::Or) {
    isUniversal = isUniversal && std::ranges::count_if(operands, [&](logic::FormulaId operand) {
                                   return !source_.getTraits(operand).isPropositional;
                                 }) == 1;
  } else if (op != Op::And && op != Op::Next && op != Op::Always) {
    isUniversal = false;
  }
  std::vector<Key> keys;
  for (const logic::FormulaId operand : operands)
    keys.push_back(makeKey(operand, step, selector, isUniversal));
  return keys;
}

logic::FormulaId LtlGameReduction::translateNode(const Key& key) {
  const auto [f, step, selector, isUniversal] = key;
  const logic::Op op = source_.getOp(f);
  if (op == logic::Op::Atom) return formulas.makeAtom(source_.getName(source_.getAtom(f)));
  if (f == logic::kTrue || f == logic::kFalse) return f;
  std::vector<logic::FormulaId> operands;
  for (const Key& operand : listOperands(key)) operands.push_back(translations_.at(operand));
  if (op == logic::Op::Not) return formulas.make(op, operands);
  if (logic::isStrategic(op)) {
    if (!isUniversal) return internAssertion({f, step});
    return disjoin(logic::makeJunction(formulas, logic::Op::And, std::move(operands)),
                   internGoal({f, step}).deselected);
  }
  if (selector == logic::kTrue) return automata::makeFolded(formulas, op, std::move(operands));
  if (source_.getTraits(f).isPrefixIndependent())
    return disjoin(operands[0], makeDeselected(selector));
  return relativise(op, std::move(operands), selector);
}

// Applies `op` so that whatever it leaves for the next step is void if `selector` is false.
logic::FormulaId LtlGameReduction::relativise(logic::Op op, std::vector<logic::FormulaId> operands,
                                              logic::FormulaId selector) {
  using logic::Op;
  const logic::FormulaId deselected = formulas.make(Op::Not, {selector});
  if (op == Op::Next) return disjoin(deselected, automata::makeFolded(formulas, op, operands));
  if (op == Op::Always)
    return automata::makeFolded(formulas, Op::Release, {deselected, operands[0]});
  if (op == Op::Until || op == Op::WeakUntil) {
    operands[1] =
        disjoin(operands[1], logic::makeJunction(formulas, Op::And, {operands[0], deselected}));
  } else if (!logic::isJunction(op)) {
    operands[0] = disjoin(operands[0], deselected);
  }
  return automata::makeFolded(formulas, op, std::move(operands));
}

}  // namespace tactus::detail::sat
