// The game of an `LtlGameReduction` on BDDs, with Builder as Even. A vertex is a valuation of the
// automaton's latches, Builder's atoms and Refuter's selectors.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "automata/automaton_game.hpp"
#include "sat/engines/ltl_game_reduction.hpp"

namespace tactus::detail::sat {

// `solve` throws `bdd::NodeLimitExceeded`.
class LtlGame : public automata::AutomatonGame {
 public:
  // Creates the variables. `automaton` accepts the objective of `reduction`.
  LtlGame(const LtlGameReduction& reduction, automata::EmersonLeiAutomaton automaton,
          base::Budget& budget);

 private:
  friend class LtlGameStrategy;

  Moves buildMoves() override;
  // Refuter's legal valuations of the selectors.
  bdd::Bdd buildCompatibility();
  // Omits the selectors on which the automaton does not depend.
  [[nodiscard]] std::vector<bdd::BddVariable> getSelectorVariables(
      std::span<const std::size_t> selectors) const;

  const LtlGameReduction& reduction_;
};

}  // namespace tactus::detail::sat
