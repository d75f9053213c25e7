// A parity game on an explicit graph in compressed sparse row form, with regions as bit sets.
#pragma once

#include <boost/dynamic_bitset.hpp>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "base/budget.hpp"
#include "base/ids.hpp"
#include "games/parity.hpp"

namespace tactus::detail::games {

enum class Vertex : std::uint32_t {};

struct ExplicitGame {
  struct Label {
    Player owner;
    Priority priority = {};
  };
  using Edge = std::pair<Vertex, Vertex>;

  base::IdVector<Vertex, Label> vertices;
  std::vector<Edge> edges;
};

// A `ParityArena` and `EmersonLeiArena` that records moves. Each operation takes time linear in the
// edges.
class ExplicitArena {
 public:
  using Region = boost::dynamic_bitset<>;
  using Subgame = Region;

  ExplicitArena(const ExplicitGame& game, base::Budget& budget);

  [[nodiscard]] Region makeEmptyRegion() const { return Region(priorities_.size()); }
  static bool isEmpty(const Region& region) { return region.none(); }
  static Region getVertices(const Subgame& subgame) { return subgame; }
  static Region getEnterableVertices(const Subgame& subgame) { return subgame; }
  std::optional<Priority> findMinPriority(const Region& region);
  Region filterByPriority(Priority priority, const Region& region);
  Region computeAttractor(Player player, const Region& target, const Region& within);
  static Region removeAttractor(const Region& subgame, const Region& attracted, Player /*player*/) {
    return subgame - attracted;
  }
  void recordMovesWithin(Player player, const Region& from, const Region& within);
  // Like `computeAttractor`, but the opponent may avoid `target` by leaving `through`. The recorded
  // moves reach `target` in the fewest steps.
  Region computeConstrainedAttractor(Player player, const Region& target, const Region& through);

  // The vertices reachable from `start` if `player` follows the recorded strategy. The search does
  // not continue past `terminals`.
  Region computeReachableUnderStrategy(Player player, Vertex start, const Region& terminals);

  // In the order of the game's edges.
  [[nodiscard]] std::span<const Vertex> getSuccessors(Vertex vertex) const {
    return successors_[vertex];
  }
  [[nodiscard]] const base::IdVector<Vertex, Vertex>& getStrategy() const { return strategy_; }

 private:
  // Adjacency lists: the edges grouped by one endpoint.
  class Adjacency {
   public:
    using Endpoint = Vertex ExplicitGame::Edge::*;
    Adjacency(const ExplicitGame& game, Endpoint from, Endpoint to, base::Budget& budget);
    std::span<const Vertex> operator[](Vertex vertex) const {
      const std::size_t start = starts_[base::toIndex(vertex)];
      return std::span(neighbours_).subspan(start, starts_[base::toIndex(vertex) + 1] - start);
    }

    // Prefetches the adjacency lists of vertices near the front of `queue`.
    void prefetch(std::span<const Vertex> queue) const;

   private:
    std::vector<std::uint32_t> starts_;
    std::vector<Vertex> neighbours_;
  };

  [[nodiscard]] Player getOwner(Vertex vertex) const {
    return ownedByOdd_[base::toIndex(vertex)] ? Player::Odd : Player::Even;
  }
  template <class Visit>
  void forEachVertex(const Region& region, Visit visit);
  template <class CountEscapes>
  Region propagateAttractor(Player player, const Region& target, const Region& within,
                            CountEscapes countEscapes);

  base::Budget& budget_;
  base::IdVector<Vertex, Priority> priorities_;
  Region ownedByOdd_;
  Adjacency successors_;
  Adjacency predecessors_;
  base::IdVector<Vertex, Vertex> strategy_;
  std::vector<std::uint32_t> escapes_;  // by vertex, the successors outside the attractor
};

struct GameSolution {
  boost::dynamic_bitset<> wonByEven;
  // A winning successor for each vertex whose owner wins there.
  base::IdVector<Vertex, Vertex> strategy;

  [[nodiscard]] Player getWinner(Vertex vertex) const {
    return wonByEven[base::toIndex(vertex)] ? Player::Even : Player::Odd;
  }
};

// Every vertex must have a successor.
GameSolution solveParityGame(const ExplicitGame& game, base::Budget& budget);

}  // namespace tactus::detail::games
