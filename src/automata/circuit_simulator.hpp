// Runs an `EmersonLeiAutomaton` on single letters.
#pragma once

#include <cstddef>
#include <vector>

#include "automata/emerson_lei_automaton.hpp"
#include "automata/lazy_automaton.hpp"

namespace tactus::detail::automata {

class CircuitSimulator {
 public:
  using LatchValues = std::vector<bool>;
  struct Step {
    LatchValues target;
    games::ColourSet colours;
  };

  CircuitSimulator(const EmersonLeiAutomaton& automaton, const logic::FormulaManager& formulas,
                   base::Budget& budget);

  [[nodiscard]] const LatchValues& getInitialState() const { return initialState_; }
  // `isTrue` is called with atoms.
  [[nodiscard]] Step computeStep(const LatchValues& state, const Valuation& isTrue) const;

 private:
  // Signals are numbered: first the latches, then the gates in topological order.
  struct Gate {
    logic::FormulaId formula;
    logic::Op op;
    std::vector<std::size_t> inputs = {};
  };

  LatchValues initialState_;
  std::vector<Gate> gates_;
  std::vector<std::size_t> nextSignals_;
  std::vector<std::size_t> colourSignals_;
};

}  // namespace tactus::detail::automata
