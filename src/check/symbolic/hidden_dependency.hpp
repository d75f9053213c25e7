// Finds out whether a strategy with perfect information on a symbolic model makes an agent act on a
// variable that it cannot observe. Each function returns a note, or else the empty string.
#pragma once

#include <string>
#include <vector>

#include "check/symbolic/coalition_member.hpp"
#include "check/symbolic/decision_list.hpp"

namespace tactus::detail::check {

// Compares the states that the plays of `strategy` visit.
std::string describeDependencyOnPlays(const models::SymbolicModel& model,
                                      const CoalitionMember& member,
                                      const ExtractedStrategy& strategy);

// Looks for a rule that tests a variable that none of `members` observes. It stands in for the
// comparison with the start where the reachable states are unknown.
std::string describeHiddenCondition(const models::SymbolicModel& model,
                                    const std::vector<CoalitionMember>& members,
                                    const DecisionList& list);

// Compares `start`, where `firstRule` applies, with the reachable states that `member` cannot
// distinguish from it. `stages` must cover those of them that are winning.
std::string describeDependencyAtStart(models::SymbolicModel& model, ControllablePredecessor& cpre,
                                      const CoalitionMember& member,
                                      const DecisionList::Rule& firstRule,
                                      const bdd::BddValuation& start,
                                      const std::vector<StrategyStage>& stages);

}  // namespace tactus::detail::check
