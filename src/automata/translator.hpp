// Translates LTL to reduced Büchi and parity automata. docs/architecture.md lists the passes.
#pragma once

#include <cstddef>
#include <optional>

#include "automata/bdd_dictionary.hpp"
#include "automata/past_circuit.hpp"
#include "automata/symbolic_automaton.hpp"

namespace tactus::detail::automata {

class Translator {
 public:
  // `formula` is an LTL formula, which need not be in negation normal form.
  Translator(logic::FormulaManager& formulas, logic::FormulaId formula, bdd::Manager& manager,
             base::Budget& budget);

  // Acceptance is state-based. Each state has an accepting run, unless the language is empty.
  SymbolicAutomaton buildBuchi();
  // Deterministic and complete. A run accepts if its least recurring priority is even.
  SymbolicAutomaton buildParity();
  // The same by Safra's construction alone, or nullopt after about `maxSteps` steps.
  std::optional<SymbolicAutomaton> tryBuildParity(std::size_t maxSteps);

  [[nodiscard]] const BddDictionary& getDictionary() const { return dictionary_; }

 private:
  // A syntactic check. Other obligations are detected with the automaton of the negation.
  [[nodiscard]] bool isObligation() const;
  std::optional<SymbolicAutomaton> tryBuildGeneralised(logic::FormulaId formula,
                                                       std::size_t maxSteps);
  SymbolicAutomaton convertToBuchi(SymbolicAutomaton generalised);
  std::optional<SymbolicAutomaton> tryBuildBuchi(logic::FormulaId formula, std::size_t maxSteps);
  std::optional<SymbolicAutomaton> tryBuildSafraParity(logic::FormulaId formula,
                                                       std::size_t maxSteps);
  std::optional<SymbolicAutomaton> tryBuildZielonkaParity(std::size_t maxEdges);

  logic::FormulaManager& formulas_;
  base::Budget& budget_;
  PastCircuit past_;
  logic::FormulaId formula_;
  logic::FormulaId negation_;
  BddDictionary dictionary_;
};

}  // namespace tactus::detail::automata
