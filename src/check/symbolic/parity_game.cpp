#include "check/symbolic/parity_game.hpp"

#include <algorithm>
#include <utility>

#include "automata/translator.hpp"
#include "check/symbolic/region_automaton.hpp"

namespace tactus::detail::check {
namespace {

automata::SymbolicAutomaton buildRegionParityAutomaton(const PathFormula<bdd::Bdd>& path,
                                                       logic::FormulaManager& formulas,
                                                       bdd::Manager& bddManager,
                                                       base::Budget& budget) {
  automata::Translator translation(formulas, path.formula, bddManager, budget);
  automata::SymbolicAutomaton automaton = translation.buildParity();
  const bdd::BddSubstitution substitution =
      buildAtomSubstitution(translation.getDictionary(), formulas, path);
  for (automata::SymbolicState& state : automaton) {
    for (automata::SymbolicEdge& edge : state.edges) edge.label = substitution(edge.label);
    std::erase_if(state.edges,
                  [](const automata::SymbolicEdge& edge) { return edge.label.isFalse(); });
  }
  return automaton;
}

games::LocationId toLocation(automata::AutomatonState state) {
  return games::LocationId{base::toIndex(state)};
}

}  // namespace

SymbolicParityGame::SymbolicParityGame(models::SymbolicModel& model, ControllablePredecessor& cpre,
                                       const PathFormula<bdd::Bdd>& path,
                                       logic::FormulaManager& formulas, bdd::Manager& bddManager,
                                       base::Budget& budget)
    : model_(model),
      cpre_(cpre),
      automaton_(buildRegionParityAutomaton(path, formulas, bddManager, budget)),
      components_(automata::buildDigraph(automaton_)),
      winningRegions_(automaton_.size()),
      cpreCache_(automaton_.size()) {
  for (std::size_t component = 0; component <= components_.getComponent(0); ++component) {
    std::vector<games::LocationId> members;
    for (const std::size_t state : components_.getMembers(component))
      members.push_back(base::toId<games::LocationId>(state));
    games::SemiSymbolicArena& arena =
        arenas_.emplace_back(*this, std::move(members), winningRegions_, budget);
    arena.solve(model.getReachableStates(),
                [&](games::Player player, const games::SemiSymbolicArena::Region& subgame) {
                  return arena.computeAttractor(player, arena.makeEmptyRegion(), subgame);
                });
  }
}

std::vector<games::SemiSymbolicGame::Round> SymbolicParityGame::listRounds(
    games::LocationId location) const {
  std::vector<Round> rounds;
  for (const automata::SymbolicEdge& edge :
       automaton_[automata::AutomatonState{base::toIndex(location)}].edges)
    rounds.push_back({edge.label, edge.priority, {toLocation(edge.target)}});
  return rounds;
}

bdd::Bdd SymbolicParityGame::computeControllablePredecessor(games::LocationId location,
                                                            games::Player player,
                                                            const games::PositionSet& set) {
  bdd::Bdd forced;
  for (const automata::SymbolicEdge& edge :
       automaton_[automata::AutomatonState{base::toIndex(location)}].edges) {
    const bdd::Bdd& goal = set(toLocation(edge.target));
    auto& [cachedTarget, image] = cpreCache_[toLocation(edge.target)][base::toIndex(player)];
    if (cachedTarget != goal)
      image = model_.restrictIfLarge(player == games::Player::Even ? cpre_.compute(goal)
                                                                   : ~cpre_.compute(~goal));
    cachedTarget = goal;
    forced |= edge.label & image;
  }
  return forced;
}

bool SymbolicParityGame::isSinkWonBy(games::Player player, std::size_t state) const {
  const std::vector<automata::SymbolicEdge>& edges =
      automaton_[base::toId<automata::AutomatonState>(state)].edges;
  return std::ranges::all_of(edges, [&](const automata::SymbolicEdge& edge) {
    return base::toIndex(edge.target) == state && games::getFavouredPlayer(edge.priority) == player;
  });
}

std::vector<StrategyStage> SymbolicParityGame::getStages(games::Player player, std::size_t memory) {
  std::vector<StrategyStage> stages;
  for (const auto& [sources, goal] : arenas_[components_.getComponent(memory)].listStrategyTargets(
           player, base::toId<games::LocationId>(memory))) {
    for (const automata::SymbolicEdge& edge :
         automaton_[base::toId<automata::AutomatonState>(memory)].edges) {
      if (!isSinkWonBy(player, base::toIndex(edge.target)) && sources.intersects(edge.label))
        stages.push_back(
            {sources & edge.label, goal(toLocation(edge.target)), base::toIndex(edge.target)});
    }
  }
  return stages;
}

}  // namespace tactus::detail::check
