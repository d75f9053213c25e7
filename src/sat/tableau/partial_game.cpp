#include "sat/tableau/partial_game.hpp"

#include <algorithm>
#include <cstdint>
#include <limits>

#include "games/explicit_game.hpp"

namespace tactus::detail::sat {
namespace {

constexpr games::Player kBuilder = games::Player::Even;
constexpr games::Player kRefuter = games::Player::Odd;
// Every cycle passes an edge with a lower priority.
constexpr games::Priority kNeutral{std::numeric_limits<std::uint32_t>::max()};

// The vertices are the open positions in order, a sink that Builder wins, the moves, and then one
// vertex for each pair of a target and a priority.
class PartialGame {
 public:
  PartialGame(const Positions& positions, std::span<const PositionId> open, base::Budget& budget)
      : positions_(positions),
        open_(open),
        budget_(budget),
        sink_(base::toId<games::Vertex>(open.size())) {
    for (const PositionId position : open) {
      positionVertices_.emplace(position, game_.vertices.add({kBuilder, kNeutral}));
    }
    game_.vertices.add({kBuilder, games::Priority{0}});
    game_.edges.emplace_back(sink_, sink_);
    for (const PositionId position : open) {
      firstMove_.push_back(game_.vertices.size());
      for (std::size_t i = 0; i < positions[position].moves.size(); ++i) {
        game_.edges.emplace_back(positionVertices_.at(position),
                                 game_.vertices.add({kRefuter, kNeutral}));
      }
    }
    for (std::size_t index = 0; index < open.size(); ++index) {
      const std::vector<Move>& moves = positions[open[index]].moves;
      for (std::size_t i = 0; i < moves.size(); ++i) addEdges(getMoveVertex(index, i), moves[i]);
    }
  }

  PartialSolution solve() {
    PartialSolution result{.won = {}, .lost = {}, .undecided = {}, .size = game_.edges.size()};
    const games::GameSolution pessimistic = games::solveParityGame(game_, budget_);
    for (std::size_t index = 0; index < open_.size(); ++index) {
      const auto vertex = base::toId<games::Vertex>(index);
      if (pessimistic.getWinner(vertex) == kBuilder) {
        result.won.emplace_back(open_[index],
                                base::toIndex(pessimistic.strategy[vertex]) - firstMove_[index]);
      }
    }
    result.lost = findLostPositions(pessimistic);
    if (pessimistic.getWinner(games::Vertex{0}) == kRefuter)
      result.undecided = findUndecidedPositions(pessimistic);
    return result;
  }

 private:
  [[nodiscard]] games::Vertex getMoveVertex(std::size_t index, std::size_t move) const {
    return base::toId<games::Vertex>(firstMove_[index] + move);
  }

  void addEdges(games::Vertex source, const Move& move) {
    game_.edges.emplace_back(source, sink_);
    for (const PositionEdge& edge : move.edges) {
      budget_.poll();
      if (positions_[edge.target].isWon) continue;
      const auto [entry, isNew] =
          priorityVertices_.try_emplace(std::pair(edge.target, edge.priority));
      if (isNew) {
        entry->second = game_.vertices.add({kRefuter, edge.priority});
        game_.edges.emplace_back(entry->second, positionVertices_.at(edge.target));
      }
      game_.edges.emplace_back(source, entry->second);
    }
  }

  std::vector<PositionId> findLostPositions(const games::GameSolution& pessimistic) {
    bool hasCandidate = false;
    for (std::size_t index = 0; index < open_.size(); ++index) {
      if (!positions_[open_[index]].hasAllMoves) {
        game_.edges.emplace_back(base::toId<games::Vertex>(index), sink_);
      } else if (pessimistic.getWinner(base::toId<games::Vertex>(index)) == kRefuter) {
        hasCandidate = true;
      }
    }
    std::vector<PositionId> lost;
    if (!hasCandidate) return lost;
    const games::GameSolution optimistic = games::solveParityGame(game_, budget_);
    for (std::size_t index = 0; index < open_.size(); ++index) {
      if (optimistic.getWinner(base::toId<games::Vertex>(index)) == kRefuter)
        lost.push_back(open_[index]);
    }
    return lost;
  }

  std::vector<PositionId> findUndecidedPositions(const games::GameSolution& pessimistic) {
    std::vector<PositionId> found;
    std::vector<bool> seen(open_.size());
    seen[0] = true;
    for (std::vector<std::size_t> worklist{0}; !worklist.empty();) {
      budget_.poll();
      const std::size_t index = worklist.back();
      worklist.pop_back();
      const Position& position = positions_[open_[index]];
      if (!position.hasAllMoves) found.push_back(open_[index]);
      for (std::size_t i = 0; i < position.moves.size(); ++i) {
        const std::size_t target =
            base::toIndex(pessimistic.strategy[pessimistic.strategy[getMoveVertex(index, i)]]);
        if (!seen[target]) worklist.push_back(target);
        seen[target] = true;
      }
    }
    return found;
  }

  const Positions& positions_;
  std::span<const PositionId> open_;
  base::Budget& budget_;
  games::Vertex sink_;
  games::ExplicitGame game_;
  base::HashMap<PositionId, games::Vertex> positionVertices_;
  base::HashMap<std::pair<PositionId, games::Priority>, games::Vertex> priorityVertices_;
  std::vector<std::size_t> firstMove_;
};

}  // namespace

PartialSolution solvePartialGame(const Positions& positions, std::span<const PositionId> open,
                                 base::Budget& budget) {
  return PartialGame(positions, open, budget).solve();
}

}  // namespace tactus::detail::sat
