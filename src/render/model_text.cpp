// Explicit models, and the results of checking them, as plain text.
#include <algorithm>
#include <format>
#include <span>

#include "render/ispl_text.hpp"
#include "render/model_rendering.hpp"
#include "render/outcome_text.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::render {
namespace {

constexpr std::size_t kMaxListedItems = 40;

std::string formatStrategy(const Evidence& evidence) {
  if (!evidence.table.empty())
    return describeStrategyKind(evidence) + ":" + formatTable(evidence, "  ");
  if (evidence.rules.empty()) return "whatever is played";
  const bool hasMemory = needsMemory(evidence);
  std::string text = describeStrategyKind(evidence) + ":";
  for (const Evidence::Rule& rule :
       std::span(evidence.rules).first(std::min(evidence.rules.size(), kMaxListedItems))) {
    text += std::format("\n  at {}{}: {}", text::makePrintable(rule.state),
                        formatRuleContext(rule, hasMemory), formatMove(rule, hasMemory));
  }
  if (evidence.rules.size() > kMaxListedItems)
    text += std::format("\n  ({} more)", evidence.rules.size() - kMaxListedItems);
  return text;
}

std::string formatEpistemicChain(const Evidence& evidence) {
  if (evidence.states[0] == evidence.states[1]) return "because what is to be known is false there";
  std::string text = "because";
  for (std::size_t i = 0; i < std::min(evidence.doubters.size(), kMaxListedItems); ++i) {
    text += std::format("\n  at {}, {} {}", text::makePrintable(evidence.states[i]),
                        formatAccessibilityLink(evidence, i),
                        text::makePrintable(evidence.states[i + 1]));
  }
  if (evidence.doubters.size() > kMaxListedItems)
    text += "\n  and so on, to " + text::makePrintable(evidence.states.back());
  return text;
}

std::string formatWitness(const Evidence& evidence) {
  const std::span states(evidence.states);
  switch (evidence.kind) {
    case Evidence::Kind::Path: return "on the path\n  " + formatList(states, " -> ");
    case Evidence::Kind::Lasso:
      return std::format("on the lasso\n  {}{}({}) for ever",
                         formatList(states.first(evidence.loopStart), " -> "),
                         evidence.loopStart > 0 ? " -> " : "",
                         formatList(states.subspan(evidence.loopStart), " -> "));
    case Evidence::Kind::Strategy:
    case Evidence::Kind::CounterStrategy: return formatStrategy(evidence);
    case Evidence::Kind::Doubt:
    case Evidence::Kind::GreenState: break;
  }
  return formatEpistemicChain(evidence);
}

// A line for each formula.
std::string formatVerdicts(const CheckResult& result) {
  std::vector<std::string> lines;
  lines.reserve(result.results.size());
  for (const FormulaResult& formulaResult : result.results) {
    const StopReason reason =
        result.verdict == Verdict::Unknown ? result.reason : StopReason::Inconclusive;
    lines.push_back(formatVerdict({formulaResult.verdict, reason, {}}));
  }
  return text::joinStrings(lines, "\n");
}

}  // namespace

std::string formatList(std::span<const std::string> names, std::string_view separator) {
  if (names.size() <= kMaxListedItems)
    return text::makePrintable(text::joinStrings(names, separator));
  return text::makePrintable(
      std::format("{1}{0}({2} more){0}{3}", separator,
                  text::joinStrings(names.first(kMaxListedItems / 2), separator),
                  names.size() - kMaxListedItems,
                  text::joinStrings(names.last(kMaxListedItems / 2), separator)));
}

std::string formatJointAction(const Assignments& actions) {
  std::vector<std::string> agentActions;
  agentActions.reserve(actions.size());
  for (const auto& [agent, action] : actions)
    agentActions.push_back(std::format("{} plays {}", agent, action));
  return formatList(agentActions, ", ");
}

std::string formatMove(const Evidence::Rule& rule, bool hasMemory) {
  std::string text = rule.actions.empty() ? "any action" : formatJointAction(rule.actions);
  if (!rule.nextValues.empty())
    text += ", so that " + formatList(formatAssignments(rule.nextValues), " and ");
  if (hasMemory && rule.nextMemory != rule.memory)
    text += std::format(", remember {}", rule.nextMemory);
  return rule.outcomes.empty() ? text : text + " -> " + formatList(rule.outcomes, " or ");
}

std::string formatAccessibilityLink(const Evidence& chain, std::size_t link) {
  const std::vector<std::string>& agents = chain.doubters[link];
  if (chain.kind == Evidence::Kind::GreenState)
    return text::makePrintable(agents[0]) + " is green at";
  return formatList(agents, " and ") + (agents.size() > 1 ? " together" : "") + " cannot rule out";
}

std::string describeStrategyKind(const Evidence& strategy) {
  if (!strategy.table.empty()) return "by this table";
  return strategy.kind == Evidence::Kind::Strategy ? "by this strategy"
                                                   : "by this counter-strategy";
}

