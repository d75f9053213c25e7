#include "check/latched_formula.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "logic/formula_builder.hpp"
#include "logic/simplifier.hpp"

namespace tactus::detail::check {

LatchedFormula::LatchedFormula(logic::FormulaManager& formulas, logic::FormulaId formula,
                               base::Budget& budget)
    : formulas_(formulas),
      budget_(budget),
      circuit_(formulas, guessFutureOperands(formula), budget),
      futureFormula_(formula) {
  if (!formulas.getTraits(formula).hasPast) return;
  futureFormula_ = logic::Simplifier(formulas, budget)(
      logic::toNegationNormalForm(formulas, circuit_.getRemainingFormula(), budget));
}

logic::FormulaId LatchedFormula::guessFutureOperands(logic::FormulaId formula) {
  if (!formulas_.getTraits(formula).hasPast) return formula;
  base::HashSet<logic::FormulaId> withFuture;
  logic::FormulaMap guessByOperand;
  std::vector<logic::FormulaId> conjuncts;
  const auto internGuess = [&](logic::FormulaId operand) {
    const auto [entry, isNew] = guessByOperand.try_emplace(operand);
    if (!isNew) return entry->second;
    entry->second = guesses_.emplace_back(automata::makeFreshAtom(formulas_));
    conjuncts.push_back(formulas_.make(
        logic::Op::Always,
        {logic::makeOr(formulas_, logic::makeNot(formulas_, entry->second), operand)}));
    return entry->second;
  };
  const auto rewrite = [&](logic::FormulaId f, std::vector<logic::FormulaId> operands) {
    const logic::Op op = formulas_.getOp(f);
    bool hasFuture = logic::isTemporal(op);
    for (logic::FormulaId& operand : operands) {
      if (!withFuture.contains(operand)) continue;
      hasFuture = true;
      if (logic::isPast(op)) operand = internGuess(operand);
    }
    const logic::FormulaId result = formulas_.replaceOperands(f, operands);
    if (hasFuture && !logic::isPast(op)) withFuture.insert(result);
    return result;
  };
  logic::FormulaMap results;
  const logic::FormulaId rest = logic::rewriteBottomUp(
      formulas_, formula, results, budget_,
      [&](logic::FormulaId f) { return !formulas_.getTraits(f).isPropositional; }, rewrite);
  conjuncts.push_back(rest);
  return logic::makeJunction(formulas_, logic::Op::And, std::move(conjuncts));
}

bool LatchedFormula::isAuxiliary(logic::FormulaId atom) const {
  return std::ranges::contains(guesses_, atom) ||
         std::ranges::contains(circuit_.getLatches(), atom, &automata::Latch::atom);
}

LatchedFormula::LatchValues LatchedFormula::getInitialValues() const {
  std::vector<logic::FormulaId> trueLatches;
  for (const automata::Latch& latch : circuit_.getLatches()) {
    if (latch.initialValue) trueLatches.push_back(latch.atom);
  }
  return logic::makeJunction(formulas_, logic::Op::And, std::move(trueLatches));
}

bool LatchedFormula::evaluateLetter(logic::FormulaId letter, const automata::Valuation& isTrue,
                                    base::HashMap<logic::FormulaId, bool>& known) const {
  const auto getValue = [&](logic::FormulaId f) { return known.at(f); };
  return base::computeBottomUp(
      letter, known, budget_,
      [&](logic::FormulaId f, std::vector<logic::FormulaId>& dependencies) {
        base::append(dependencies, formulas_.getOperands(f));
      },
      [&](logic::FormulaId f) {
        const logic::Op op = formulas_.getOp(f);
        const auto operands = formulas_.getOperands(f);
        if (op == logic::Op::And) return std::ranges::all_of(operands, getValue);
        if (op == logic::Op::Or) return std::ranges::any_of(operands, getValue);
        return op == logic::Op::Not ? !getValue(operands[0]) : isTrue(f);
      });
}

void LatchedFormula::forEachStep(LatchValues values, const automata::Valuation& isTrue,
                                 const StepVisitor& visit) const {
  if (circuit_.isEmpty() && guesses_.empty()) return visit(isTrue, values);
  base::HashMap<logic::FormulaId, bool> auxiliary;
  for (const automata::Latch& latch : circuit_.getLatches()) {
    auxiliary[latch.atom] = std::ranges::contains(
        logic::getJunctionOperands(formulas_, logic::Op::And, values), latch.atom);
  }
  for (const logic::FormulaId guess : guesses_) auxiliary[guess] = false;
  for (bool hasChoice = true; hasChoice;) {
    budget_.poll();
    base::HashMap<logic::FormulaId, bool> known = auxiliary;
    const auto evaluate = [&](logic::FormulaId f) { return evaluateLetter(f, isTrue, known); };
    std::vector<logic::FormulaId> trueLatches;
    for (const automata::Latch& latch : circuit_.getLatches()) {
      if (evaluate(latch.next)) trueLatches.push_back(latch.atom);
    }
    visit(evaluate, logic::makeJunction(formulas_, logic::Op::And, std::move(trueLatches)));
    // The guesses are a binary counter.
    hasChoice = false;
    for (std::size_t i = 0; i < guesses_.size() && !hasChoice; ++i) {
      hasChoice = !auxiliary[guesses_[i]];
      auxiliary[guesses_[i]] = hasChoice;
    }
  }
}

}  // namespace tactus::detail::check
