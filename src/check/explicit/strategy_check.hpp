// Checks of a finished strategy on an explicit model, which use nothing of the solver that found
// it.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "check/evaluator.hpp"
#include "check/witness.hpp"

namespace tactus::detail::check {

// The sorted successors of the rule's state under its `agentActions` and `against`.
std::vector<models::ModelState> listOutcomes(const models::ExplicitModel& model,
                                             const StrategyRule& rule);

// Throws `std::logic_error` if a play from `starts` that follows `rules` satisfies `path`, or if a
// rule has an outcome that its actions do not enable. Once no rule applies, a play is free.
void requireNoPlay(const models::ExplicitModel& model, const StrategyTable& rules,
                   std::span<const models::ModelState> starts, logic::FormulaManager& formulas,
                   const PathFormula<StateSet>& path, base::Budget& budget);

// A note if the action or the memory of `member` depends on a difference that it cannot observe,
// and otherwise the empty string.
std::string describeHiddenDependency(const models::ExplicitModel& model, logic::AgentId member,
                                     const StrategyTable& rules, base::Budget& budget);

}  // namespace tactus::detail::check
