#include "render/monitor_text.hpp"

#include <format>

#include "render/outcome_text.hpp"
#include "render/requirement_text.hpp"
#include "render/signal_values.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::render {

std::string formatMonitorSummary(const MonitorResult& result) {
  std::string verdict = formatVerdict(result);
  if (result.verdict == Verdict::Open)
    return std::format("open after {}", formatCount(result.step, "step"));
  if (result.verdict != Verdict::Holds && result.verdict != Verdict::Fails) return verdict;
  if (result.isDecidedByEnd)
    return std::format("{} at the end, after {}", verdict, formatCount(result.step, "step"));
  return std::format("{} at step {}", verdict, result.step);
}

std::string getViolationHeading(const MonitorResult& result) {
  if (result.isDecidedByEnd) return "The trace ends before this is met:";
  return result.failTogether ? "These can no longer all be met:" : "This can no longer be met:";
}

std::string formatViolatedRequirements(const MonitorResult& result) {
  if (result.failed.empty()) return "";
  return "\n" + getViolationHeading(result) +
         formatRequirementLines(result.failed, result.requirements);
}

std::string formatTraceRange(const TracePosition& first, const TracePosition& last) {
  const bool isRange = first.step < last.step;
  const auto formatRange = [&](std::string_view noun, const auto& from, const auto& to) {
    return isRange ? std::format("{}s {} to {}", noun, from, to) : std::format("{} {}", noun, from);
  };
  std::vector<std::string> details;
  if (first.line > 0 && last.line > 0)
    details.push_back(formatRange("line", first.line, last.line));
  if (!first.time.empty() && !last.time.empty())
    details.push_back(formatRange("time", first.time, last.time));
  return formatRange("step", first.step, last.step) +
         (details.empty() ? "" : " (" + text::joinStrings(details, ", ") + ")");
}

std::string formatViolation(const TraceViolation& violation, const NamedRequirement& requirement) {
  return text::makePrintable(requirement.name) + " at " +
         formatTraceRange(violation.first, violation.last);
}

std::string formatObligation(const PendingObligation& obligation, const MonitorResult& result) {
  return text::makePrintable(result.requirements[obligation.requirement].name + ": " +
                             obligation.ltl) +
         (obligation.since ? ", since " + formatTraceRange(*obligation.since, *obligation.since)
                           : "");
}

std::string formatMonitorResult(const MonitorResult& result) {
  std::string text = formatMonitorSummary(result);
  if (result.verdict != Verdict::Open && !result.isDecidedByEnd) {
    if (!result.time.empty()) text += std::format(" (line {}, time {})", result.line, result.time);
    // The atoms of a table may be comparisons, which need no quotes.
    const std::string atoms = result.format == TraceFormat::Text || result.trueAtoms.empty()
                                  ? formatTraceStep(result.trueAtoms)
                                  : text::makePrintable(text::joinStrings(result.trueAtoms, ", "));
    text += result.step == 0 ? ", whatever the trace" : "\nTrue at that step: " + atoms;
    if (!result.values.empty()) text += "\nValues at that step: " + formatValuation(result.values);
  }
  text += formatViolatedRequirements(result);
  if (!result.violations.empty()) {
    text += std::format(
        "\n{}:",
        formatCount(result.violations.size() + result.unlistedViolationCount, "violation"));
  }
  for (const TraceViolation& violation : result.violations)
    text += "\n  " + formatViolation(violation, result.requirements[violation.requirement]);
  if (result.unlistedViolationCount > 0)
    text += std::format("\n  and {} more", result.unlistedViolationCount);
  if (!result.pending.empty()) text += "\nStill pending:";
  for (const PendingObligation& obligation : result.pending)
    text += "\n  " + formatObligation(obligation, result);
  return text;
}

std::vector<std::string> listTraceNotes(const MonitorResult& result) {
  std::vector<std::string> notes = result.notes;
  for (const auto& [written, atom] : result.respeltNames)
    notes.push_back(
        text::makePrintable(std::format("'{}' was read as the atom {}", written, atom)));
  if (!result.unknownNames.empty()) {
    notes.push_back(
        text::makePrintable(std::format("names that are no atoms were ignored, such as {}",
                                        text::joinStrings(result.unknownNames, ", "))));
  }
  return notes;
}

std::string formatNextSteps(const NextSteps& next,
                            const std::vector<NamedRequirement>& requirements) {
  if (next.restrictions.empty() && next.isComplete) return "Allowed next: any step";
  std::string text =
      "Allowed next: " + (next.allowed ? text::makePrintable(*next.allowed) : "any step but these");
  for (const auto& [forbidden, indices] : next.restrictions)
    text += std::format("\n  ruled out by {}: {}", formatRequirementNames(indices, requirements),
                        text::makePrintable(forbidden));
  return next.isComplete ? text : text + "\n  and perhaps other combinations";
}

}  // namespace tactus::detail::render
