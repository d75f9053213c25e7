#include "synth/comparisons.hpp"

#include <utility>

namespace tactus::detail::synth {

void addComparisonTheory(Problem& problem, logic::ComparisonTheory& theory) {
  problem.formula = theory.buildGameObjective(problem.formula, problem.interface.inputs);
  problem.buildFormula =
      [&theory, inputs = problem.interface.inputs,
       buildPlainFormula = std::move(problem.buildFormula)](std::span<const std::size_t> indices) {
        return theory.buildGameObjective(buildPlainFormula(indices), inputs);
      };
}

void addInputValues(CounterPlay& play, const logic::ComparisonTheory& theory,
                    logic::FormulaManager& formulas) {
  std::vector<logic::AtomId> knownAtoms;
  std::vector<std::vector<logic::AtomId>> steps(play.stepCount);
  for (const CounterPlay::Signal& signal : play.signals) {
    const logic::AtomId atom = formulas.getAtom(formulas.makeAtom(signal.name));
    if (!signal.isInput || formulas.findComparison(atom) == nullptr) continue;
    knownAtoms.push_back(atom);
    for (std::size_t step = 0; step < steps.size(); ++step) {
      if (signal.values[step]) steps[step].push_back(atom);
    }
  }
  if (knownAtoms.empty()) return;
  base::makeSet(knownAtoms);
  for (std::vector<logic::AtomId>& step : steps) base::makeSet(step);
  play.inputValues = theory.findValues(steps, knownAtoms);
}

}  // namespace tactus::detail::synth
