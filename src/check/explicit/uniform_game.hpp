// An explicit model as the `ObservationGame` of a coalition. It shows all successors.
#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "check/evaluator.hpp"
#include "check/search/observation_game.hpp"
#include "check/witness.hpp"

namespace tactus::detail::check {

class ExplicitUniformGame final : public ObservationGame {
 public:
  // Without `usesClasses`, each member observes the whole state. Throws `InputError` if the actions
  // of a member differ within one of its classes.
  ExplicitUniformGame(const models::ExplicitModel& model, std::vector<logic::AgentId> members,
                      bool usesClasses, SearchObjective<StateSet> objective, base::Budget& budget);

  std::vector<ObservationId> listObservations(models::ModelState state) override;
  std::span<const ActionIndex> getActions(ObservationId observation) override {
    return actionLists_[entries_[observation].actions];
  }
  ActionIndex getPreferredAction(models::ModelState state, ObservationId observation) override;
  bool holdsAt(logic::FormulaId formula, models::ModelState state) override {
    return getRegion(formula)[base::toIndex(state)];
  }
  std::optional<Decisions> findExit(models::ModelState state, const Decisions& jointAction,
                                    logic::FormulaId formula) override;
  std::vector<GuardedMove> listMoves(models::ModelState state,
                                     const Decisions& jointAction) override;
  void excludeState(logic::FormulaId bound, models::ModelState state) override;

  // The reference stays valid.
  StateSet& getRegion(logic::FormulaId formula);
  void preferActions(const StrategyTable& rules);
  [[nodiscard]] const std::vector<logic::AgentId>& getMembers() const { return members_; }
  [[nodiscard]] ObservationId getObservation(std::size_t memberIndex,
                                             models::ModelState state) const {
    return entries_[getEntryId(memberIndex, state)].observation;
  }
  [[nodiscard]] std::span<const models::ModelState> getStates(ObservationId observation) const;

 private:
  enum class ActionListId : std::uint32_t {};

  // For a member and a state. An observation has the id of the entry of one of its states.
  struct Entry {
    ObservationId observation;
    models::ModelState state;
    ActionListId actions;
    ActionIndex preferredAction;
    const models::ExplicitModel::StateList* equivalenceClass = nullptr;
  };

  [[nodiscard]] ObservationId getEntryId(std::size_t memberIndex, models::ModelState state) const {
    return base::toId<ObservationId>(memberIndex * model_.size() + base::toIndex(state));
  }
  [[nodiscard]] std::size_t getMemberIndex(ObservationId observation) const {
    return base::toIndex(observation) / model_.size();
  }
  void addEntries(logic::AgentId member, base::Budget& budget);
  void mergeClass(std::size_t memberIndex, const models::ExplicitModel::StateList& states);
  [[nodiscard]] std::string describeActions(const Entry& entry) const;
  // The decisions that `guard` tests, or nullopt if `jointAction` does not satisfy it.
  [[nodiscard]] std::optional<Decisions> matchGuard(models::GuardId guard,
                                                    const Decisions& jointAction) const;

  const models::ExplicitModel& model_;
  std::vector<logic::AgentId> members_;
  SearchObjective<StateSet> objective_;
  base::IdVector<ObservationId, Entry> entries_;
  base::SequenceTable<ActionListId, ActionIndex> actionLists_;
  std::unordered_map<logic::FormulaId, StateSet> regions_;
  std::size_t visitCount_ = 0;  // since the bound was last tightened
};

}  // namespace tactus::detail::check
