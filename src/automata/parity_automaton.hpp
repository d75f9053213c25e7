// A deterministic parity automaton for an LTL formula, built on the fly. It is a
// `ZielonkaTreeAutomaton` where that applies, and otherwise Safra's construction on a
// `LazyAutomaton`. A run is accepting iff the minimum priority that occurs infinitely often is
// even.
#pragma once

#include <cstdint>

#include "automata/safra.hpp"
#include "automata/zielonka_tree_automaton.hpp"
#include "games/parity.hpp"

namespace tactus::detail::automata {

class ParityAutomaton {
 public:
  // `formula` is in negation normal form.
  ParityAutomaton(logic::FormulaManager& formulas, logic::FormulaId formula, base::Budget& budget);

  [[nodiscard]] ParityState getInitialState() const {
    return zielonka_.isApplicable() ? ZielonkaTreeAutomaton::kInitial : initial_;
  }
  ParityStep computeStep(ParityState state, const Valuation& isTrue);
  // Whether the state is one of the two sinks, and if so whether it accepts.
  [[nodiscard]] std::optional<bool> getVerdict(ParityState state) const;

 private:
  ParityState internSingletonTree(logic::FormulaId state);

  ZielonkaTreeAutomaton zielonka_;  // if applicable, the other members are unused
  LazyAutomaton buchi_;
  SafraTreeTable trees_;
  // Whether the negation is determinised. A conjunction of fairness conditions has an exponential
  // Büchi automaton, and its negation a linear one.
  bool isComplement_;
  ParityState universalState_;  // the Büchi automaton accepts every word from it
  ParityState initial_;
};

}  // namespace tactus::detail::automata
