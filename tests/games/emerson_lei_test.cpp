// The Emerson-Lei solver, checked by a search for a losing cycle under each winner's strategy.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <set>
#include <utility>
#include <vector>

#include "base/value_table.hpp"
#include "bdd/manager.hpp"
#include "games/explicit_emerson_lei_game.hpp"
#include "helpers/graphs.hpp"
#include "helpers/property.hpp"

namespace tactus::detail::test {
namespace {

struct ColouredGame {
  games::ExplicitGame graph;
  std::vector<games::ExplicitArena::Region> colours;
};

ColouredGame generateColouredGame(std::size_t colourCount) {
  const std::size_t size = 1 + generateBelow(9);
  ColouredGame game{{}, {colourCount, games::ExplicitArena::Region(size)}};
  for (std::size_t i = 0; i < size; ++i) {
    const games::Vertex vertex =
        game.graph.vertices.add({generateElement({games::Player::Even, games::Player::Odd})});
    for (std::size_t edges = 1 + generateBelow(3); edges > 0; --edges)
      game.graph.edges.emplace_back(vertex, base::toId<games::Vertex>(generateBelow(size)));
    for (std::size_t count = generateBelow(3); count > 0; --count)
      game.colours[generateBelow(colourCount)].set(i);
  }
  return game;
}

bdd::Bdd makeColour(bdd::Manager& manager, std::size_t colour) {
  return manager.makeLiteral(base::toId<bdd::BddVariable>(colour));
}

bdd::Bdd buildStreettCondition(bdd::Manager& manager) {
  bdd::Bdd pairs(true);
  for (std::size_t colour = 0; colour < manager.getVariableCount(); colour += 2)
    pairs &= ~makeColour(manager, colour) | makeColour(manager, colour + 1);
  return pairs;
}

bdd::Bdd generateCondition(bdd::Manager& manager) {
  bdd::Bdd condition = generateBelow(2) == 0 ? buildStreettCondition(manager) : bdd::Bdd(false);
  for (std::size_t count = condition.isFalse() ? 6 : generateBelow(2); count > 0; --count) {
    const bdd::Bdd colour = makeColour(manager, generateBelow(manager.getVariableCount()));
    condition = generateElement({condition | colour, condition - colour, condition ^ colour});
  }
  return generateBelow(2) == 0 ? condition : ~condition;
}

// The plays from `start` under its winner's strategy. An edge has the colours of its source.
Graph buildPlays(const ColouredGame& game, games::ExplicitEmersonLeiGame& solved,
                 games::Vertex start) {
  enum class Node : std::uint32_t {};
  base::ValueTable<Node, std::pair<games::Vertex, games::StrategyMemory>> nodes;
  nodes.intern({start, {}});
  Graph plays;
  for (std::size_t node = 0; node < nodes.size(); ++node) {
    auto [vertex, memory] = nodes[base::toId<Node>(node)];
    require(solved.getWinner(vertex) == solved.getWinner(start), "a play leaves the region");
    const games::Vertex move = solved.advanceStrategy(vertex, memory);
    const bool isOwned = game.graph.vertices[vertex].owner == solved.getWinner(start);
    require(!isOwned || std::ranges::contains(game.graph.edges, std::pair(vertex, move)),
            "the move is no edge");
    std::set<std::size_t> colours;
    for (std::size_t colour = 0; colour < game.colours.size(); ++colour) {
      if (game.colours[colour][base::toIndex(vertex)]) colours.insert(colour);
    }
    for (const auto& [from, to] : game.graph.edges) {
      if (from == vertex && (!isOwned || to == move))
        plays.push_back({node, base::toIndex(nodes.intern({to, memory})), colours});
    }
  }
  return plays;
}

// Requires `isWon` of the colours of each strongly connected subgraph. Those of a proper subset lie
// in an SCC of the graph without some colour.
void requireAllCyclesWon(const Graph& plays, std::size_t colourCount,
                         const std::function<bool(const games::ColourSet&)>& isWon) {
  std::set<std::set<std::size_t>> visited;
  for (std::vector<Graph> worklist{plays}; !worklist.empty();) {
    const Graph graph = std::move(worklist.back());
    worklist.pop_back();
    std::vector<std::set<std::size_t>> reachable(plays.back().from + 1);
    for (const LabelledEdge& edge : graph)
      reachable[edge.from] = computeReachable(graph, edge.from);
    for (const LabelledEdge& root : graph) {
      Graph component;
      std::set<std::size_t> members;
      games::ColourSet colours(colourCount);
      for (const LabelledEdge& edge : graph) {
        if (!reachable[root.from].contains(edge.from) || !reachable[edge.to].contains(root.from))
          continue;
        component.push_back(edge);
        members.insert(edge.from);
        for (const std::size_t colour : edge.labels) colours[colour] = true;
      }
      if (component.empty() || !visited.insert(members).second) continue;
      require(isWon(colours), "a play is lost");
      for (std::size_t colour = 0; colour < colourCount; ++colour) {
        std::erase_if(worklist.emplace_back(component),
                      [&](const LabelledEdge& edge) { return edge.labels.contains(colour); });
      }
    }
  }
}

TEST(EmersonLeiGame, EachWinnersStrategyWinsAllItsPlays) {
  checkProperty(1500, [] {
    base::Budget budget;
    const std::size_t colourCount = generateElement({2U, 4U, 6U, 8U});
    const ColouredGame game = generateColouredGame(colourCount);
    games::EmersonLeiCondition condition(colourCount, budget, generateCondition);
    if (generateBelow(2) == 0) condition.conjuncts.emplace_back(colourCount).at(0) = true;
    if (generateBelow(2) == 0) condition.conjuncts.emplace_back(colourCount, true).at(1) = false;
    games::ExplicitEmersonLeiGame solved(game.graph, game.colours, condition, budget);
    const auto start = base::toId<games::Vertex>(generateBelow(game.graph.vertices.size()));
    requireAllCyclesWon(buildPlays(game, solved, start), colourCount,
                        [&](const games::ColourSet& colours) {
                          return condition.getWinner(colours) == solved.getWinner(start);
                        });
  });
}

// Odd picks a client, at vertex 0. Even may then visit its request, or return. A request that
// `isGrantable` may be followed by its grant; otherwise Odd decides that, and Even must avoid it.
TEST(EmersonLeiGame, FortyStreettPairsNeedNoEnumerationOfTheirOrders) {
  constexpr std::size_t kPairCount = 40;
  for (const std::size_t grantableCount : {kPairCount, kPairCount / 2, std::size_t{0}}) {
    ColouredGame game{{}, {2 * kPairCount, games::ExplicitArena::Region(1 + 3 * kPairCount)}};
    const games::Vertex hub = game.graph.vertices.add({games::Player::Odd});
    for (std::size_t pair = 0; pair < kPairCount; ++pair) {
      const bool isGrantable = pair < grantableCount;
      const games::Player granter = isGrantable ? games::Player::Even : games::Player::Odd;
      const games::Vertex client = game.graph.vertices.add({games::getOpponent(granter)});
      const games::Vertex request = game.graph.vertices.add({granter});
      const games::Vertex grant = game.graph.vertices.add({granter});
      game.graph.edges.insert(game.graph.edges.end(), {{hub, client},
                                                       {client, hub},
                                                       {client, request},
                                                       {request, hub},
                                                       {request, grant},
                                                       {grant, hub}});
      game.colours[2 * pair].set(base::toIndex(request));
      game.colours[2 * pair + 1].set(base::toIndex(grant));
    }
    base::Budget budget;
    const games::EmersonLeiCondition condition(2 * kPairCount, budget, buildStreettCondition);
    EXPECT_EQ(
        games::ExplicitEmersonLeiGame(game.graph, game.colours, condition, budget).getWinner(hub),
        games::Player::Even);
  }
}

}  // namespace
}  // namespace tactus::detail::test
