// Replaces the past operators that have no future operator inside by a deterministic circuit. An
// automaton for the remaining formula reads the latches as atoms, and its product with the circuit
// reads only the original atoms.
#pragma once

#include <vector>

#include "automata/bdd_dictionary.hpp"
#include "automata/latch_encoding.hpp"
#include "automata/symbolic_automaton.hpp"

namespace tactus::detail::automata {

class PastCircuit {
 public:
  // `formula` is LTL.
  PastCircuit(logic::FormulaManager& formulas, logic::FormulaId formula, base::Budget& budget);

  [[nodiscard]] logic::FormulaId getRemainingFormula() const { return remainingFormula_; }
  [[nodiscard]] const std::vector<Latch>& getLatches() const { return latches_; }
  [[nodiscard]] bool isEmpty() const { return latches_.empty(); }
  // It keeps determinism, promises and priorities.
  [[nodiscard]] SymbolicAutomaton buildProduct(SymbolicAutomaton automaton,
                                               BddDictionary& dictionary) const;

 private:
  base::Budget& budget_;
  std::vector<Latch> latches_;
  logic::FormulaId remainingFormula_;
};

}  // namespace tactus::detail::automata
