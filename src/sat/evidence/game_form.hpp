// Synthesises a game form, the actions and transitions of one state, from the abilities that its
// coalitions must have. This is the converse of an effectivity function (Pauly, "A modal logic for
// coalitional power in games"), with actions shared between abilities.
//
// An action of an agent supports a chain of <<A>> abilities, whose outcome sets are nested. An
// ability is enforced when all its members support it. Enforced abilities with incomparable sets
// have disjoint coalitions, so they have a common outcome.
//
// For the [[B]] abilities, a few selector agents, at least one outside each B, may play a number
// instead. The sum selects one chain of them. So whatever B plays, one agent outside B can select
// the chain of [[B]] while the others support nothing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/budget.hpp"
#include "base/ids.hpp"
#include "logic/formula.hpp"
#include "sat/engines/winning_strategy.hpp"
#include "sat/evidence/action_mdd.hpp"

namespace tactus::detail::sat {

// Invariant: compatible abilities of one state have a common outcome. No [[B]] has all agents.
struct Ability {
  NextGoal goal;
  OutcomeSet outcomes;  // those that serve the goal
};

struct FormAction {
  enum class Purpose : std::uint8_t {
    Achieve,   // supports `ability`, or selects it as the only selector
    Propose,   // selects `ability` if the other selectors accept
    Accept,    // the value 0 of another selector
    Override,  // its other values
    Abstain,   // supports nothing
  };

  Purpose purpose;
  std::size_t ability = 0;  // an index
};

struct GameForm {
  base::IdVector<logic::AgentId, std::vector<FormAction>> actions;
  std::vector<ActionMdd::Rule> rules;  // each joint action matches exactly one
};

// Sorts `abilities` into a canonical order, by the size of their outcome sets, and removes those
// that always hold or that another one implies.
void normalizeAbilities(std::vector<Ability>& abilities, const logic::FormulaManager& formulas,
                        base::Budget& budget);

// `abilities` is normalised and not empty. Returns nothing beyond `maxRuleCount` rules.
std::optional<GameForm> synthesizeGameForm(std::span<const Ability> abilities,
                                           std::size_t maxRuleCount,
                                           const logic::FormulaManager& formulas,
                                           base::Budget& budget);

}  // namespace tactus::detail::sat
