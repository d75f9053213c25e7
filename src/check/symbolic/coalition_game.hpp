// The solved game of a coalition and a path formula on a symbolic model.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "check/evaluator.hpp"
#include "check/symbolic/decision_list.hpp"

namespace tactus::detail::check {

class CoalitionGame {
 public:
  // Solves a parity game or an Emerson-Lei game, whichever suits `path`.
  static std::unique_ptr<CoalitionGame> create(models::SymbolicModel& model,
                                               ControllablePredecessor& cpre,
                                               const PathFormula<bdd::Bdd>& path,
                                               logic::FormulaManager& formulas);
  CoalitionGame() = default;
  CoalitionGame(const CoalitionGame&) = delete;
  CoalitionGame& operator=(const CoalitionGame&) = delete;
  virtual ~CoalitionGame() = default;

  [[nodiscard]] virtual const bdd::Bdd& getWinningStates() const = 0;
  // A `StageProvider` for the coalition, which is Even, or its opponents. It may throw
  // `EvidenceTooLarge`.
  virtual std::vector<StrategyStage> getStages(games::Player player, std::size_t memory) = 0;
};

}  // namespace tactus::detail::check
