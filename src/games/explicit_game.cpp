#include "games/explicit_game.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

namespace tactus::detail::games {

using Region = ExplicitArena::Region;

ExplicitArena::Adjacency::Adjacency(const ExplicitGame& game, Endpoint from, Endpoint to,
                                    base::Budget& budget)
    : starts_(game.vertices.size() + 1), neighbours_(game.edges.size()) {
  if (game.edges.size() > std::numeric_limits<std::uint32_t>::max())
    throw base::BudgetExhausted(StopReason::Memory);
  for (const auto& edge : game.edges) ++starts_[base::toIndex(edge.*from)];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (std::size_t i = game.edges.size(); i-- > 0;) {
    budget.poll();
    neighbours_[--starts_[base::toIndex(game.edges[i].*from)]] = game.edges[i].*to;
  }
}

void ExplicitArena::Adjacency::prefetch(std::span<const Vertex> queue) const {
  constexpr std::size_t kPrefetchDistance = 8;
  if (queue.size() <= 2 * kPrefetchDistance) return;
  __builtin_prefetch(&starts_[base::toIndex(queue[2 * kPrefetchDistance])]);
  __builtin_prefetch((*this)[queue[kPrefetchDistance]].data());
}

ExplicitArena::ExplicitArena(const ExplicitGame& game, base::Budget& budget)
    : budget_(budget),
      priorities_(game.vertices.size()),
      ownedByOdd_(game.vertices.size()),
      successors_(game, &ExplicitGame::Edge::first, &ExplicitGame::Edge::second, budget),
      predecessors_(game, &ExplicitGame::Edge::second, &ExplicitGame::Edge::first, budget),
      strategy_(game.vertices.size()),
      escapes_(game.vertices.size()) {
  for (const Vertex vertex : base::makeIdRange<Vertex>(game.vertices.size())) {
    priorities_[vertex] = game.vertices[vertex].priority;
    ownedByOdd_[base::toIndex(vertex)] = game.vertices[vertex].owner == Player::Odd;
  }
}

template <class Visit>
void ExplicitArena::forEachVertex(const Region& region, Visit visit) {
  for (auto index = region.find_first(); index != Region::npos; index = region.find_next(index)) {
    budget_.poll();
    visit(base::toId<Vertex>(index));
  }
}

std::optional<Priority> ExplicitArena::findMinPriority(const Region& region) {
  std::optional<Priority> minPriority;
  forEachVertex(region, [&](Vertex vertex) {
    const Priority priority = priorities_[vertex];
    minPriority = std::min(minPriority.value_or(priority), priority);
  });
  return minPriority;
}

Region ExplicitArena::filterByPriority(Priority priority, const Region& region) {
  Region found = makeEmptyRegion();
  forEachVertex(region, [&](Vertex vertex) {
    if (priorities_[vertex] == priority) found.set(base::toIndex(vertex));
  });
  return found;
}

template <class CountEscapes>
Region ExplicitArena::propagateAttractor(Player player, const Region& target, const Region& within,
                                         CountEscapes countEscapes) {
  Region attracted = target;
  Region counted = makeEmptyRegion();
  std::vector<Vertex> queue;
  forEachVertex(target, [&](Vertex vertex) { queue.push_back(vertex); });
  for (std::size_t next = 0; next < queue.size(); ++next) {
    predecessors_.prefetch(std::span(queue).subspan(next));
    const Vertex reached = queue[next];
    for (const Vertex source : predecessors_[reached]) {
      budget_.poll();
      const std::size_t index = base::toIndex(source);
      if (!within[index] || attracted[index]) continue;
      if (getOwner(source) == player) {
        strategy_[source] = reached;
      } else {
        if (!counted.test_set(index)) {
          escapes_[index] = static_cast<std::uint32_t>(countEscapes(successors_[source]));
        }
        if (--escapes_[index] > 0) continue;
      }
      attracted.set(index);
      queue.push_back(source);
    }
  }
  return attracted;
}

Region ExplicitArena::computeAttractor(Player player, const Region& target, const Region& within) {
  return propagateAttractor(player, target, within, [&](std::span<const Vertex> successors) {
    return std::ranges::count_if(
        successors, [&](Vertex successor) { return within[base::toIndex(successor)]; });
  });
}

Region ExplicitArena::computeConstrainedAttractor(Player player, const Region& target,
                                                  const Region& through) {
  return propagateAttractor(player, target, through,
                            [](std::span<const Vertex> successors) { return successors.size(); });
}

Region ExplicitArena::computeReachableUnderStrategy(Player player, Vertex start,
                                                    const Region& terminals) {
  Region reached = makeEmptyRegion().set(base::toIndex(start));
  std::vector<Vertex> queue{start};
  for (std::size_t next = 0; next < queue.size(); ++next) {
    budget_.poll();
    successors_.prefetch(std::span(queue).subspan(next));
    const Vertex vertex = queue[next];
    if (terminals[base::toIndex(vertex)]) continue;
    for (const Vertex successor : getOwner(vertex) == player
                                      ? std::span<const Vertex>(&strategy_[vertex], 1)
                                      : successors_[vertex]) {
      if (!reached.test_set(base::toIndex(successor))) queue.push_back(successor);
    }
  }
  return reached;
}

void ExplicitArena::recordMovesWithin(Player player, const Region& from, const Region& within) {
  forEachVertex(from, [&](Vertex vertex) {
    if (getOwner(vertex) != player) return;
    const auto successors = successors_[vertex];
    strategy_[vertex] = *std::ranges::find_if(
        successors, [&](Vertex successor) { return within[base::toIndex(successor)]; });
  });
}

GameSolution solveParityGame(const ExplicitGame& game, base::Budget& budget) {
  ExplicitArena arena(game, budget);
  Region won = computeEvenWinningRegion(arena, ~arena.makeEmptyRegion());
  return {.wonByEven = std::move(won), .strategy = arena.getStrategy()};
}

}  // namespace tactus::detail::games
