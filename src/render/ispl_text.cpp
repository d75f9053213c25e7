#include "render/ispl_text.hpp"

#include <algorithm>
#include <format>
#include <set>

#include "render/model_rendering.hpp"
#include "render/outcome_text.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::render {
namespace {

constexpr std::size_t kMaxListedSteps = 40;

class IsplEvidenceFormatter {
 public:
  explicit IsplEvidenceFormatter(const FormulaResult& formulaResult)
      : formulaResult_(formulaResult) {}

  std::string formatEvidence(const Evidence& evidence) {
    const std::string heading =
        std::format("\n  {} {} at {}", text::makePrintable(evidence.formula),
                    evidence.holds ? "holds" : "fails", evidence.states[0]);
    switch (evidence.kind) {
      case Evidence::Kind::Path: return heading + " on the path" + formatSteps(evidence);
      case Evidence::Kind::Lasso: return heading + " on the lasso" + formatSteps(evidence);
      case Evidence::Kind::Strategy:
      case Evidence::Kind::CounterStrategy: return heading + formatRules(evidence);
      case Evidence::Kind::Doubt:
      case Evidence::Kind::GreenState: break;
    }
    return heading + " because" + formatSteps(evidence);
  }

  // The first state in full, and then what changes.
  std::string formatSteps(const Evidence& evidence) {
    const std::vector<std::string>& states = evidence.states;
    const bool isLoopAmbiguous = evidence.kind == Evidence::Kind::Lasso &&
                                 std::ranges::count(states, states[evidence.loopStart]) > 1;
    const auto formatLoopMarker = [&](std::size_t i) {
      return isLoopAmbiguous && i == evidence.loopStart ? " (the loop starts here)" : "";
    };
    std::string text = formatStateLine(states[0], "") + formatLoopMarker(0);
    for (std::size_t i = 1; i < states.size(); ++i) {
      if (i == kMaxListedSteps / 2 && states.size() > kMaxListedSteps) {
        i = states.size() - kMaxListedSteps / 2;
        text += std::format("\n    ({} more)", i - kMaxListedSteps / 2) +
                formatStateLine(states[i], "");
      } else {
        text += formatLinkLine(evidence, i - 1) + formatStateLine(states[i], states[i - 1]);
      }
      text += formatLoopMarker(i);
    }
    if (evidence.kind != Evidence::Kind::Lasso) return text;
    return text + formatLinkLine(evidence, states.size() - 1) +
           std::format("\n    back to {}, for ever", states[evidence.loopStart]);
  }

  std::string formatStateLine(const std::string& state, const std::string& before) {
    if (!printedStates_.insert(state).second && (before.empty() || before == state))
      return "\n    " + state;
    const std::vector<std::string> values =
        formatAssignments(formulaResult_.valuations.at(state),
                          before.empty() ? nullptr : &formulaResult_.valuations.at(before));
    return std::format("\n    {}: {}", state, formatList(values, ", "));
  }

 private:
  static std::string formatLinkLine(const Evidence& evidence, std::size_t step) {
    if (evidence.kind == Evidence::Kind::Doubt || evidence.kind == Evidence::Kind::GreenState)
      return "\n      " + formatAccessibilityLink(evidence, step);
    if (!evidence.inputs.empty()) return "\n      " + formatInputs(evidence.inputs[step]);
    if (evidence.actions.empty()) return "";  // a circuit has no agents
    return "\n      " + (evidence.actions[step].empty()
                             ? "nobody acts"
                             : formatJointAction(evidence.actions[step]));
  }

  std::string formatRules(const Evidence& evidence) {
    const std::string start = formatStateLine(evidence.states[0], "");
    if (evidence.rules.empty() && evidence.table.empty()) return " whatever is played" + start;
    const bool hasMemory = needsMemory(evidence);
    std::string text = " " + describeDecisionList(evidence) + start + formatTable(evidence, "    ");
    for (std::size_t i = 0; i < std::min(evidence.rules.size(), kMaxListedSteps); ++i)
      text += std::format("\n    {}: {}", formatRuleCondition(evidence.rules[i], hasMemory),
                          formatMove(evidence.rules[i], hasMemory));
    if (evidence.rules.size() > kMaxListedSteps)
      text += std::format("\n    ({} more)", evidence.rules.size() - kMaxListedSteps);
    return evidence.isComplete ? text
                               : text + "\n    and so on: the whole strategy needs more rules";
  }

  const FormulaResult& formulaResult_;
  std::set<std::string> printedStates_;
};

}  // namespace

std::vector<std::string> formatAssignments(const Assignments& values, const Assignments* before) {
  std::vector<std::string> texts;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (before == nullptr || values[i] != (*before)[i])
      texts.push_back(values[i].first + " = " + values[i].second);
  }
  return texts;
}

std::string formatInputs(const Assignments& inputs) {
  return inputs.empty() ? "deadlock" : "input: " + formatList(formatAssignments(inputs), ", ");
}

std::string formatRuleCondition(const Evidence::Rule& rule, bool hasMemory) {
  std::vector<std::string> conjuncts = formatAssignments(rule.condition);
  if (!rule.against.empty()) conjuncts.push_back(formatJointAction(rule.against));
  const std::string where = conjuncts.empty() ? "anywhere" : "if " + formatList(conjuncts, " and ");
  return hasMemory ? std::format("with memory {}, {}", rule.memory, where) : where;
}

std::string describeDecisionList(const Evidence& strategy) {
  if (!strategy.table.empty()) return "if each agent follows its first row that applies";
  return strategy.kind == Evidence::Kind::Strategy
             ? "by following the first rule that applies"
             : "if the opponents follow the first rule that applies";
}

std::string formatReachableCount(const CheckResult& result) {
  if (result.reachableDigits.empty()) return "reachable states not counted";
  return result.reachableDigits +
         (result.reachable == 1 ? " reachable state" : " reachable states");
}

std::string formatFormulaHeading(const FormulaResult& formulaResult, std::size_t index) {
  std::string heading = std::format("Formula {}", index + 1);
  if (!formulaResult.name.empty()) heading += " (" + text::makePrintable(formulaResult.name) + ")";
  if (formulaResult.verdict == Verdict::Unknown) return heading + " is unknown";
  return heading + (formulaResult.verdict == Verdict::Holds ? " holds" : " fails");
}

std::string formatIsplResult(const CheckResult& result) {
  std::string text = formatVerdict(result) + "\n" + formatReachableCount(result);
  for (const std::string& note : result.notes) text += "\nNote: " + text::makePrintable(note);
  for (std::size_t i = 0; i < result.results.size(); ++i) {
    const FormulaResult& formulaResult = result.results[i];
    text += std::format("\n{}: {}", formatFormulaHeading(formulaResult, i),
                        text::makePrintable(formulaResult.formula));
    IsplEvidenceFormatter formatter(formulaResult);
    if (formulaResult.evidence.empty() && formulaResult.verdict == Verdict::Fails &&
        !formulaResult.decidingState.empty())
      text += "\n  It fails at" + formatter.formatStateLine(formulaResult.decidingState, "");
    for (const Evidence& evidence : formulaResult.evidence)
      text += formatter.formatEvidence(evidence);
    for (const std::string& note : formulaResult.notes)
      text += "\n  Note: " + text::makePrintable(note);
  }
  return text;
}

std::string formatErrorTrace(const FormulaResult& errorTrace) {
  return "That happens at the end of the path" +
         IsplEvidenceFormatter(errorTrace).formatSteps(errorTrace.evidence[0]);
}

}  // namespace tactus::detail::render
