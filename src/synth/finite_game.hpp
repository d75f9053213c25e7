// Synthesis over finite traces (De Giacomo and Vardi, "Synthesis for LTL and LDL on finite
// traces"): the controller wins once the steps so far satisfy the formula. That is a reachability
// game on the nodes of the DFA, whose variables are in the order in which the players set them.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "aig/circuit.hpp"
#include "automata/dfa.hpp"
#include "base/budget.hpp"
#include "logic/formula.hpp"
#include "synth/problem.hpp"
#include "tactus/synth.hpp"

namespace tactus::detail::synth {

struct FiniteStrategy {
  aig::Circuit circuit;     // not minimised
  aig::Literal isLastStep;  // the steps so far satisfy the formula
};

class FiniteGame {
 public:
  // Builds and solves the game.
  FiniteGame(logic::FormulaManager& formulas, logic::FormulaId formula, const Interface& interface,
             base::Budget& budget);

  [[nodiscard]] bool isRealizable() const { return isWon(dfa_.roots[automata::kInitialState]); }
  // It must be realizable. After the step that satisfies the formula, the controller starts again.
  [[nodiscard]] FiniteStrategy buildStrategy() const;
  // It must be unrealizable. No prefix of the play satisfies the formula.
  [[nodiscard]] CounterPlay findCounterPlay() const;

 private:
  struct Signal {
    logic::FormulaId atom;
    bool isInput;
  };

  void computeAttractor();
  [[nodiscard]] bool isWon(automata::DfaNode node) const;
  [[nodiscard]] std::string getName(logic::FormulaId atom) const;

  const logic::FormulaManager& formulas_;
  const Interface& interface_;
  base::Budget& budget_;
  std::vector<Signal> signals_;  // by variable
  automata::Dfa dfa_;
  std::vector<bool> isStateWon_;
  // For each branch that is won, the value of its variable that completed the win.
  std::vector<std::optional<bool>> winningValues_;
};

}  // namespace tactus::detail::synth
