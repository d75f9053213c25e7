#include "render/outcome_text.hpp"

#include <algorithm>
#include <format>
#include <span>

#include "logic/frames.hpp"
#include "models/model.hpp"
#include "render/model_rendering.hpp"
#include "render/signal_values.hpp"
#include "render/tableau_phases.hpp"
#include "render/tuning_text.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::render {
namespace {

constexpr std::size_t kMaxListedAgents = 8;

std::string formatError(const Diagnostic& diagnostic, std::string_view source) {
  std::string location = text::makePrintable(source);
  if (diagnostic.line > 0) {
    location += std::format("{}line {}", location.empty() ? "" : ", ", diagnostic.line);
  }
  if (diagnostic.column > 0) location += std::format(", column {}", diagnostic.column);
  return std::format("error: {}{}{}", location, location.empty() ? "" : ": ",
                     text::makePrintable(diagnostic.message));
}

}  // namespace

std::string formatCount(std::uint64_t count, std::string_view noun) {
  return std::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string formatDuration(Seconds time) {
  constexpr double kMilliseconds = 1e3;
  return time.count() < 1 ? std::format("{:.1f} ms", time.count() * kMilliseconds)
                          : std::format("{:.1f} s", time.count());
}

std::string_view formatStopReason(StopReason reason) {
  switch (reason) {
    case StopReason::Time: return "out of time";
    case StopReason::Memory: return "out of memory";
    case StopReason::Cancelled: return "cancelled";
    case StopReason::WorkerDied: return "the worker process died";
    case StopReason::InternalError: return "internal error";
    case StopReason::Inconclusive: return "the engine cannot decide this formula";
  }
  return {};
}

std::string formatVerdict(const Outcome& outcome) {
  switch (outcome.verdict) {
    case Verdict::Sat: return "satisfiable";
    case Verdict::Unsat: return "unsatisfiable";
    case Verdict::Holds: return "holds";
    case Verdict::Fails: return "fails";
    case Verdict::Realizable: return "realizable";
    case Verdict::Unrealizable: return "unrealizable";
    case Verdict::Open: return "open";
    case Verdict::Done: return "done";
    case Verdict::Unknown: return std::format("unknown: {}", formatStopReason(outcome.reason));
    case Verdict::Error: return formatError(outcome.error, "");
  }
  return {};
}

std::string formatDiagnostic(const Diagnostic& diagnostic, std::string_view source) {
  std::string text = formatError(diagnostic, source);
  if (!diagnostic.excerpt.empty()) {
    text += std::format("\n  {}\n  {:>{}}", diagnostic.excerpt, '^', diagnostic.caret + 1);
  }
  return text;
}

std::string formatAgents(std::span<const std::string> agents) {
  if (agents.empty()) return "no agents, so one path";
  if (agents.size() > kMaxListedAgents) return formatCount(agents.size(), "agent");
  return text::makePrintable(
      std::format("{} ({})", formatCount(agents.size(), "agent"), text::joinStrings(agents, ", ")));
}

std::string formatModelClass(const SatResult& result) {
  if (!result.frames) return formatAgents(result.agents);
  const logic::FrameInfo& info = logic::getFrameInfo(*result.frames);
  return std::format("{} frames ({}){}", info.description, info.name,
                     result.agents.empty() ? "" : " and " + formatAgents(result.agents));
}

std::string formatSatSummary(const SatResult& result) {
  return std::format("{}; {} and {} in {}", formatModelClass(result),
                     formatCount(result.prestates, "prestate"), formatCount(result.states, "state"),
                     formatDuration(result.time));
}

std::string formatOriginLabel(const SatResult& result, std::size_t coreIndex) {
  if (coreIndex >= result.coreOrigins.size() || result.coreOrigins[coreIndex].empty()) return "";
  return text::makePrintable(result.coreOrigins[coreIndex]) + ": ";
}

std::string formatCore(const SatResult& result, std::string_view separator) {
  std::string text;
  for (std::size_t i = 0; i < result.core.size(); ++i) {
    text.append(i == 0 ? "" : separator).append(formatOriginLabel(result, i));
    text.append(text::makePrintable(result.core[i]));
  }
  return text;
}

std::string formatSatResult(const SatResult& result, std::string_view modelFile) {
  std::string text = formatVerdict(result) + "\n" + formatSatSummary(result);
  if (result.statistics) text += "\n" + formatStatisticsTable(*result.statistics);
  if (!result.core.empty()) {
    text += std::format("\nThese {}, and none can be left out:\n  {}",
                        result.hasPremiseCore ? "premises suffice" : "conflict",
                        formatCore(result, "\n  "));
  } else if (result.hasPremiseCore) {
    text += "\nThe conclusion is valid, and needs no premise.";
  }
  if (result.model) {
    text += std::format("\nA {}model with {}", result.verdict == Verdict::Fails ? "counter" : "",
                        formatModelSize(result.model->getExplicit()));
    text += modelFile.empty() ? ", which starts at s0:\n" + formatModel(result.model->getExplicit())
                              : " is in " + text::makePrintable(modelFile);
  }
  constexpr std::size_t kMaxShownValuations = 1000;
  if (!result.values.empty()) text += "\nValues:";
  for (std::size_t i = 0; i < std::min(result.values.size(), kMaxShownValuations); ++i)
    text += std::format("\n  s{}: {}", i, formatValuation(result.values[i]));
  if (result.values.size() > kMaxShownValuations) text += "\n  ... the JSON output has all";
  if (result.tableau) text += "\n\n" + formatTableau(*result.tableau);
  return text;
}

std::string formatProgress(const Progress& progress, std::string_view unit) {
  const std::string explored =
      progress.explored == 0 || unit.empty() ? "" : formatCount(progress.explored, unit) + ", ";
  return std::format("{:.0f} s, {}{} MiB", progress.elapsed.count(), explored,
                     progress.residentBytes >> 20U);
}

}  // namespace tactus::detail::render
