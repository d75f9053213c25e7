// Chooses both players' moves in one round of the game.
#pragma once

#include <array>
#include <functional>
#include <optional>

#include "hyper/position.hpp"

namespace tactus::detail::hyper {

// The value that a player gives a don't-care variable.
using TieBreaker = std::function<bool(games::Player, bdd::BddVariable)>;

struct StrategyTarget {
  games::Player player;
  games::PositionSet goal;  // `player` must be able to force the next position into it
};

// Returns `position` with all its choices made. A player without `strategyTarget` only avoids
// losing in the next step, which preserves the formula's assumptions about that player.
HyperPosition chooseRound(HyperGame& game, HyperPosition position,
                          const std::optional<StrategyTarget>& strategyTarget,
                          const TieBreaker& tieBreaker);

}  // namespace tactus::detail::hyper
