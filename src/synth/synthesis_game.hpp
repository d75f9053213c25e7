// The game of one component, with the controller as Even.
#pragma once

#include <vector>

#include "automata/automaton_game.hpp"
#include "synth/problem.hpp"

namespace tactus::detail::synth {

class SynthesisGame : public automata::AutomatonGame {
 public:
  struct Signal {
    logic::FormulaId atom;
    bdd::BddVariable variable;
  };

  SynthesisGame(automata::EmersonLeiAutomaton automaton, const logic::FormulaManager& formulas,
                const Interface& interface, base::Budget& budget);

  [[nodiscard]] bool isMoore() const { return isMoore_; }
  // The signals on which the automaton depends.
  [[nodiscard]] const std::vector<Signal>& getInputs() const { return inputs_; }
  [[nodiscard]] const std::vector<Signal>& getOutputs() const { return outputs_; }
  [[nodiscard]] const bdd::Bdd& getInputCube() const { return getMoves().oddCube; }
  [[nodiscard]] const bdd::Bdd& getOutputCube() const { return getMoves().evenCube; }

 private:
  Moves buildMoves() override;
  [[nodiscard]] std::vector<Signal> findSignals(const std::vector<logic::FormulaId>& atoms) const;

  bool isMoore_;
  std::vector<Signal> inputs_;
  std::vector<Signal> outputs_;
};

std::vector<bdd::BddVariable> listVariables(const std::vector<SynthesisGame::Signal>& signals);

}  // namespace tactus::detail::synth
