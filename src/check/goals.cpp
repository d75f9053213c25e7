#include "check/goals.hpp"

#include <cstddef>
#include <stdexcept>
#include <string>
#include <utility>

#include "base/bottom_up.hpp"
#include "check/options.hpp"
#include "logic/formula_builder.hpp"
#include "logic/lowering/bounds.hpp"
#include "logic/normal_form.hpp"

namespace tactus::detail::check {
namespace {

// Whether the quantifier `op` is the negation of an existential goal. For the empty coalition,
// <<>> is A and [[]] is E.
bool isNegatedGoal(logic::Op op, bool hasCoalition) {
  switch (op) {
    case logic::Op::Strategic: return !hasCoalition;
    case logic::Op::DualStrategic: return hasCoalition;
    case logic::Op::AllPaths:
    case logic::Op::Box: return true;
    case logic::Op::SomePath:
    case logic::Op::Diamond: return false;
    case logic::Op::True:
    case logic::Op::False:
    case logic::Op::Atom:
    case logic::Op::Not:
    case logic::Op::And:
    case logic::Op::Or:
    case logic::Op::Xor:
    case logic::Op::Implies:
    case logic::Op::Iff:
    case logic::Op::Next:
    case logic::Op::Eventually:
    case logic::Op::Always:
    case logic::Op::Until:
    case logic::Op::Release:
    case logic::Op::WeakUntil:
    case logic::Op::StrongRelease:
    case logic::Op::Postpone:
    case logic::Op::WeakNext:
    case logic::Op::Yesterday:
    case logic::Op::WeakYesterday:
    case logic::Op::Once:
    case logic::Op::Historically:
    case logic::Op::Since:
    case logic::Op::Triggered:
    case logic::Op::Knows:
    case logic::Op::EverybodyKnows:
    case logic::Op::DistributedKnowledge:
    case logic::Op::CommonKnowledge:
    case logic::Op::Deontic: break;
  }
  throw std::logic_error("an operator that was not lowered reached a goal");
}

}  // namespace

logic::FormulaId toStateFormula(logic::FormulaManager& formulas, logic::FormulaId formula) {
  return formulas.getTraits(formula).isStateFormula ? formula
                                                    : formulas.make(logic::Op::AllPaths, {formula});
}

Goal GoalBuilder::buildGoal(logic::FormulaId quantified, bool ignoresFairness) {
  const logic::FormulaId fairPath = ignoresFairness ? logic::kTrue : fairPath_;
  const logic::Op op = formulas_.getOp(quantified);
  const logic::Coalition coalition = formulas_.getCoalition(quantified);
  Goal goal;
  if (coalition != logic::kEmptyCoalition) goal.quantifier = coalition;
  goal.isNegated = isNegatedGoal(op, goal.quantifier.has_value());
  logic::FormulaId path = formulas_.getFirstOperand(quantified);
  if (goal.isNegated) path = negateFormula(path);
  if (op == logic::Op::Box || op == logic::Op::Diamond) {
    goal.shape = Goal::Shape::Next;
    goal.target = path;
    return goal;
  }
  if (matchFixpoint(path, goal)) {
    goal.needsFairTarget = fairPath != logic::kTrue;
    if (!goal.needsFairTarget || (!goal.quantifier && goal.shape != Goal::Shape::WeakUntil))
      return goal;
  }
  goal = {
      .quantifier = goal.quantifier, .isNegated = goal.isNegated, .shape = Goal::Shape::Automaton};
  const logic::FormulaId fair =
      formulas_.make(goal.quantifier ? logic::Op::Implies : logic::Op::And,
                     {fairPath, abstractStateSubformulas(path, goal)});
  goal.target = normalizePath(fair, !goal.quantifier);
  return goal;
}

// Rewriting the past is exponential in S, T, O and H, and latches are so in chains of Y and Z.
logic::FormulaId GoalBuilder::normalizePath(logic::FormulaId path, bool allowsPast) {
  const auto hasPast = [&](logic::FormulaId f) { return formulas_.getTraits(f).hasPast; };
  if (allowsPast && hasPast(path)) {
    const logic::FormulaId extended = logic::expandBounds(
        formulas_, logic::toExtendedNormalForm(formulas_, path, false, budget_), budget_);
    std::size_t operatorCount = 0;
    logic::FormulaMap visited;
    logic::rewriteBottomUp(formulas_, extended, visited, budget_, hasPast,
                           [&](logic::FormulaId f, const std::vector<logic::FormulaId>&) {
                             const logic::Op op = formulas_.getOp(f);
                             if (logic::isPast(op) && !logic::isShift(op)) ++operatorCount;
                             return f;
                           });
    if (hasPast(extended) && operatorCount >= CheckOptions(budget_).getValue("check.past-latches"))
      return extended;
  }
  return simplify_(logic::toNegationNormalForm(formulas_, path, budget_));
}

Goal GoalBuilder::buildViolation(const Goal& goal) {
  logic::FormulaId path = goal.target;
  if (goal.shape == Goal::Shape::Next) path = formulas_.make(logic::Op::Next, {path});
  if (goal.shape == Goal::Shape::Until)
    path = formulas_.make(logic::Op::Until, {goal.invariant, path});
  if (goal.shape == Goal::Shape::WeakUntil)
    path = formulas_.make(logic::Op::WeakUntil, {goal.invariant, path});
  Goal violation{.quantifier = {}, .shape = Goal::Shape::Automaton, .freshAtoms = goal.freshAtoms};
  path = negateFormula(abstractStateSubformulas(path, violation));
  violation.target = normalizePath(path, false);
  return violation;
}

bool GoalBuilder::matchFixpoint(logic::FormulaId path, Goal& goal) {
  goal.target = path;
  if (formulas_.getTraits(path).isStateFormula) return true;
  bool isPositive = true;
  for (; formulas_.getOp(path) == logic::Op::Not; isPositive = !isPositive)
    path = formulas_.getFirstOperand(path);
  const logic::Op written = formulas_.getOp(path);
  if (!logic::isTemporal(written) || logic::isPast(written) || written == logic::Op::WeakNext ||
      formulas_.hasOwnBounds(path) ||
      !formulas_.getTraits(formulas_.getFirstOperand(path)).isStateFormula ||
      !formulas_.getTraits(formulas_.getLastOperand(path)).isStateFormula) {
    return false;
  }
  const logic::Op op = isPositive ? written : logic::getDual(written);
  const logic::FormulaId left =
      isPositive ? formulas_.getFirstOperand(path) : negateFormula(formulas_.getFirstOperand(path));
  const logic::FormulaId right =
      isPositive ? formulas_.getLastOperand(path) : negateFormula(formulas_.getLastOperand(path));
  goal.shape = logic::isLeastFixpoint(op) ? Goal::Shape::Until : Goal::Shape::WeakUntil;
  goal.target = right;
  switch (op) {
    case logic::Op::Next: goal.shape = Goal::Shape::Next; return true;
    case logic::Op::Eventually: return true;
    case logic::Op::Until:
    case logic::Op::WeakUntil: goal.invariant = left; return true;
    case logic::Op::Always:
      goal.invariant = right;
      goal.target = logic::kFalse;
      return true;
    case logic::Op::Release:
    case logic::Op::StrongRelease:
      goal.invariant = right;
      goal.target = formulas_.make(logic::Op::And, {left, right});
      return true;
    case logic::Op::True:
    case logic::Op::False:
    case logic::Op::Atom:
    case logic::Op::Not:
    case logic::Op::And:
    case logic::Op::Or:
    case logic::Op::Xor:
    case logic::Op::Implies:
    case logic::Op::Iff:
    case logic::Op::Postpone:
    case logic::Op::Strategic:
    case logic::Op::DualStrategic:
    case logic::Op::AllPaths:
    case logic::Op::SomePath:
    case logic::Op::Box:
    case logic::Op::Diamond:
    case logic::Op::WeakNext:
    case logic::Op::Yesterday:
    case logic::Op::WeakYesterday:
    case logic::Op::Once:
    case logic::Op::Historically:
    case logic::Op::Since:
    case logic::Op::Triggered:
    case logic::Op::Knows:
    case logic::Op::EverybodyKnows:
    case logic::Op::DistributedKnowledge:
    case logic::Op::CommonKnowledge:
    case logic::Op::Deontic: break;
  }
  throw std::logic_error("an operator that was not lowered reached a goal");
}

logic::FormulaId GoalBuilder::abstractStateSubformulas(logic::FormulaId path, Goal& goal) {
  const auto isModal = [&](logic::FormulaId f) {
    return logic::isQuantifier(formulas_.getOp(f)) || logic::isEpistemic(formulas_.getOp(f));
  };
  base::HashMap<logic::FormulaId, logic::FormulaId> results;
  return base::computeBottomUp(
      path, results, budget_,
      [&](logic::FormulaId f, std::vector<logic::FormulaId>& dependencies) {
        if (!isModal(f) && !formulas_.getTraits(f).isPropositional)
          base::append(dependencies, formulas_.getOperands(f));
      },
      [&](logic::FormulaId f) {
        if (formulas_.getTraits(f).isPropositional) return f;
        if (isModal(f)) return goal.freshAtoms.emplace_back(makeFreshAtom(), f).first;
        std::vector<logic::FormulaId> operands;
        for (const logic::FormulaId operand : formulas_.getOperands(f))
          operands.push_back(results.at(operand));
        return formulas_.replaceOperands(f, operands);
      });
}

// The parser accepts no name that contains a newline.
logic::FormulaId GoalBuilder::makeFreshAtom() {
  return formulas_.makeAtom("\n" + std::to_string(formulas_.getAtomCount()));
}

logic::FormulaId GoalBuilder::negateFormula(logic::FormulaId formula) {
  return formulas_.getOp(formula) == logic::Op::Not ? formulas_.getFirstOperand(formula)
                                                    : formulas_.make(logic::Op::Not, {formula});
}

}  // namespace tactus::detail::check
