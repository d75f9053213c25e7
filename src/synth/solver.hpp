// Decides realizability, one component at a time.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "synth/decomposition.hpp"
#include "synth/problem.hpp"
#include "synth/synthesis_game.hpp"

namespace tactus::detail::synth {

struct Realizability {
  bool isRealizable = true;
  // The game of each component or, if the problem is unrealizable, of one that is lost.
  std::vector<std::shared_ptr<SynthesisGame>> games = {};
  // If realizable, the set of the constantly true outputs. Otherwise, the literals that are
  // constant in the plays of the lost game.
  std::vector<logic::FormulaId> fixedLiterals = {};
};

// Won games are kept only if `keepsWonGames`.
Realizability decideRealizability(logic::FormulaManager& formulas, logic::FormulaId formula,
                                  const Interface& interface, bool keepsWonGames,
                                  base::Budget& budget);

// The indices of a minimal unrealizable set of guarantees. `problem` must be unrealizable.
std::vector<std::size_t> findUnrealizableCore(logic::FormulaManager& formulas,
                                              const Problem& problem, base::Budget& budget);

}  // namespace tactus::detail::synth
