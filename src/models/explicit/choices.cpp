#include "models/explicit/choices.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace tactus::detail::models {
namespace {

// Splits the transitions of one state by the actions of one agent after another.
class ChoiceEnumerator {
 public:
  ChoiceEnumerator(const ExplicitModel& model, std::span<const GuardId> guards,
                   std::span<const logic::AgentId> agents, base::Budget& budget)
      : model_(model), guards_(guards), budget_(budget) {
    for (const GuardId guard : guards) {
      for (const AgentAction agentAction : model.guards[guard]) {
        if (base::setContains(agents, agentAction.agent)) availableActions_.push_back(agentAction);
      }
    }
    base::makeSet(availableActions_);
  }

  // Calls `visit` on each choice that has no agent left to split on or satisfies `isFinal`, until
  // `visit` returns false.
  template <class IsFinal, class Visit>
  void enumerateChoices(IsFinal isFinal, Visit visit) {
    std::vector<Choice> worklist(1);
    worklist[0].transitions.resize(guards_.size());
    std::iota(worklist[0].transitions.begin(), worklist[0].transitions.end(), 0);
    while (!worklist.empty()) {
      budget_.poll();
      Choice choice = std::move(worklist.back());
      worklist.pop_back();
      if (isFinal(choice) || !splitChoice(choice, worklist)) {
        if (!visit(std::move(choice))) return;
      }
    }
  }

 private:
  // The first action in the guard of `transition` whose agent is a coalition member that `choice`
  // has not yet split on.
  [[nodiscard]] std::optional<AgentAction> findNextAction(const Choice& choice,
                                                          std::uint32_t transition) const {
    for (const AgentAction agentAction : model_.guards[guards_[transition]]) {
      const bool isUnassigned =
          choice.agentActions.empty() || agentAction.agent > choice.agentActions.back().agent;
      if (isUnassigned && base::setContains(availableActions_, agentAction)) return agentAction;
    }
    return std::nullopt;
  }

  bool splitChoice(const Choice& choice, std::vector<Choice>& worklist) {
    std::optional<logic::AgentId> agent;
    for (const std::uint32_t transition : choice.transitions) {
      if (const auto agentAction = findNextAction(choice, transition)) {
        agent = std::min(agent.value_or(agentAction->agent), agentAction->agent);
      }
    }
    if (!agent) return false;
    const auto first = std::ranges::lower_bound(availableActions_, AgentAction{*agent, {}});
    const auto last = std::find_if(first, availableActions_.end(),
                                   [&](AgentAction p) { return p.agent != *agent; });
    std::vector<Choice> parts;
    for (auto agentAction = first; agentAction != last; ++agentAction) {
      parts.push_back({.agentActions = choice.agentActions, .transitions = {}});
      parts.back().agentActions.push_back(*agentAction);
    }
    for (const std::uint32_t transition : choice.transitions) {
      budget_.poll();
      if (const auto agentAction = findNextAction(choice, transition);
          agentAction && agentAction->agent == *agent) {
        const auto index =
            static_cast<std::size_t>(std::lower_bound(first, last, *agentAction) - first);
        parts[index].transitions.push_back(transition);
      } else {
        for (Choice& part : parts) part.transitions.push_back(transition);
      }
    }
    std::move(parts.rbegin(), parts.rend(), std::back_inserter(worklist));
    return true;
  }

  const ExplicitModel& model_;
  std::span<const GuardId> guards_;
  base::Budget& budget_;
  std::vector<AgentAction> availableActions_;
};

}  // namespace

ChoiceTable::ChoiceTable(const ExplicitModel& model, std::vector<logic::AgentId> coalition,
                         base::Budget& budget)
    : model_(model), coalition_(std::move(coalition)), budget_(budget) {}

std::span<const Choice> ChoiceTable::getChoices(ModelState state) {
  const auto guards = model_.transitions.getGuards(state);
  std::vector<Choice>& choices = choices_.getOrGrow(guardLists_.intern(guards));
  if (!choices.empty()) return choices;
  ChoiceEnumerator(model_, guards, coalition_, budget_)
      .enumerateChoices([](const Choice&) { return false; },
                        [&](Choice choice) {
                          choices.push_back(std::move(choice));
                          return true;
                        });
  return choices;
}

std::optional<MissingTransition> findMissingTransition(const ExplicitModel& model,
                                                       base::Budget& budget) {
  enum class GuardListId : std::uint32_t {};
  std::vector<logic::AgentId> allAgents;
  for (const logic::AgentId agent : base::makeIdRange<logic::AgentId>(model.names.agents.size()))
    allAgents.push_back(agent);
  base::SequenceTable<GuardListId, GuardId> checkedGuardLists;
  std::optional<MissingTransition> missingTransition;
  for (const ModelState state :
       base::makeIdRange<ModelState>(allAgents.empty() ? 0 : model.size())) {
    budget.poll();
    const auto guards = model.transitions.getGuards(state);
    const std::size_t previousCount = checkedGuardLists.size();
    if (guards.empty() || base::toIndex(checkedGuardLists.intern(guards)) < previousCount) continue;
    const auto isCovered = [&](const Choice& choice) {
      return std::ranges::any_of(choice.transitions, [&](std::uint32_t i) {
        return base::isSubset(model.guards[guards[i]], choice.agentActions);
      });
    };
    ChoiceEnumerator(model, guards, allAgents, budget)
        .enumerateChoices(isCovered, [&](Choice choice) {
          if (choice.transitions.empty())
            missingTransition = {state, std::move(choice.agentActions)};
          return !missingTransition;
        });
    if (missingTransition) break;
  }
  return missingTransition;
}

}  // namespace tactus::detail::models
