// Results on ISPL models as text, and the phrases that their HTML shares.
#pragma once

#include <string>

#include "tactus/check.hpp"

namespace tactus::detail::render {

// As in "x = 1". With `before`, only those that differ from it.
std::vector<std::string> formatAssignments(const Assignments& values,
                                           const Assignments* before = nullptr);
std::string formatInputs(const Assignments& inputs);
std::string formatRuleCondition(const Evidence::Rule& rule, bool hasMemory);
// As in "by following the first rule that applies".
std::string describeDecisionList(const Evidence& strategy);
std::string formatReachableCount(const CheckResult& result);
std::string formatFormulaHeading(const FormulaResult& formulaResult, std::size_t index);

// The verdict, and then each formula with its evidence. Long lists are truncated.
std::string formatIsplResult(const CheckResult& result);
// The path to a deadlock or an overflow.
std::string formatErrorTrace(const FormulaResult& errorTrace);

}  // namespace tactus::detail::render
