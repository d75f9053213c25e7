// A concurrent game structure as BDDs, whatever language it was written in. A transition is a joint
// action that satisfies every protocol, and a next state that satisfies every evolution.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "models/symbolic/encoding.hpp"

namespace tactus::detail::models {

// The model has an error if one of `states` is reachable.
struct ErrorCondition {
  bdd::Bdd states;
  std::string message;
  std::string_view sourceSpan;
  std::string_view advisedField = {};  // see `Diagnostic::field`
};

// The transition relation of a group of variables. It is correct wherever the protocols hold.
struct Evolution {
  bdd::Bdd relation;  // over the state, the actions and the next values of `variables`
  std::vector<VariableId> variables;
  // The relation has several outcomes for a state and a joint action only if two guards hold.
  std::vector<bdd::Bdd> guards;
};

struct TransitionSystem {
  struct Agent {
    VariableId action;
    bdd::Bdd protocol;                    // over the state and `action`
    std::vector<VariableId> observables;  // sorted
    bdd::Bdd redStates = {};              // where it does not function correctly
  };

  [[nodiscard]] std::size_t getActionCount(logic::AgentId agent) const {
    return encoding.getVariable(agents[agent].action).symbols.size();
  }
  // The protocols and the evolutions' relations.
  [[nodiscard]] std::vector<bdd::Bdd> collectConjuncts() const;
  // The states in which some joint action that the protocols enable satisfies `bdd`.
  [[nodiscard]] bdd::Bdd quantifyEnabledActions(bdd::Bdd bdd) const;
  // The states in which `agent` has more than one enabled action.
  [[nodiscard]] bdd::Bdd computeChoiceStates(logic::AgentId agent) const;
  // A superset of the states in which `evolution` has several outcomes for one joint action.
  [[nodiscard]] bdd::Bdd computeNondeterministicStates(const Evolution& evolution) const;

  Encoding encoding;
  base::IdVector<logic::AgentId, Agent> agents = {};
  std::vector<Evolution> evolutions = {};
  std::vector<VariableId> mutableVariables =
      {};                          // of all evolutions, sorted; the others are constant
  bdd::Bdd initialCondition = {};  // may allow values outside the domains
  std::vector<ErrorCondition> deadlocks = {};
  std::vector<ErrorCondition> errorConditions = {};
  // If false, states outside `deadlocks` may have no successor. That is not an error.
  bool isTotal = true;
  // An agent that is known to select the one process that moves.
  std::optional<logic::AgentId> scheduler = {};
};

}  // namespace tactus::detail::models
