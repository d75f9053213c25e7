#include "sat/evidence/model_rotation.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <utility>

#include "base/interning.hpp"
#include "sat/tableau/expansion_rule.hpp"

namespace tactus::detail::sat {
namespace {

// An atom is made false, made true or complemented at all steps, or complemented at one.
constexpr std::size_t kUniformChangeCount = 3;

}  // namespace

ModelRotation::ModelRotation(const logic::FormulaManager& formulas,
                             std::span<const logic::FormulaId> conjuncts, base::Budget& budget)
    : formulas_(formulas),
      budget_(budget),
      conjunctsByAtom_(formulas.getAtomCount()),
      atomValues_(formulas.getAtomCount()),
      values_(formulas.size()) {
  for (const logic::FormulaId root : conjuncts) {
    Conjunct conjunct{.subformulas = {root}, .atoms = {}};
    base::HashSet<logic::FormulaId> visited{root};
    for (std::size_t index = 0; index < conjunct.subformulas.size(); ++index) {
      budget.poll();
      const logic::FormulaId f = conjunct.subformulas[index];
      if (formulas.getOp(f) == logic::Op::Atom) conjunct.atoms.push_back(formulas.getAtom(f));
      for (const logic::FormulaId operand : formulas.getOperands(f)) {
        if (visited.insert(operand).second) conjunct.subformulas.push_back(operand);
      }
    }
    std::ranges::sort(conjunct.subformulas);
    for (const logic::AtomId atom : conjunct.atoms)
      conjunctsByAtom_[atom].push_back(conjuncts_.size());
    conjuncts_.push_back(std::move(conjunct));
  }
}

std::size_t ModelRotation::markNecessary(const PeriodicRun& lasso, std::size_t violatedIndex,
                                         std::span<Membership> memberships,
                                         std::size_t maxEvaluationCount) {
  assert(lasso.steps.size() <= kMaxStepCount);
  stepCount_ = lasso.steps.size();
  loopStart_ = lasso.loopStart;
  allSteps_ = ~StepSet{0} >> (kMaxStepCount - stepCount_);
  std::ranges::fill(atomValues_, 0);
  for (std::size_t step = 0; step < stepCount_; ++step) {
    for (const logic::AtomId atom : lasso.steps[step]) atomValues_[atom] |= StepSet{1} << step;
  }

  std::size_t markedCount = 0;
  evaluationCount_ = 0;
  std::vector<Frame> stack{{.violatedIndex = violatedIndex}};
  while (!stack.empty() && evaluationCount_ < maxEvaluationCount) {
    budget_.poll();
    Frame& frame = stack.back();
    const std::vector<logic::AtomId>& atoms = conjuncts_[frame.violatedIndex].atoms;
    if (frame.changeIndex == atoms.size() * (kUniformChangeCount + stepCount_)) {
      if (frame.changedAtom) atomValues_[*frame.changedAtom] = frame.previousValue;
      stack.pop_back();
      continue;
    }
    const logic::AtomId atom = atoms[frame.changeIndex % atoms.size()];
    const StepSet previousValue = atomValues_[atom];
    atomValues_[atom] = computeChangedValue(previousValue, frame.changeIndex++ / atoms.size());
    const std::optional<std::size_t> violated =
        isSatisfied(frame.violatedIndex) ? findOnlyViolated(atom, memberships) : std::nullopt;
    if (!violated) {
      atomValues_[atom] = previousValue;
      continue;
    }
    memberships[*violated] = Membership::Necessary;
    ++markedCount;
    evaluationCount_ = 0;
    stack.push_back(
        {.violatedIndex = *violated, .changedAtom = atom, .previousValue = previousValue});
  }
  return markedCount;
}

ModelRotation::StepSet ModelRotation::computeChangedValue(StepSet value, std::size_t kind) const {
  if (kind >= kUniformChangeCount) return value ^ (StepSet{1} << (kind - kUniformChangeCount));
  return std::array<StepSet, kUniformChangeCount>{0, allSteps_, allSteps_ & ~value}.at(kind);
}

// The index of the violated conjunct, if there is exactly one and it is a candidate.
std::optional<std::size_t> ModelRotation::findOnlyViolated(
    logic::AtomId changedAtom, std::span<const Membership> memberships) {
  std::optional<std::size_t> violated;
  for (const std::size_t index : conjunctsByAtom_[changedAtom]) {
    if (memberships[index] == Membership::Removed || isSatisfied(index)) continue;
    if (violated || memberships[index] == Membership::Necessary) return std::nullopt;
    violated = index;
  }
  return violated;
}

bool ModelRotation::isSatisfied(std::size_t conjunctIndex) {
  const std::vector<logic::FormulaId>& subformulas = conjuncts_[conjunctIndex].subformulas;
  evaluationCount_ += subformulas.size();
  for (const logic::FormulaId f : subformulas) values_[f] = evaluateNode(f);
  return (values_[subformulas.back()] & 1U) != 0;
}

ModelRotation::StepSet ModelRotation::evaluateNode(logic::FormulaId f) const {
  const auto operands = formulas_.getOperands(f);
  StepSet result = 0;
  switch (getExpansionRule(formulas_.getOp(f))) {
    case ExpansionRule::Atom: return atomValues_[formulas_.getAtom(f)];
    case ExpansionRule::Not: return allSteps_ & ~values_[operands[0]];
    case ExpansionRule::True:
    case ExpansionRule::And:
      result = allSteps_;
      for (const logic::FormulaId operand : operands) result &= values_[operand];
      return result;
    case ExpansionRule::False:
    case ExpansionRule::Or:
      for (const logic::FormulaId operand : operands) result |= values_[operand];
      return result;
    case ExpansionRule::Next:
    case ExpansionRule::Postpone: return computePredecessors(values_[operands[0]]);
    case ExpansionRule::Until:
    case ExpansionRule::Release:
    case ExpansionRule::Always: return evaluateFixpoint(f);
    case ExpansionRule::Strategic: return values_[operands[0]];
  }
  std::unreachable();
}

// F b is true U b, and G b is false R b.
ModelRotation::StepSet ModelRotation::evaluateFixpoint(logic::FormulaId f) const {
  const logic::Op op = formulas_.getOp(f);
  const bool isUntil = getExpansionRule(op) == ExpansionRule::Until;
  const StepSet implicitLeft = isUntil ? allSteps_ : 0;
  const StepSet left = logic::isInfix(op) ? values_[formulas_.getFirstOperand(f)] : implicitLeft;
  const StepSet right = values_[formulas_.getLastOperand(f)];
  StepSet result = logic::isLeastFixpoint(op) ? 0 : allSteps_;
  for (StepSet previous = ~result; std::exchange(previous, result) != result;) {
    const StepSet next = computePredecessors(result);
    result = isUntil ? right | (left & next) : right & (left | next);
  }
  return result;
}

ModelRotation::StepSet ModelRotation::computePredecessors(StepSet steps) const {
  return (steps >> 1U) | (((steps >> loopStart_) & 1U) << (stepCount_ - 1));
}

}  // namespace tactus::detail::sat
