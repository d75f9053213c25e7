#include "games/explicit_emerson_lei_game.hpp"

#include <algorithm>
#include <utility>

namespace tactus::detail::games {

ExplicitEmersonLeiGame::ExplicitEmersonLeiGame(const ExplicitGame& game,
                                               const std::vector<ExplicitArena::Region>& colours,
                                               const EmersonLeiCondition& condition,
                                               base::Budget& budget)
    : arena_(game, budget),
      solution_(EmersonLeiSolver(arena_, ~arena_.makeEmptyRegion(), colours, condition).solve()) {}

Vertex ExplicitEmersonLeiGame::advanceStrategy(Vertex vertex, StrategyMemory& memory) {
  auto step = computeStrategyStep(*solution_, memory, [&](const ExplicitArena::Region& region) {
    return region[base::toIndex(vertex)];
  });
  memory = std::move(step.memory);
  if (step.attractor == nullptr) {
    return *std::ranges::find_if(arena_.getSuccessors(vertex), [&](Vertex successor) {
      return (*step.subgame)[base::toIndex(successor)];
    });
  }
  const auto [entry, isNew] = attractorMoves_.try_emplace(step.attractor);
  if (isNew) {
    arena_.computeAttractor(step.attractor->player, step.attractor->target,
                            step.attractor->subgame);
    entry->second = arena_.getStrategy();
  }
  return entry->second[vertex];
}

}  // namespace tactus::detail::games
