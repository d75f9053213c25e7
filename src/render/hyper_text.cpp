#include "render/hyper_text.hpp"

#include <algorithm>
#include <format>
#include <span>
#include <utility>
#include <vector>

#include "render/outcome_text.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::render {
namespace {

using Step = HyperPlay::Step;
using Row = std::vector<std::string>;

constexpr std::size_t kMaxBinaryDigits = 8;
constexpr std::size_t kMaxValueLength = 66;
constexpr std::size_t kMaxStatementLength = 28;
constexpr std::size_t kRowsAtEachEnd = 24;
constexpr std::size_t kRowsAfterFailure = 12;

std::string formatStep(const HyperPlay::Run& run, std::size_t stepIndex) {
  const Step& step = run.steps[stepIndex];
  if (step.kind == Step::Kind::Cycle)
    return text::joinStrings(listSignalChanges(run, stepIndex), ", ");
  if (step.line == 0) return std::format("({})", formatIdleStep(step));
  const std::string_view shown = text::getFirstCharacters(step.statement, kMaxStatementLength);
  std::string text =
      std::format("{}: {}{}", step.line, shown, shown.size() < step.statement.size() ? "..." : "");
  return step.value.empty() ? text : std::format("{}  [{}]", text, formatEffect(step));
}

std::string alignColumns(const std::vector<Row>& rows) {
  std::vector<std::size_t> widths(rows[0].size());
  for (const Row& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i)
      widths[i] = std::max(widths[i], text::countCharacters(row[i]));
  }
  std::string text;
  for (const Row& row : rows) {
    text += '\n';
    for (std::size_t i = 0; i < row.size(); ++i)
      text.append(row[i]).append(
          i + 1 < row.size() ? widths[i] - text::countCharacters(row[i]) + 3 : 0, ' ');
    text.erase(text.find_last_not_of(' ') + 1);
  }
  return text;
}

// A long play is truncated to both ends and a bounded number of steps with inputs.
std::string formatRuns(const HyperPlay& play, std::size_t stepCount) {
  std::vector<Row> rows{{"  step"}};
  const bool isCircuit = stepCount > 0 && play.runs[0].steps[0].kind == Step::Kind::Cycle;
  for (const HyperPlay::Run& run : play.runs)
    rows[0].push_back(run.path + (isCircuit ? " (changed signals)" : " (line: statement)"));
  bool isSkipping = false;
  for (std::size_t i = 0; i < stepCount; ++i) {
    const bool hasInput = std::any_of(play.runs.begin(), play.runs.end(), [&](const auto& run) {
      return run.steps[i].kind == Step::Kind::Read || run.steps[i].kind == Step::Kind::Choose;
    });
    const bool isShown = i < kRowsAtEachEnd || i + kRowsAtEachEnd >= stepCount ||
                         i + 1 == play.wrongAt || (hasInput && rows.size() < 4 * kRowsAtEachEnd);
    if (!std::exchange(isSkipping, !isShown) && !isShown) rows.push_back({"   ..."});
    if (!isShown) continue;
    Row& row =
        rows.emplace_back(1, std::format("{} {:>4}", i + 1 == play.wrongAt ? '>' : ' ', i + 1));
    for (const HyperPlay::Run& run : play.runs) row.push_back(formatStep(run, i));
  }
  return stepCount == 0 ? "" : alignColumns(rows);
}

std::string formatLoop(const HyperPlay& play, std::size_t start) {
  const std::size_t length = play.runs[0].steps.size();
  std::string text = start + 1 == length
                         ? std::format("Step {} repeats for ever", length)
                         : std::format("Steps {} to {} repeat for ever", start + 1, length);
  for (const HyperPlay::Run& run : play.runs) {
    const auto loop = std::span(run.steps).subspan(start);
    if (std::all_of(loop.begin(), loop.end(),
                    [](const Step& step) { return step.kind == Step::Kind::Held; }))
      text += std::format(", and {} never moves again", run.path);
  }
  return text + ".";
}

std::string formatPlay(const HyperPlay& play, bool holds) {
  std::string text =
      std::format("{}{}\n{}", getPlayIntroduction(play, holds),
                  formatRuns(play, countDisplayedSteps(play)), formatPlayEnding(play, holds));
  if (!play.wrongAt) return text;
  text += "\n\n" + formatViolationStep(*play.wrongAt) + ":";
  for (const HyperPlay::Run& run : play.runs) {
    std::string separator = "\n  " + run.path + (run.isSeenEarlier ? ", a step earlier: " : ": ");
    for (const auto& [variable, value] : listObservations(play, run))
      text.append(std::exchange(separator, ", ")).append(formatAssignment(variable, value));
  }
  return text;
}

}  // namespace

