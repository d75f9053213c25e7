#include "check/symbolic/safety_monitor.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "base/bottom_up.hpp"
#include "check/streett_pairs.hpp"
#include "logic/lowering/bounds.hpp"
#include "logic/normal_form.hpp"

namespace tactus::detail::check {
namespace {

// Each step of a bound takes a latch.
constexpr std::uint32_t kMaxMonitoredBound = 10'000;

// What a subformula of the negation needs as a witness.
enum class WitnessKind : std::uint8_t { Impossible, State, Path, QuantifiedPath, Unsupported };

WitnessKind combineWitnessKinds(logic::Op op, std::span<const WitnessKind> operands) {
  using enum WitnessKind;
  using logic::Op;
  if (op == Op::False) return Impossible;
  if (operands.empty() || op == Op::Not) return State;
  const WitnessKind greatest = std::ranges::max(operands);
  const bool hasTwoPaths =
      greatest == QuantifiedPath &&
      std::ranges::count_if(operands, [](WitnessKind kind) { return kind > State; }) > 1;
  if (op == Op::Or) return greatest;
  if (op == Op::And && std::ranges::contains(operands, Impossible)) return Impossible;
  if (op == Op::And) return hasTwoPaths ? Unsupported : greatest;
  if (logic::isPast(op)) return std::max(greatest, Path);
  if (greatest == Impossible) return Impossible;
  if (op == Op::DualStrategic) return std::max(greatest, QuantifiedPath);
  if (op == Op::Until || op == Op::StrongRelease) {
    const bool isRepeated = operands[op == Op::Until ? 0 : 1] == QuantifiedPath;
    return hasTwoPaths || isRepeated ? Unsupported : std::max(greatest, Path);
  }
  return logic::isShift(op) || op == Op::Eventually ? std::max(greatest, Path) : Unsupported;
}

template <class Value, class Combine>
Value foldFormula(const logic::FormulaManager& formulas, logic::FormulaId root,
                  base::HashMap<logic::FormulaId, Value>& values, base::Budget& budget,
                  Combine combine) {
  return base::computeBottomUp(
      root, values, budget,
      [&](logic::FormulaId f, std::vector<logic::FormulaId>& dependencies) {
        base::append(dependencies, formulas.getOperands(f));
      },
      combine);
}

logic::FormulaId skipQuantifiers(const logic::FormulaManager& formulas, logic::FormulaId formula) {
  while (formulas.getOp(formula) == logic::Op::DualStrategic)
    formula = formulas.getFirstOperand(formula);
  return formula;
}

}  // namespace

std::optional<logic::FormulaId> negateSafetyFormula(logic::FormulaManager& formulas,
                                                    logic::FormulaId formula,
                                                    base::Budget& budget) {
  bool hasPast = false;
  bool isTemporalLogic = true;
  base::HashMap<logic::FormulaId, WitnessKind> kinds;
  foldFormula(formulas, formula, kinds, budget, [&](logic::FormulaId f) {
    const logic::Op op = formulas.getOp(f);
    hasPast |= logic::isPast(op);
    // Box and Diamond ignore fairness.
    isTemporalLogic &=
        !logic::isEpistemic(op) && op != logic::Op::Box && op != logic::Op::Diamond &&
        (!logic::isQuantifier(op) || formulas.getCoalition(f) == logic::kEmptyCoalition);
    return WitnessKind::State;
  });
  if (!isTemporalLogic || logic::computeMaxBound(formulas, formula, budget) > kMaxMonitoredBound)
    return std::nullopt;
  const logic::FormulaId negation = skipQuantifiers(
      formulas,
      logic::expandBounds(formulas,
                          logic::toExtendedNormalForm(
                              formulas, formulas.make(logic::Op::Not, {formula}), false, budget),
                          budget));
  kinds.clear();
  const WitnessKind kind = foldFormula(formulas, negation, kinds, budget, [&](logic::FormulaId f) {
    std::vector<WitnessKind> operands;
    for (const logic::FormulaId operand : formulas.getOperands(f))
      operands.push_back(kinds.at(operand));
    return combineWitnessKinds(formulas.getOp(f), operands);
  });
  // The past of a nested quantifier begins at that quantifier.
  if (kind > (hasPast ? WitnessKind::Path : WitnessKind::QuantifiedPath)) return std::nullopt;
  return kind == WitnessKind::Impossible ? logic::kFalse : negation;
}

aig::Literal SafetyMonitor::addPromise(logic::FormulaId formula, aig::ResetValue reset) {
  const auto [entry, isNew] = promiseInputs_.try_emplace(formula);
  if (isNew) {
    entry->second = graph_.createVariable();
    promises_.push_back({formula, entry->second, problem_.circuit.addLatch(reset)});
    problem_.circuit.latches.back().next = entry->second;
  }
  return entry->second;
}

aig::Literal SafetyMonitor::encodePastOperator(logic::Op op, aig::Literal left,
                                               aig::Literal right) {
  const bool isStrong = logic::isStrong(op);
  const aig::Literal previous =
      problem_.circuit.addLatch(isStrong ? aig::ResetValue::Zero : aig::ResetValue::One);
  aig::Literal& next = problem_.circuit.latches.back().next;
  if (logic::isShift(op)) {
    next = right;
    return previous;
  }
  aig::Literal earlier = previous;
  if (op == logic::Op::Since) earlier = graph_.makeAnd(left, previous);
  if (op == logic::Op::Triggered) earlier = graph_.makeOr(left, previous);
  return next = isStrong ? graph_.makeOr(earlier, right) : graph_.makeAnd(earlier, right);
}

// An unsupported operator occurs only in a subformula that is impossible anyway.
aig::Literal SafetyMonitor::encodeOperator(logic::FormulaId formula) {
  using logic::Op;
  const Op op = formulas_.getOp(formula);
  if (op == Op::True || op == Op::False || logic::isJunction(op)) {
    const bool isDisjunction = op == Op::False || op == Op::Or;
    aig::Literal result = aig::Literal::True;
    for (const logic::FormulaId operand : formulas_.getOperands(formula))
      result = graph_.makeAnd(result, aig::complementIf(values_.at(operand), isDisjunction));
    return aig::complementIf(result, isDisjunction);
  }
  const aig::Literal left = values_.at(formulas_.getFirstOperand(formula));
  const aig::Literal right = values_.at(formulas_.getLastOperand(formula));
  if (op == Op::Not) return ~right;
  if (op == Op::DualStrategic) return right;
  if (logic::isPast(op)) return encodePastOperator(op, left, right);
  if (logic::isShift(op)) return addPromise(formulas_.getFirstOperand(formula));
  if (op == Op::Eventually) return graph_.makeOr(right, addPromise(formula));
  if (op == Op::Until) return graph_.makeOr(right, graph_.makeAnd(left, addPromise(formula)));
  if (op == Op::StrongRelease)
    return graph_.makeAnd(right, graph_.makeOr(left, addPromise(formula)));
  return aig::Literal::False;
}

aig::Literal SafetyMonitor::encodeFormula(logic::FormulaId formula) {
  return foldFormula(formulas_, formula, values_, budget_,
                     [&](logic::FormulaId f) { return encodeOperator(f); });
}

void SafetyMonitor::monitorNegation(logic::FormulaId negation) {
  if (negation == logic::kFalse) return;
  if (formulas_.getOp(negation) == logic::Op::Eventually &&
      formulas_.getTraits(formulas_.getFirstOperand(negation)).isPropositional) {
    problem_.bad = encodeFormula(formulas_.getFirstOperand(negation));
    return;
  }
  addPromise(negation, aig::ResetValue::One);
  encodeFormula(negation);
  problem_.bad = aig::Literal::True;
  for (const auto& [formula, isMade, isDue] : promises_) {
    const aig::Literal isKept = graph_.makeOr(~isDue, values_.at(formula));
    problem_.transition = graph_.makeAnd(problem_.transition, isKept);
    problem_.bad = graph_.makeAnd(problem_.bad, graph_.makeAnd(isKept, ~isMade));
  }
}

bool SafetyMonitor::requireFairLasso(std::span<const logic::FormulaId> fairness) {
  // Pairs of a premise and a response. If the first recurs, the second must.
  std::vector<aig::Literal> conditions;
  for (const logic::FormulaId constraint : fairness) {
    const logic::Traits traits = formulas_.getTraits(constraint);
    if (traits.isStateFormula && !traits.isPropositional) return false;
    const logic::FormulaId normalForm = logic::toNegationNormalForm(formulas_, constraint, budget_);
    const std::optional<StreettPair<logic::FormulaId>> pair =
        traits.isPropositional ? StreettPair<logic::FormulaId>{logic::kFalse, normalForm}
                               : matchStreettPair(formulas_, normalForm);
    if (!pair) return false;
    conditions.push_back(~encodeFormula(pair->persistent));
    conditions.push_back(encodeFormula(pair->recurrent));
  }
  const std::vector<aig::Literal> recurs = aig::requireLasso(problem_, conditions);
  for (std::size_t i = 0; i < recurs.size(); i += 2)
    problem_.bad = graph_.makeAnd(problem_.bad, graph_.makeOr(~recurs[i], recurs[i + 1]));
  return true;
}

}  // namespace tactus::detail::check
