// ATL* model checking on an explicit model: the game on the product of the model with a
// deterministic automaton for the path formula. A strategy in the product is a strategy in the
// model whose memory includes the automaton state.
#pragma once

#include <functional>
#include <memory>
#include <utility>
#include <vector>

#include "check/explicit/letter_partition.hpp"
#include "check/explicit/product_objective.hpp"
#include "check/witness.hpp"
#include "games/explicit_game.hpp"
#include "models/explicit/choices.hpp"

namespace tactus::detail::check {

class GameProduct {
 public:
  // Builds and solves the part of the game that is reachable from `starts`.
  GameProduct(const models::ExplicitModel& model, models::ChoiceTable& choices,
              logic::FormulaManager& formulas, const PathFormula<StateSet>& path,
              const StateSet& starts, base::Budget& budget);

  bool isWinningFrom(models::ModelState start);
  // May throw `EvidenceTooLarge`.
  StrategyTable extractStrategy(const StrategyRequest& request);

 private:
  struct Position {
    models::ModelState state;
    ObjectiveState memory;
    games::Vertex firstChoice = {};
  };

  ProductObjective::Step stepAutomaton(models::ModelState state, ObjectiveState memory);
  // The moves of the winner of `vertex`, each with the solver's next memory.
  std::vector<std::pair<StrategyRule, SolverMemory>> listMoves(games::Player winner,
                                                               games::Vertex vertex,
                                                               const Position& position,
                                                               SolverMemory solverMemory);
  games::Vertex addVertex(games::Player owner, AcceptanceMark mark);
  games::Vertex internVertex(models::ModelState state, ObjectiveState memory);

  const models::ExplicitModel& model_;
  models::ChoiceTable& choices_;
  base::Budget& budget_;
  LetterPartition letters_;
  std::unique_ptr<ProductObjective> objective_;
  base::HashMap<std::pair<ObjectiveState, LetterClass>, ProductObjective::Step> steps_;
  ProductIdTable<games::Vertex> vertexIds_;
  games::ExplicitGame game_;
  base::IdVector<games::Vertex, AcceptanceMark> marks_;
  std::vector<std::pair<games::Vertex, Position>> positions_;  // sorted by vertex
};

// The memoryless rule that takes `choice` in `state`.
StrategyRule makeStrategyRule(const models::ExplicitModel& model, models::ModelState state,
                              const models::Choice& choice);

// The memoryless rule by which the opponents answer `choice` with an outcome that satisfies
// `isWinning`.
StrategyRule makeCounterRule(const models::ExplicitModel& model, models::ModelState state,
                             const models::Choice& choice,
                             const std::function<bool(models::ModelState)>& isWinning);

}  // namespace tactus::detail::check
