// Concrete positions of the game, and their successors.
#pragma once

#include "hyper/game.hpp"

namespace tactus::detail::hyper {

struct HyperPosition {
  games::LocationId location;
  // Of the variables of the state. Those of choices are false, except while a round is chosen.
  bdd::BddValuation values;

  bool operator==(const HyperPosition&) const = default;
  [[nodiscard]] bool isAtSink() const { return base::toIndex(location) < kSinks.size(); }
};

std::size_t hash_value(const HyperPosition& position);

HyperPosition getInitialPosition(HyperGame& game);
const Location::AutomatonEdge& findEnabledEdge(const HyperGame& game,
                                               const HyperPosition& position);
// `chosen` is a position with the values of all its choices.
HyperPosition computeSuccessor(HyperGame& game, const HyperPosition& chosen);

}  // namespace tactus::detail::hyper