std::string formatRuleContext(const Evidence::Rule& rule, bool hasMemory) {
  return (hasMemory ? std::format(" with memory {}", rule.memory) : "") +
         (rule.against.empty() ? "" : " if " + formatJointAction(rule.against));
}

std::string formatTableRow(const Evidence::TableRow& row) {
  const std::string observation =
      row.states.empty()
          ? formatRuleCondition(
                {.state = {}, .actions = {}, .outcomes = {}, .condition = row.condition}, false)
          : "at " + formatList(row.states, " or ");
  return observation + ": " + formatJointAction({{row.agent, row.action}});
}

std::string formatTable(const Evidence& strategy, std::string_view indentation) {
  const std::size_t rowCount = strategy.table.size();
  std::string text;
  for (std::size_t i = 0; i < std::min(rowCount, kMaxListedItems); ++i)
    text += std::format("\n{}{}", indentation, formatTableRow(strategy.table[i]));
  if (rowCount > kMaxListedItems)
    text += std::format("\n{}({} more)", indentation, rowCount - kMaxListedItems);
  return text;
}

bool needsMemory(const Evidence& strategy) {
  return std::any_of(strategy.rules.begin(), strategy.rules.end(),
                     [](const Evidence::Rule& rule) { return rule.memory > 0; });
}

std::string formatGuard(const models::ExplicitModel& model, models::GuardId guard) {
  std::vector<std::string> agentActions;
  for (const models::AgentAction agentAction : model.guards[guard]) {
    agentActions.push_back(std::format("{}: {}", model.names.agents[agentAction.agent],
                                       model.actions[agentAction.action]));
  }
  return text::joinStrings(agentActions, ", ");
}

std::string formatStateAtoms(const models::ExplicitModel& model,
                             std::span<const logic::AtomId> atoms) {
  std::vector<std::string_view> names;
  for (const logic::AtomId atom : atoms) names.push_back(model.names.atoms[atom]);
  return text::joinStrings(names, ", ");
}

std::string formatModelSize(const models::ExplicitModel& model) {
  return formatCount(model.size(), "state") + " and " +
         formatCount(model.transitions.size(), "transition");
}

std::vector<std::string> describeIndistinguishability(const models::ExplicitModel& model) {
  std::vector<std::string> lines;
  for (const logic::AgentId agent : model.indistinguishable.getIds()) {
    for (const models::ExplicitModel::StateList& states : model.indistinguishable[agent]) {
      std::vector<std::string> names;
      names.reserve(states.size());
      for (const models::ModelState state : states) names.emplace_back(model.states[state]);
      lines.push_back(std::format("{} cannot distinguish {}",
                                  text::makePrintable(model.names.agents[agent]),
                                  formatList(names, ", ")));
    }
  }
  return lines;
}

std::string formatModel(const models::ExplicitModel& model) {
  const auto atoms = model.computeAtomsByState();
  std::vector<std::string> lines;
  for (const models::ModelState state : base::makeIdRange<models::ModelState>(model.size())) {
    lines.push_back(text::makePrintable(
        std::format("  {} {{{}}}", model.states[state], formatStateAtoms(model, atoms[state]))));
    const auto targets = model.transitions.getTargets(state);
    for (std::size_t i = 0; i < targets.size() && lines.size() <= kMaxListedItems; ++i) {
      const std::string guard = formatGuard(model, model.transitions.getGuards(state)[i]);
      lines.push_back(text::makePrintable(std::format("    -> {}{}{}", model.states[targets[i]],
                                                      guard.empty() ? "" : " on ", guard)));
    }
    if (lines.size() > kMaxListedItems)
      return std::format("{}\n  ...", text::joinStrings(lines, "\n"));
  }
  for (const std::string& line : describeIndistinguishability(model)) {
    if (lines.size() > kMaxListedItems)
      return std::format("{}\n  ...", text::joinStrings(lines, "\n"));
    lines.push_back("  " + line);
  }
  return text::joinStrings(lines, "\n");
}

std::string formatCheckResult(const CheckResult& result) {
  if (result.isVerdictOnly) return formatVerdicts(result);
  if (result.isIspl) return formatIsplResult(result);
  std::string text = formatVerdict(result);
  for (const FormulaResult& formulaResult : result.results) {
    text += std::format("\n{} holds at {} of {}{}{}", text::makePrintable(formulaResult.formula),
                        formulaResult.states.size(), formatCount(result.stateCount, "state"),
                        formulaResult.states.empty() ? "" : ": ",
                        formatList(formulaResult.states, " "));
    if (formulaResult.evidence.empty() && formulaResult.verdict == Verdict::Fails)
      text += "\nIt fails at " + text::makePrintable(formulaResult.decidingState);
    for (const Evidence& evidence : formulaResult.evidence) {
      text += std::format("\n{} {} at {} {}", text::makePrintable(evidence.formula),
                          evidence.holds ? "holds" : "fails",
                          text::makePrintable(evidence.states.front()), formatWitness(evidence));
    }
    for (const std::string& note : formulaResult.notes)
      text += "\nNote: " + text::makePrintable(note);
  }
  return text;
}

}  // namespace tactus::detail::render
