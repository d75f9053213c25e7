// The joint actions of a coalition in a state of an explicit model.
//
// The transitions are split by one agent's action at a time, as in a decision tree. An agent that
// no remaining guard names is skipped, so the cost depends on the guards and not on the number of
// joint actions.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/budget.hpp"
#include "models/explicit/model.hpp"

namespace tactus::detail::models {

struct Choice {
  std::vector<AgentAction> agentActions;   // omitted members may take any action
  std::vector<std::uint32_t> transitions;  // enabled, as indices into those of the state
};

class ChoiceTable {
 public:
  // `coalition` must be sorted and free of duplicates.
  ChoiceTable(const ExplicitModel& model, std::vector<logic::AgentId> coalition,
              base::Budget& budget);

  // A deadlock state has one choice, with no transitions.
  std::span<const Choice> getChoices(ModelState state);

 private:
  enum class GuardListId : std::uint32_t {};

  const ExplicitModel& model_;
  std::vector<logic::AgentId> coalition_;
  base::Budget& budget_;
  // Choices are cached by the list of guards, which most states of a large model share.
  base::SequenceTable<GuardListId, GuardId> guardLists_;
  base::IdVector<GuardListId, std::vector<Choice>> choices_;
};

struct MissingTransition {
  ModelState state;
  std::vector<AgentAction> agentActions;
};

// Finds a joint action that enables no transition in a state that is not a deadlock.
std::optional<MissingTransition> findMissingTransition(const ExplicitModel& model,
                                                       base::Budget& budget);

}  // namespace tactus::detail::models
