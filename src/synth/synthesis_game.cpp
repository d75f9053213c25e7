#include "synth/synthesis_game.hpp"

#include <utility>

#include "synth/options.hpp"

namespace tactus::detail::synth {

SynthesisGame::SynthesisGame(automata::EmersonLeiAutomaton automaton,
                             const logic::FormulaManager& formulas, const Interface& interface,
                             base::Budget& budget)
    : AutomatonGame(std::move(automaton), formulas, budget,
                    SynthOptions(budget).getValue("synth.max-sinks")),
      isMoore_(interface.isMoore) {
  createVariables(automata::computeCircuitOrder(getAutomaton(), formulas, budget));
  inputs_ = findSignals(interface.inputs);
  outputs_ = findSignals(interface.outputs);
}

std::vector<SynthesisGame::Signal> SynthesisGame::findSignals(
    const std::vector<logic::FormulaId>& atoms) const {
  std::vector<Signal> signals;
  for (const logic::FormulaId atom : atoms) {
    if (const auto entry = getVariables().find(atom); entry != getVariables().end())
      signals.push_back({atom, entry->second});
  }
  return signals;
}

SynthesisGame::Moves SynthesisGame::buildMoves() {
  return {.evenCube = getManager().makeVariableSet(listVariables(outputs_)),
          .oddCube = getManager().makeVariableSet(listVariables(inputs_)),
          .isEvenFirst = isMoore_};
}

std::vector<bdd::BddVariable> listVariables(const std::vector<SynthesisGame::Signal>& signals) {
  std::vector<bdd::BddVariable> variables;
  variables.reserve(signals.size());
  for (const SynthesisGame::Signal& signal : signals) variables.push_back(signal.variable);
  return variables;
}

}  // namespace tactus::detail::synth
