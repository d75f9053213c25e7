// Converts a symbolic winning strategy into a short decision list. Each rule starts as one
// uncovered state that a play reaches, and is generalised to a minimal cube on which its actions
// still win. Invariant: the rules so far are winning on all states that they cover.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "check/symbolic/controllable_predecessor.hpp"
#include "check/witness.hpp"

namespace tactus::detail::check {

// In the states `sources`, a player forces the next state into `targets`.
struct StrategyStage {
  bdd::Bdd sources;
  bdd::Bdd targets;
  std::size_t nextMemory = 0;
};

// The stages for a memory value. Their `sources` are disjoint, and outside them the objective is
// already satisfied.
using StageProvider = std::function<std::vector<StrategyStage>(std::size_t)>;

struct ExtractedStrategy {
  DecisionList list;
  std::vector<bdd::Bdd> visitedByRule;  // where each rule is applied on some play
};

struct StrategyMove {
  std::vector<models::VariableValue> against;  // actions of the coalition, in a counter-strategy
  std::vector<models::VariableValue> agentActions;
  bdd::Bdd outcomes;
};

// The moves that the plays of a strategy make in one state, with any memory.
using MoveLister = std::function<std::vector<StrategyMove>(const bdd::Bdd&)>;

std::vector<StrategyMove> listMovesAt(const bdd::Bdd& state, models::SymbolicModel& model,
                                      MoveFinder& moves, const ExtractedStrategy& strategy);

// Plays start with memory 0. The list is truncated after about `stepLimit` BDD steps.
ExtractedStrategy extractDecisionList(models::SymbolicModel& model, MoveFinder& moves,
                                      const StageProvider& getStages,
                                      const bdd::BddValuation& start, std::uint64_t stepLimit);

// A minimal part of `values` that no valuation in `excluded` has. `values` must not be in it.
std::vector<models::VariableValue> findSeparatingValues(const models::Encoding& encoding,
                                                        const bdd::BddValuation& values,
                                                        const bdd::Bdd& excluded);

}  // namespace tactus::detail::check
