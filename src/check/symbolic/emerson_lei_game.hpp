// ATL* model checking on a symbolic model: the Emerson-Lei game on its product with the latches of
// a deterministic automaton.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "automata/emerson_lei_automaton.hpp"
#include "base/value_table.hpp"
#include "check/symbolic/coalition_game.hpp"
#include "games/symbolic_arena.hpp"

namespace tactus::detail::check {

class SymbolicEmersonLeiGame final : public CoalitionGame {
 public:
  // `automaton` accepts `path`.
  SymbolicEmersonLeiGame(models::SymbolicModel& model, ControllablePredecessor& cpre,
                         const automata::EmersonLeiAutomaton& automaton,
                         const PathFormula<bdd::Bdd>& path, const logic::FormulaManager& formulas);

  [[nodiscard]] const bdd::Bdd& getWinningStates() const override { return winningStates_; }
  // The memory identifies the values of the latches and the strategy's queues.
  std::vector<StrategyStage> getStages(games::Player player, std::size_t memory) override;

 private:
  enum class MemoryId : std::uint32_t {};

  bdd::Bdd encodeLatches(const std::vector<bool>& values);

  bdd::Manager& manager_;
  bdd::Bdd allStates_;
  automata::AutomatonBdds circuit_;
  bdd::BddSubstitution latchUpdate_;
  games::SymbolicArena arena_;
  std::unique_ptr<const games::EmersonLeiSolution<games::SymbolicArena>> solution_;
  bdd::Bdd winningStates_;
  base::ValueTable<MemoryId, std::pair<std::vector<bool>, games::StrategyMemory>> memories_;
};

}  // namespace tactus::detail::check
