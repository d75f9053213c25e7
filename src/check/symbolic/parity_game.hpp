// ATL* model checking on a symbolic model: the parity game on its product with a deterministic
// parity automaton. The automaton states are explicit locations, each with a BDD of model states,
// and the SCCs are solved in reverse topological order.
#pragma once

#include <deque>
#include <vector>

#include "automata/symbolic_automaton.hpp"
#include "check/evaluator.hpp"
#include "check/symbolic/coalition_game.hpp"
#include "games/semi_symbolic_arena.hpp"

namespace tactus::detail::check {

class SymbolicParityGame final : public CoalitionGame, public games::SemiSymbolicGame {
 public:
  SymbolicParityGame(models::SymbolicModel& model, ControllablePredecessor& cpre,
                     const PathFormula<bdd::Bdd>& path, logic::FormulaManager& formulas,
                     bdd::Manager& bddManager, base::Budget& budget);

  [[nodiscard]] const bdd::Bdd& getWinningStates() const override {
    return winningRegions_[games::LocationId{}][base::toIndex(games::Player::Even)];
  }
  // The memory is the automaton's state.
  std::vector<StrategyStage> getStages(games::Player player, std::size_t memory) override;

  [[nodiscard]] std::vector<Round> listRounds(games::LocationId location) const override;
  bdd::Bdd computeControllablePredecessor(games::LocationId location, games::Player player,
                                          const games::PositionSet& set) override;

 private:
  [[nodiscard]] bool isSinkWonBy(games::Player player, std::size_t state) const;

  models::SymbolicModel& model_;
  ControllablePredecessor& cpre_;
  automata::SymbolicAutomaton automaton_;  // labelled with sets of model states
  base::SccDecomposition components_;
  games::SemiSymbolicArena::WinningRegions winningRegions_;
  std::deque<games::SemiSymbolicArena> arenas_;  // by component
  // For each location and player: the last target set and its controllable predecessor.
  base::IdVector<games::LocationId, std::array<std::pair<bdd::Bdd, bdd::Bdd>, 2>> cpreCache_;
};

}  // namespace tactus::detail::check
