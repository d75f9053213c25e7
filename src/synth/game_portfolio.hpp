// Solves the game of a component in each of several encodings, until one finishes.
//
// The encodings take turns under a growing step limit, with shares that are inversely proportional
// to their numbers of variables. Once that limit is high, they restart side by side on two threads,
// each with its own copy of the formulas, while the caller polls the job's budget.
#pragma once

#include <memory>

#include "synth/problem.hpp"
#include "synth/synthesis_game.hpp"

namespace tactus::detail::synth {

struct SolvedGame {
  bool isRealizable = false;
  std::shared_ptr<SynthesisGame> game;
};

// `formula` is in negation normal form.
SolvedGame solveComponent(logic::FormulaManager& formulas, logic::FormulaId formula,
                          const Interface& interface, base::Budget& budget);

}  // namespace tactus::detail::synth
