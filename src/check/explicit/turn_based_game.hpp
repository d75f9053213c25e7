// An explicit model as a turn-based game for one path quantifier. The CTL and ATL operators are
// attractors in it, which take linear time (Alur, Henzinger and Kupferman, "Alternating-time
// temporal logic").
//
// The first vertices are the states. A coalition moves from a state to a choice, and its opponent
// from the choice to a state. For E, edges lead directly to the successor states.
#pragma once

#include <optional>
#include <tuple>
#include <vector>

#include "check/witness.hpp"
#include "games/explicit_game.hpp"
#include "models/explicit/choices.hpp"

namespace tactus::detail::check {

class TurnBasedGame {
 public:
  // Without `coalition`, the game is for the quantifier E.
  TurnBasedGame(const models::ExplicitModel& model,
                const std::optional<std::vector<logic::AgentId>>& coalition, base::Budget& budget);

  StateSet computeNext(const StateSet& target);
  // With `isWeak`, remaining in `invariant` forever also wins.
  StateSet computeUntil(const StateSet& invariant, const StateSet& target, bool isWeak);

  // These require a coalition.
  StrategyTable extractNextStrategy(const StrategyRequest& request, const StateSet& target);
  StrategyTable extractUntilStrategy(const StrategyRequest& request, const StateSet& invariant,
                                     const StateSet& target, bool isWeak);

 private:
  games::ExplicitGame buildGame();
  // The winning region of the quantifier's player.
  const games::ExplicitArena::Region& solveUntil(const StateSet& invariant, const StateSet& target,
                                                 bool isWeak);
  [[nodiscard]] bool hasAllOutcomesIn(games::Vertex option, const StateSet& target) const;
  StrategyRule buildRule(models::ModelState state, games::Vertex choice);

  const models::ExplicitModel& model_;
  base::Budget& budget_;
  bool hasCoalition_;
  models::ChoiceTable choices_;
  games::ExplicitArena arena_;
  // The last query and its result, which strategy extraction reuses.
  std::tuple<StateSet, StateSet, bool> cachedQuery_;
  games::ExplicitArena::Region cachedWinning_;
};

}  // namespace tactus::detail::check
