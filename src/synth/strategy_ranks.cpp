#include "synth/strategy_ranks.hpp"

#include <algorithm>
#include <cstdint>

namespace tactus::detail::synth {
namespace {

// Each function returns whether `visit` has returned true.
struct RankTraversal {
  [[nodiscard]] bool visitRings(const SynthesisGame::Solution::Attractor& attractor) const {
    return relevant.intersects(attractor.region) &&
           std::ranges::any_of(arena.getRings(attractor), visit);
  }

  // NOLINTNEXTLINE(misc-no-recursion): each level has fewer colours
  [[nodiscard]] bool visitSolution(const SynthesisGame::Solution& solution) const {
    for (const auto& dominion : solution.dominions) {
      if (dominion.player != player || !relevant.intersects(dominion.region)) continue;
      if (visitSolution(*dominion.inner) || visitRings(dominion)) return true;
    }
    const bdd::Bdd& remainder = solution.remainder.inside;
    if (!relevant.intersects(remainder) ||
        solution.wonByEven.intersects(remainder) != (player == games::Player::Even))
      return false;
    for (const std::uint32_t index :
         games::findObjectiveQueue(memory, solution.id, solution.objectives.size())) {
      const auto& objective = solution.objectives[index];
      if (visitRings(objective)) return true;
      if (objective.inner) return visitSolution(*objective.inner);
    }
    return visit(remainder);
  }

  games::SymbolicArena& arena;
  games::Player player;
  const games::StrategyMemory& memory;
  const bdd::Bdd& relevant;
  const std::function<bool(const bdd::Bdd&)>& visit;
};

}  // namespace

void visitRanks(SynthesisGame& game, games::Player player, const games::StrategyMemory& memory,
                const bdd::Bdd& relevant, const std::function<bool(const bdd::Bdd&)>& visit) {
  std::ignore = RankTraversal{game.getArena(), player, memory, relevant, visit}.visitSolution(
      game.getSolution());
}

}  // namespace tactus::detail::synth
