// The controllable predecessor of a coalition in a symbolic model: the states from which it can
// force the next state into a set.
//
// In a turn-based model, that is EX in the coalition's states and AX in the others, and needs no
// action variables. Otherwise the relation is split in two. The conjuncts that the opponents
// influence are quantified first, and those that the coalition alone determines last, so that its
// joint actions are never enumerated.
#pragma once

#include <optional>
#include <vector>

#include "models/symbolic/symbolic_model.hpp"

namespace tactus::detail::check {

// The moves of one side of a game, from which a strategy is extracted.
class MoveFinder {
 public:
  MoveFinder() = default;
  MoveFinder(const MoveFinder&) = delete;
  MoveFinder& operator=(const MoveFinder&) = delete;
  virtual ~MoveFinder() = default;

  // What the side knows when it moves in `states`.
  virtual bdd::Bdd computePositions(const bdd::Bdd& states) { return states; }
  // Actions that force the next state into `set`. They must exist, so `position` is no deadlock.
  virtual std::vector<models::VariableValue> findForcingActions(
      const bdd::Bdd& set, const bdd::BddValuation& position) = 0;
  // The positions in which `agentActions` are enabled and force `set`.
  virtual bdd::Bdd computeForFixedActions(
      const bdd::Bdd& set, const std::vector<models::VariableValue>& agentActions) = 0;
  virtual bdd::Bdd computeOutcomes(const bdd::Bdd& positions,
                                   const std::vector<models::VariableValue>& agentActions) = 0;
};

class ControllablePredecessor final : public MoveFinder {
 public:
  // `members` must be sorted and free of duplicates.
  ControllablePredecessor(models::SymbolicModel& model, std::vector<logic::AgentId> members);

  // The states from which the coalition can force the next state into `set`.
  bdd::Bdd compute(const bdd::Bdd& set);
  // Whether `compute` equals the existential preimage in every state.
  [[nodiscard]] bool isUnopposed() const { return isUnopposed_; }

  std::vector<models::VariableValue> findForcingActions(const bdd::Bdd& set,
                                                        const bdd::BddValuation& state) override;
  bdd::Bdd computeForFixedActions(const bdd::Bdd& set,
                                  const std::vector<models::VariableValue>& agentActions) override;
  bdd::Bdd computeOutcomes(const bdd::Bdd& states,
                           const std::vector<models::VariableValue>& agentActions) override;

  // A move is a state with a joint action of the coalition.
  const bdd::Bdd& getEnabledMoves();
  // The moves of `within` that may lead into `set`. In a deadlock state, every action stutters.
  bdd::Bdd computeMovesInto(const bdd::Bdd& set, const bdd::Bdd& within = bdd::Bdd(true));
  // The enabled moves of `within` that must lead into `set`.
  bdd::Bdd computeForcingMoves(const bdd::Bdd& set, const bdd::Bdd& within) {
    return (within & getEnabledMoves()) - computeMovesInto(~set, within);
  }

  [[nodiscard]] const std::vector<logic::AgentId>& getMembers() const { return members_; }
  [[nodiscard]] bdd::Bdd getActionCube() const {
    return model_.getEncoding().buildVariableCube(actions_);
  }
  // The coalition's actions are free in them.
  models::SymbolicModel::ImageOperators& getImages();

 private:
  void detectTurnBased();
  void partitionRelation();

  models::SymbolicModel& model_;
  std::vector<logic::AgentId> members_;
  std::vector<models::VariableId> actions_;
  std::optional<models::SymbolicModel::ImageOperators> images_;
  std::optional<bdd::Bdd> coalitionTurn_;  // empty if both sides have a choice in some state
  std::optional<bdd::Bdd> enabledMoves_;
  bool isUnopposed_ = false;
  // For a model that is not turn-based: the preimages under the two parts of the relation.
  bdd::ImageComputation opponentPreimage_;
  bdd::ImageComputation coalitionPreimage_;
};

}  // namespace tactus::detail::check
