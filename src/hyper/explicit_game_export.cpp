#include "hyper/explicit_game_export.hpp"

#include <algorithm>
#include <bit>
#include <deque>
#include <utility>

#include "hyper/position.hpp"

namespace tactus::detail::hyper {
namespace {

class ExplicitGameBuilder {
 public:
  ExplicitGameBuilder(HyperGame& game, base::Budget& budget) : game_(game), budget_(budget) {
    for (const automata::SymbolicState& state : game.getAutomaton()) {
      for (const automata::SymbolicEdge& edge : state.edges)
        neutralPriority_ = std::max(neutralPriority_, edge.priority);
    }
  }

  std::optional<games::ExplicitGame> run() {
    for (const games::LocationId location : game_.getLocations().getIds()) {
      std::size_t choiceBitCount = 0;
      for (const std::vector<bdd::BddVariable>& stage : game_.listChoices(location))
        choiceBitCount += stage.size();
      if (std::cmp_greater_equal(choiceBitCount, std::bit_width(kMaxExportedEdges)))
        return std::nullopt;
    }
    internPosition(getInitialPosition(game_));
    for (; !worklist_.empty() && explicitGame_.edges.size() <= kMaxExportedEdges;
         worklist_.pop_front())
      expand(worklist_.front().first, worklist_.front().second);
    return explicitGame_.edges.size() > kMaxExportedEdges ? std::nullopt
                                                          : std::optional(std::move(explicitGame_));
  }

 private:
  games::Vertex internPosition(HyperPosition position) {
    const auto [entry, isNew] = vertices_.try_emplace(position);
    if (!isNew) return entry->second;
    if (position.isAtSink()) {
      entry->second = explicitGame_.vertices.add(
          {games::Player::Even,
           base::toId<games::Priority>(position.location == getSink(games::Player::Even) ? 0 : 1)});
      explicitGame_.edges.emplace_back(entry->second, entry->second);
    } else {
      entry->second = explicitGame_.vertices.add(
          {games::Player::Even, findEnabledEdge(game_, position).priority});
      worklist_.emplace_back(entry->second, std::move(position));
    }
    return entry->second;
  }

  // The vertex of a position makes the first stage's choice, and each later stage has vertices.
  void expand(games::Vertex vertex, HyperPosition position) {
    std::vector<std::pair<games::Player, std::vector<bdd::BddVariable>>> stages;
    if (base::toIndex(findEnabledEdge(game_, position).moves[0].target) >= kSinks.size()) {
      auto choices = game_.listChoices(position.location);
      for (std::size_t stage = 0; stage < kStages; ++stage) {
        if (!choices[stage].empty())
          stages.emplace_back(getStagePlayer(stage), std::move(choices[stage]));
      }
    }
    if (stages.empty()) stages.emplace_back();
    explicitGame_.vertices[vertex].owner = stages[0].first;
    addChoiceEdges(vertex, position, stages);
  }

  // NOLINTNEXTLINE(misc-no-recursion): one level for each stage
  void addChoiceEdges(
      games::Vertex vertex, HyperPosition& position,
      std::span<const std::pair<games::Player, std::vector<bdd::BddVariable>>> stages) {
    const std::vector<bdd::BddVariable>& variables = stages[0].second;
    for (std::size_t values = 0; values < std::size_t{1} << variables.size(); ++values) {
      budget_.poll();
      for (std::size_t i = 0; i < variables.size(); ++i)
        position.values[base::toIndex(variables[i])] = ((values >> i) & 1U) != 0;
      const games::Vertex next =
          stages.size() == 1 ? internPosition(computeSuccessor(game_, position))
                             : explicitGame_.vertices.add({stages[1].first, neutralPriority_});
      explicitGame_.edges.emplace_back(vertex, next);
      if (stages.size() > 1) addChoiceEdges(next, position, stages.subspan(1));
    }
  }

  HyperGame& game_;
  base::Budget& budget_;
  games::Priority neutralPriority_ = {};  // the maximum, which never decides a play
  games::ExplicitGame explicitGame_;
  base::HashMap<HyperPosition, games::Vertex> vertices_;
  std::deque<std::pair<games::Vertex, HyperPosition>> worklist_;
};

}  // namespace

std::optional<games::ExplicitGame> buildExplicitGame(const Program& program, HyperFormula& formula,
                                                     base::Budget& budget) {
  bdd::Manager manager(budget);
  HyperGame game(program, formula, manager, budget);
  return ExplicitGameBuilder(game, budget).run();
}

}  // namespace tactus::detail::hyper
