// Decides a formula by one game for each independent goal. A goal and its subgoals alternate with
// growing step limits, as either may be far easier. If no agent plays for the formula, a
// `ProductEngine` takes turns with those games, at the checkpoints of their BDD managers.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>

#include "hyper/game_solution.hpp"
#include "tactus/hyper.hpp"

namespace tactus::detail::hyper {

struct GoalListener {
  // Called for each solved game, while the formula's body is that of the game.
  std::function<void(HyperGame&, const HyperSolution&)> onSolution;
  // Called for each goal that the SAT engines decide, with a play if it fails.
  std::function<void(std::size_t locationCount, std::optional<HyperPlay>)> onProduct;
};

games::Player computeWinner(const Program& program, HyperFormula& formula,
                            const GoalListener& listener, base::Budget& budget);

}  // namespace tactus::detail::hyper
