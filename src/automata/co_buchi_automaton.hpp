// The nondeterministic co-Büchi automaton of persistence formulas, with propositional formulas as
// guards. A state is a formula. A persistence formula has no eventuality in an invariant, so a run
// is accepting iff it postpones eventualities only finitely often.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "base/budget.hpp"
#include "logic/formula.hpp"
#include "logic/normal_form.hpp"

namespace tactus::detail::automata {

class CoBuchiAutomaton {
 public:
  struct Edge {
    logic::FormulaId guard;
    logic::FormulaId target;
    bool isRejecting;
  };

  CoBuchiAutomaton(logic::FormulaManager& formulas, base::Budget& budget)
      : formulas_(formulas), budget_(budget), negate_(formulas, budget) {}

  // Builds the states that `initial` reaches. Returns false if that exceeds `maxSteps`.
  bool explore(logic::FormulaId initial, std::size_t maxSteps);
  // `state` must be reachable from a state that `explore` has completed.
  [[nodiscard]] std::span<const Edge> getEdges(logic::FormulaId state) const {
    return edges_.at(state);
  }
  // The expansion steps of all calls so far.
  [[nodiscard]] std::size_t getStepCount() const { return stepCount_; }

 private:
  logic::FormulaManager& formulas_;
  base::Budget& budget_;
  logic::Negator negate_;
  base::HashMap<logic::FormulaId, std::vector<Edge>> edges_;
  std::size_t stepCount_ = 0;
};

}  // namespace tactus::detail::automata
