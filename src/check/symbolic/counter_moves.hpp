// The moves of a coalition's opponents in a symbolic model. They know the coalition's joint action
// when they respond, and also select among the successors that a joint action of all agents has.
//
// A position is a state with a joint action of the coalition. A response gives values to the
// opponents' actions and, only if those do not suffice, to some variables of the next state.
#pragma once

#include <vector>

#include "check/symbolic/controllable_predecessor.hpp"

namespace tactus::detail::check {

class CounterMoves final : public MoveFinder {
 public:
  CounterMoves(models::SymbolicModel& model, ControllablePredecessor& cpre);

  bdd::Bdd computePositions(const bdd::Bdd& states) override {
    return states & (cpre_.getEnabledMoves() | model_.getDeadlockStates());
  }
  std::vector<models::VariableValue> findForcingActions(const bdd::Bdd& set,
                                                        const bdd::BddValuation& position) override;
  bdd::Bdd computeForFixedActions(const bdd::Bdd& set,
                                  const std::vector<models::VariableValue>& response) override;
  bdd::Bdd computeOutcomes(const bdd::Bdd& positions,
                           const std::vector<models::VariableValue>& response) override;

 private:
  // The cube of the actions of `response`, or else of its state variables.
  [[nodiscard]] bdd::Bdd encodePart(std::vector<models::VariableValue> response,
                                    bool isAction) const;
  // The states and actions that satisfy `constraint`, and whose successors in `selected` exist and
  // are all in `set`.
  bdd::Bdd computeForcingMoves(const bdd::Bdd& set, const bdd::Bdd& constraint,
                               const bdd::Bdd& selected);

  models::SymbolicModel& model_;
  ControllablePredecessor& cpre_;
  std::vector<models::VariableId> coalitionActions_;
  std::vector<models::VariableId> opponentActions_;
  models::SymbolicModel::ImageOperators images_;  // in which all actions are free
};

}  // namespace tactus::detail::check