std::string formatBits(const Bits& bits) {
  const std::size_t bitsPerDigit = bits.size() > kMaxBinaryDigits ? 4 : 1;
  std::string digits;
  for (std::size_t low = 0; low < bits.size(); low += bitsPerDigit) {
    std::size_t digit = 0;
    for (std::size_t i = std::min(low + bitsPerDigit, bits.size()); i-- > low;)
      digit = 2 * digit + (bits[i] ? 1 : 0);
    digits += "0123456789abcdef"[digit];
  }
  if (bits.size() > 1) digits += bitsPerDigit == 1 ? "b0" : "x0";
  return {digits.rbegin(), digits.rend()};
}

std::string formatSignalValue(const HyperPlay::SignalValue& signal) {
  return signal.text.empty() ? formatBits(signal.bits) : signal.text;
}

std::string formatAssignment(std::string_view name, std::string_view value) {
  if (value.size() <= kMaxValueLength)
    return text::makePrintable(std::format("{} = {}", name, value));
  const std::size_t length = kMaxValueLength / 4;
  return text::makePrintable(std::format("{} = {}...{}", name, value.substr(0, length + 2),
                                         value.substr(value.size() - length)));
}

std::vector<std::string> listSignalChanges(const HyperPlay::Run& run, std::size_t stepIndex) {
  std::vector<std::string> changes;
  const std::vector<HyperPlay::SignalValue>& signals = run.steps[stepIndex].signals;
  for (std::size_t i = 0; i < signals.size(); ++i) {
    if (stepIndex == 0 || signals[i].bits != run.steps[stepIndex - 1].signals[i].bits)
      changes.push_back(formatAssignment(signals[i].name, formatSignalValue(signals[i])));
  }
  return changes;
}

std::vector<std::pair<std::string, std::string>> listObservations(const HyperPlay& play,
                                                                  const HyperPlay::Run& run) {
  std::span<const HyperPlay::SignalValue> signals;
  if (const std::size_t step = play.wrongAt.value_or(0); step > 0 && step <= run.steps.size())
    signals = run.steps[step - 1].signals;
  std::vector<std::pair<std::string, std::string>> observations;
  observations.reserve(run.observed.size());
  for (const auto& [name, bits] : run.observed) {
    const auto signal = std::ranges::find(signals, name, &HyperPlay::SignalValue::name);
    observations.emplace_back(
        name, signal == signals.end() ? formatBits(bits) : formatSignalValue(*signal));
  }
  return observations;
}

std::string_view formatIdleStep(const Step& step) {
  if (step.kind == Step::Kind::Held) return "held";
  return step.kind == Step::Kind::Shift ? "shifted" : "finished";
}

std::string formatEffect(const Step& step) {
  if (step.kind == Step::Kind::Declassify) return formatAssignment("value", formatBits(step.value));
  if (step.variable.empty()) return step.value[0] ? "true" : "false";
  return formatAssignment(step.variable, formatBits(step.value));
}

std::size_t countDisplayedSteps(const HyperPlay& play) {
  const std::size_t length = play.runs[0].steps.size();
  return play.wrongAt && length > *play.wrongAt + kRowsAfterFailure ? *play.wrongAt : length;
}

std::string_view getPlayIntroduction(const HyperPlay& play, bool holds) {
  if (!play.isOneOfMany) return holds ? "These runs satisfy it:" : "These runs break it:";
  return holds ? "The formula's agents have a winning strategy. One play of it:"
               : "The other agents have a winning strategy. One play of it:";
}

std::string formatPlayEnding(const HyperPlay& play, bool holds) {
  if (play.loopStart && countDisplayedSteps(play) == play.runs[0].steps.size())
    return formatLoop(play, *play.loopStart);
  if (play.isSettled) return "Nothing later matters.";
  return holds ? "The play goes on, and keeps to the formula."
               : "The play goes on, and never makes up for it.";
}

std::string formatViolationStep(std::size_t state) {
  return state == 0 ? "It goes wrong at the start" : std::format("It goes wrong at step {}", state);
}

std::string formatLeak(const TimingLeak& leak) {
  return std::format("The {} on line {} leaks: {}",
                     leak.kind == TimingLeak::Kind::Index ? "array index" : "branch", leak.line,
                     leak.statement);
}

std::string formatRunToError(const HyperPlay& play) {
  return "This run leads to it:" + formatRuns(play, play.runs[0].steps.size());
}

std::string formatHyperSummary(const HyperResult& result) {
  if (result.locations == 0) return "Decided in " + formatDuration(result.time);
  return std::format("{} in {}", formatCount(result.locations, "location"),
                     formatDuration(result.time));
}

std::string formatHyperResult(const HyperResult& result) {
  std::string text = formatVerdict(result) + "\n" + formatHyperSummary(result);
  if (!result.formula.empty()) text += "\nThe formula: " + result.briefFormula;
  if (result.leak) text += "\n" + formatLeak(*result.leak);
  if (result.play) text += "\n\n" + formatPlay(*result.play, result.verdict == Verdict::Holds);
  return text;
}

}  // namespace tactus::detail::render
