// Describes the steps that may come next, as conditions on the atoms.
#pragma once

#include <functional>
#include <string>

#include "monitor/prefix_classifier.hpp"
#include "tactus/automaton.hpp"
#include "tactus/monitor.hpp"

namespace tactus::detail::monitor {

using ConditionFormatter = std::function<std::string(const Condition&)>;

// The verdict for `activeStates` must be `Open`.
NextSteps computeNextSteps(const ActiveStates& activeStates, logic::FormulaManager& formulas,
                           PrefixClassifier& classifier, const ConditionFormatter& formatCondition,
                           base::Budget& budget);

}  // namespace tactus::detail::monitor
