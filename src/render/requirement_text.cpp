#include "render/requirement_text.hpp"

#include <algorithm>
#include <format>
#include <span>

#include "logic/printer.hpp"
#include "render/outcome_text.hpp"
#include "render/signal_values.hpp"
#include "render/synth_text.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::render {
namespace {

using Requirements = std::span<const NamedRequirement>;

constexpr std::size_t kMaxShownSteps = 40;

std::string formatExampleStep(const ExampleRun& run, std::size_t index) {
  const std::string atoms = formatTraceStep(run.steps[index]);
  return run.values.empty() ? atoms
                            : std::format("{}  ({})", atoms, formatValuation(run.values[index]));
}

std::string formatExampleRun(const ExampleRun& run) {
  if (run.steps.empty()) return "";
  std::string text = "\n\nAn example run, with the atoms that are true at each step:";
  for (std::size_t i = 0; i < std::min(run.steps.size(), kMaxShownSteps); ++i)
    text += std::format("\n  {:>2}  {}", i + 1, formatExampleStep(run, i));
  if (run.steps.size() > kMaxShownSteps)
    text += std::format("\n  ... up to step {}, which the JSON output lists", run.steps.size());
  return text + std::format("\n  and so on from step {}, for ever", run.loopStart + 1);
}

std::string formatFindings(std::string_view heading, std::span<const Findings::Finding> findings,
                           decltype(formatRedundancy)* formatReason, Requirements requirements) {
  std::string text = findings.empty() ? "" : std::format("\n\n{}", heading);
  for (const Findings::Finding& finding : findings)
    text += formatRequirementLines(requirements[finding.requirement]) + "\n    " +
            formatReason(finding, requirements);
  return text;
}

std::string formatConflicts(const EnglishResult& result) {
  std::string text;
  for (const auto& [indices, play] : result.conflicts) {
    const bool isSingle = indices.size() == 1;
    if (result.verdict == Verdict::Unsat) {
      text += isSingle ? "\n\nThis cannot hold:" : "\n\nThese conflict, and none can be left out:";
    } else {
      text += isSingle ? "\n\nNo controller can meet this:"
                       : "\n\nNo controller can meet these, and none can be left out:";
    }
    text += formatRequirementLines(indices, result.requirements);
    if (play && !play->signals.empty()) text.append("\n").append(formatCounterPlay(*play));
  }
  if (result.hasMoreConflicts)
    text += std::format("\n\nThere are more conflicts than these {}.", result.conflicts.size());
  return text;
}

std::string formatReview(const EnglishResult& result) {
  std::string text = formatVerdict(result);
  if (!hasConflict(result)) text.append("\n").append(formatFindingsSummary(result));
  if (!result.period.empty()) text += std::format("\nOne step is {}.", result.period);
  if (result.verdict == Verdict::Realizable || result.verdict == Verdict::Unrealizable) {
    text += "\nInputs: " + formatTraceStep(result.inputs);
    if (!result.assumptions.empty())
      text += "\nAssumed: " + formatRequirementNames(result.assumptions, result.requirements);
  }
  const Findings& findings = result.findings;
  return text + formatConflicts(result) +
         formatFindings("Redundant:", findings.redundant, formatRedundancy, result.requirements) +
         formatFindings("Vacuous, since the trigger can never occur:", findings.vacuous,
                        formatVacuity, result.requirements) +
         formatExampleRun(result.example);
}

}  // namespace

std::string formatRequirementLines(const NamedRequirement& requirement) {
  return "\n  " + text::makePrintable(
                      requirement.name + ": " +
                      (requirement.sentence.empty() ? requirement.ltl : requirement.sentence));
}

std::string formatRequirementLines(std::span<const std::size_t> indices,
                                   Requirements requirements) {
  std::string text;
  for (const std::size_t i : indices) text += formatRequirementLines(requirements[i]);
  return text;
}

std::string formatRequirementNames(std::span<const std::size_t> indices,
                                   Requirements requirements) {
  std::string names;
  for (const std::size_t i : indices)
    names.append(names.empty() ? "" : ", ").append(requirements[i].name);
  return text::makePrintable(names);
}

std::string formatTraceStep(std::span<const std::string> atoms) {
  std::string text;
  for (const std::string& atom : atoms)
    text.append(text.empty() ? "" : ", ").append(logic::printAtom(atom));
  return text.empty() ? "-" : text::makePrintable(text);
}

std::string formatRedundancy(const Findings::Finding& finding, Requirements requirements) {
  return finding.reasons.empty()
             ? "holds on every run"
             : "follows from " + formatRequirementNames(finding.reasons, requirements);
}

std::string formatVacuity(const Findings::Finding& finding, Requirements requirements) {
  return finding.reasons.empty()
             ? "the trigger contradicts itself"
             : "ruled out by " + formatRequirementNames(finding.reasons, requirements);
}

std::string formatFindingsSummary(const EnglishResult& result) {
  if (!result.hasFindings) return formatCount(result.requirements.size(), "requirement");
  return std::format("{}: {} redundant, {} vacuous",
                     formatCount(result.requirements.size(), "requirement"),
                     result.findings.redundant.size(), result.findings.vacuous.size());
}

bool hasConflict(const EnglishResult& result) {
  return result.verdict == Verdict::Unsat || result.verdict == Verdict::Unrealizable;
}

std::string formatMeanings(const EnglishResult& result) {
  std::string text;
  for (std::size_t i = 0; i < result.requirements.size(); ++i) {
    const NamedRequirement& requirement = result.requirements[i];
    text += std::format(
        "{}{}: {}\n  {}\n  {}", i == 0 ? "" : "\n", text::makePrintable(requirement.name),
        text::makePrintable(requirement.sentence), text::makePrintable(requirement.ltl),
        text::makePrintable(result.meanings[i]));
  }
  return text;
}

std::string formatEnglishResult(const EnglishResult& result, bool isList) {
  const bool isChecked = result.verdict != Verdict::Done;
  if (!isList && !isChecked) return text::makePrintable(result.ltl);
  std::string text = isChecked ? formatReview(result) + "\n" : "";
  for (const NamedRequirement& requirement : isChecked ? Requirements() : result.requirements)
    text.append(text::makePrintable(requirement.name + ": " + requirement.ltl)).append("\n");
  return text + std::format("\n{}: {}", formatCount(result.atoms.size(), "atom"),
                            formatTraceStep(result.atoms));
}

std::string formatEnglishLine(const EnglishResult& result) {
  return result.verdict == Verdict::Done ? text::makePrintable(result.ltl) : formatVerdict(result);
}

std::vector<std::string> listEnglishNotes(const EnglishResult& result) {
  std::vector<std::string> notes = result.notes;
  if (!result.firstStepOnly.empty()) {
    notes.push_back(
        formatRequirementNames(result.firstStepOnly, result.requirements) +
        ": the condition is about the first step only; for every step, write 'whenever P, Q'");
  }
  for (const auto& [first, second] : result.twins)
    notes.push_back(text::makePrintable(
        std::format("{} and {} look alike, but are different atoms", first, second)));
  return notes;
}

}  // namespace tactus::detail::render
