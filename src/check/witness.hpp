// The witnesses and counterexamples of both checkers: paths, lassos, strategies and chains of
// indistinguishable states.
#pragma once

#include <boost/dynamic_bitset.hpp>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "games/parity.hpp"
#include "models/explicit/model.hpp"
#include "models/symbolic/variable.hpp"
#include "tactus/check.hpp"

namespace tactus::detail::check {

inline constexpr std::string_view kUnfairPlaysNote =
    "a strategy also wins the plays that it makes unfair";
// The start of each note on a vacuous verdict.
inline constexpr std::string_view kNoFairPathNote = "no fair path starts at";
inline constexpr const char* kLargeStrategyNote = "the strategy has too many rules to list";

inline constexpr std::string_view kNoCounterStrategyNote =
    "the coalition wins with perfect information and recall, so no single counter-strategy "
    "defeats all of its restricted strategies";

// The note on a strategy that `agent` could not follow. `reason` is a clause.
std::string formatHiddenDependency(std::string_view agent, std::string_view reason);

using StateSet = boost::dynamic_bitset<>;

std::vector<models::ModelState> listStates(const StateSet& set);
// `agentActions` must be sorted.
std::optional<models::ActionId> findAgentAction(std::span<const models::AgentAction> agentActions,
                                                logic::AgentId agent);

struct Path {
  std::vector<models::ModelState> states;
  std::optional<std::size_t> loopStart =
      {};  // for a lasso, the index of the last state's successor
};

// The same lasso with the shortest stem and loop.
Path minimizeLasso(Path lasso);

// In `state` with `memory`, the player takes `agentActions` and updates its memory to `nextMemory`.
// Where no rule applies, it has already won. The opponents of a coalition have a rule `against`
// each of its joint actions, and select one outcome.
struct StrategyRule {
  models::ModelState state;
  std::size_t memory = 0;
  std::vector<models::AgentAction> agentActions = {};
  std::size_t nextMemory = 0;
  std::vector<models::ModelState> outcomes = {};
  std::vector<models::AgentAction> against = {};
};

// A finite-memory strategy. The first rule is for the start state, with memory 0.
using StrategyTable = std::vector<StrategyRule>;

// Which rules of a winning strategy to extract. Even is the coalition, and Odd its opponents.
struct StrategyRequest {
  games::Player player;
  StateSet starts;               // from which `player` wins
  bool isFirstStepOnly = false;  // otherwise there must be one start
};

// A memoryless uniform strategy on an explicit model.
struct ClassTable {
  std::vector<Evidence::TableRow> rows;
  StrategyTable rules;  // the same, for each state that its plays visit
};

// A memoryless uniform strategy on a symbolic model. Each agent follows its first row that matches.
struct ObservationTable {
  struct Row {
    std::vector<models::VariableValue> condition;
    models::VariableValue action;
  };

  std::vector<Row> rows;
  bool isComplete = true;
};

// A finite-memory strategy on a symbolic model. Until the objective is satisfied, the first rule
// whose memory and condition match is applied. For the opponents of a coalition, `condition`
// may include its actions, and `agentActions` values of the next state.
struct DecisionList {
  struct Rule {
    std::vector<models::VariableValue> condition;
    std::size_t memory;
    std::vector<models::VariableValue> agentActions;
    std::size_t nextMemory;
  };

  std::vector<Rule> rules;
  bool isComplete = true;  // if false, a play may reach a state that has no rule
};

// `agents` cannot jointly distinguish `state` from the previous state of the chain.
struct EpistemicLink {
  std::vector<logic::AgentId> agents;
  models::ModelState state;
};

}  // namespace tactus::detail::check
