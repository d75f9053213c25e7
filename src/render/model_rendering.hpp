// Models and the results of checking them, as text and graphs.
#pragma once

#include <cstddef>
#include <map>
#include <string>

#include "models/explicit/model.hpp"
#include "render/dot_graph.hpp"
#include "tactus/check.hpp"

namespace tactus::detail::render {

// Printable. A long list keeps both ends, since a counterexample ends at the violation.
std::string formatList(std::span<const std::string> names, std::string_view separator);
std::string formatJointAction(const Assignments& actions);
// What comes before the state that a link leads to, as in "ann cannot rule out".
std::string formatAccessibilityLink(const Evidence& chain, std::size_t link);
// The actions, the new memory and the outcomes.
std::string formatMove(const Evidence::Rule& rule, bool hasMemory);
// As in "by this counter-strategy".
std::string describeStrategyKind(const Evidence& strategy);
// What selects a rule on an explicit model besides its state, as in " with memory 1".
std::string formatRuleContext(const Evidence::Rule& rule, bool hasMemory);
// As in "at heads or tails: ann plays pass". Without states, the row is one of an ISPL model.
std::string formatTableRow(const Evidence::TableRow& row);
// A line for each row, after `indentation`. A long table is truncated.
std::string formatTable(const Evidence& strategy, std::string_view indentation);
bool needsMemory(const Evidence& strategy);
std::string formatGuard(const models::ExplicitModel& model, models::GuardId guard);
std::string formatStateAtoms(const models::ExplicitModel& model,
                             std::span<const logic::AtomId> atoms);
std::string formatModelSize(const models::ExplicitModel& model);
// A line for each indistinguishability class.
std::vector<std::string> describeIndistinguishability(const models::ExplicitModel& model);
// A line for each state, each of its transitions, and each indistinguishability class.
std::string formatModel(const models::ExplicitModel& model);
// The verdict, where the formula holds, and the evidence. Long lists are truncated.
std::string formatCheckResult(const CheckResult& result);

// The first formula that fails, or else the first that holds, or else the first.
std::size_t findShownResultIndex(const CheckResult& result);

// `valuations` are those of the states of an excerpt.
DotGraph buildModelGraph(const models::ExplicitModel& model,
                         const std::map<std::string, Assignments>& valuations = {});
// With the states where the formula holds filled, and the evidence marked. If the model has more
// than `maxStates`, only the evidence is drawn, or its two ends.
DotGraph buildEvidenceGraph(const models::ExplicitModel& model, const FormulaResult& result,
                            std::size_t maxStates);

// The largest part of that graph that Graphviz can lay out.
DotGraph buildDrawableEvidenceGraph(const models::ExplicitModel& model,
                                    const FormulaResult& result);

}  // namespace tactus::detail::render
