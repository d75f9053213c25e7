#include "sat/evidence/game_form.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "helpers/formulas.hpp"
#include "helpers/property.hpp"

namespace tactus::detail::test {
namespace {

constexpr std::size_t kFormAgentCount = 4;
constexpr std::size_t kFormOutcomeCount = 5;

using JointAction = std::vector<std::size_t>;
using OutcomeTable = std::map<JointAction, std::size_t>;

std::vector<JointAction> listJointActions(const std::vector<std::vector<std::size_t>>& actions) {
  std::vector<JointAction> jointActions{{}};
  for (const std::vector<std::size_t>& available : actions) {
    for (const JointAction& prefix : std::exchange(jointActions, {})) {
      for (const std::size_t action : available)
        jointActions.emplace_back(prefix).push_back(action);
    }
  }
  return jointActions;
}

// For each joint action of `coalition`, the outcomes that the other agents can choose.
std::map<JointAction, sat::OutcomeSet> listOutcomeSets(const OutcomeTable& table,
                                                       std::span<const logic::AgentId> coalition) {
  std::map<JointAction, sat::OutcomeSet> sets;
  for (const auto& [jointAction, outcome] : table) {
    JointAction own;
    for (const logic::AgentId agent : coalition) own.push_back(jointAction[base::toIndex(agent)]);
    sets.try_emplace(own, kFormOutcomeCount).first->second.set(outcome);
  }
  return sets;
}

// An ability of the game form `table`, so that any number of them are consistent.
sat::Ability generateAbility(const OutcomeTable& table, logic::FormulaManager& formulas) {
  std::vector<logic::AgentId> members(generateBelow(kFormAgentCount));
  for (logic::AgentId& member : members)
    member = base::toId<logic::AgentId>(generateBelow(kFormAgentCount));
  sat::Ability ability{{generateBelow(2) == 0, formulas.internCoalition(members)},
                       sat::OutcomeSet(kFormOutcomeCount)};
  for (const auto& [own, outcomes] :
       listOutcomeSets(table, formulas.getMembers(ability.goal.coalition))) {
    if (ability.goal.isDual && !ability.outcomes.intersects(outcomes))
      ability.outcomes.set(outcomes.find_first());
    if (!ability.goal.isDual && (ability.outcomes.none() || generateBelow(2) == 0))
      ability.outcomes = outcomes;
  }
  return ability;
}

OutcomeTable tabulateGameForm(const sat::GameForm& form) {
  std::vector<std::vector<std::size_t>> actions(kFormAgentCount);
  for (const sat::ActionMdd::Rule& rule : form.rules) {
    for (const auto [agent, action] : rule.guard) actions[base::toIndex(agent)].push_back(action);
  }
  for (std::vector<std::size_t>& available : actions) {
    if (available.empty()) available.push_back(0);
    base::makeSet(available);
  }
  OutcomeTable table;
  for (const JointAction& jointAction : listJointActions(actions)) {
    const auto isPlayed = [&](sat::ActionMdd::Choice choice) {
      return jointAction[base::toIndex(choice.agent)] == choice.action;
    };
    for (const auto& [guard, outcome] : form.rules) {
      if (std::ranges::all_of(guard, isPlayed))
        require(table.emplace(jointAction, outcome).second, "two rules match");
    }
    require(table.contains(jointAction), "no rule matches");
  }
  return table;
}

TEST(GameForm, HasAllAbilitiesThatAnotherFormHas) {
  checkProperty(1000, [] {
    FormulaFixture bench;
    std::vector<std::vector<std::size_t>> actions;
    for (std::size_t agent = 0; agent < kFormAgentCount; ++agent) {
      bench.formulas.internAgent(std::to_string(agent));
      actions.push_back(generateBelow(3) == 0 ? JointAction{0} : JointAction{0, 1});
    }
    OutcomeTable original;
    for (const JointAction& jointAction : listJointActions(actions))
      original[jointAction] = generateBelow(kFormOutcomeCount);
    std::vector<sat::Ability> abilities(1 + generateBelow(10));
    for (sat::Ability& ability : abilities) ability = generateAbility(original, bench.formulas);
    std::vector<sat::Ability> normalized = abilities;
    sat::normalizeAbilities(normalized, bench.formulas, bench.budget);
    if (normalized.empty()) return;
    const OutcomeTable table =
        tabulateGameForm(sat::synthesizeGameForm(normalized, 100'000, bench.formulas, bench.budget)
                             .value_or(sat::GameForm()));
    for (const sat::Ability& ability : abilities) {
      const bool isDual = ability.goal.isDual;
      const sat::OutcomeSet target = isDual ? ~ability.outcomes : ability.outcomes;
      const bool canForce = std::ranges::any_of(
          listOutcomeSets(table, bench.formulas.getMembers(ability.goal.coalition)),
          [&](const auto& entry) { return entry.second.is_subset_of(target); });
      require(canForce != isDual, "an ability is missing");
    }
  });
}

}  // namespace
}  // namespace tactus::detail::test
