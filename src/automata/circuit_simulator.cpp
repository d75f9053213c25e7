#include "automata/circuit_simulator.hpp"

#include <algorithm>

#include "base/bottom_up.hpp"

namespace tactus::detail::automata {

CircuitSimulator::CircuitSimulator(const EmersonLeiAutomaton& automaton,
                                   const logic::FormulaManager& formulas, base::Budget& budget) {
  base::HashMap<logic::FormulaId, std::size_t> signals;
  for (const Latch& latch : automaton.latches) {
    signals.emplace(latch.atom, initialState_.size());
    initialState_.push_back(latch.initialValue);
  }
  const auto internSignal = [&](logic::FormulaId root) -> std::size_t {
    return base::computeBottomUp(
        root, signals, budget,
        [&](logic::FormulaId f, std::vector<logic::FormulaId>& dependencies) {
          base::append(dependencies, formulas.getOperands(f));
        },
        [&](logic::FormulaId f) {
          Gate& gate = gates_.emplace_back(f, formulas.getOp(f));
          for (const logic::FormulaId operand : formulas.getOperands(f))
            gate.inputs.push_back(signals.at(operand));
          return signals.size();
        });
  };
  for (const Latch& latch : automaton.latches) nextSignals_.push_back(internSignal(latch.next));
  for (const logic::FormulaId colour : automaton.colours)
    colourSignals_.push_back(internSignal(colour));
}

CircuitSimulator::Step CircuitSimulator::computeStep(const LatchValues& state,
                                                     const Valuation& isTrue) const {
  std::vector<bool> values = state;
  const auto getValue = [&](std::size_t signal) -> bool { return values[signal]; };
  for (const auto& [formula, op, inputs] : gates_) {
    if (op == logic::Op::Atom) {
      values.push_back(isTrue(formula));
    } else if (op == logic::Op::And || op == logic::Op::True) {
      values.push_back(std::ranges::all_of(inputs, getValue));
    } else {
      values.push_back(std::ranges::any_of(inputs, getValue) != (op == logic::Op::Not));
    }
  }
  Step step;
  for (const std::size_t signal : nextSignals_) step.target.push_back(values[signal]);
  for (const std::size_t signal : colourSignals_) step.colours.push_back(values[signal]);
  return step;
}

}  // namespace tactus::detail::automata
