#include "render/synth_text.hpp"

#include <algorithm>
#include <cstddef>
#include <format>
#include <vector>

#include "logic/printer.hpp"
#include "render/outcome_text.hpp"
#include "render/signal_values.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::render {
namespace {

std::string formatGuarantee(const Guarantee& guarantee) {
  const std::string text = text::makePrintable(guarantee.text);
  return guarantee.line == 0 ? text : std::format("line {}: {}", guarantee.line, text);
}

}  // namespace

std::string formatCounterPlayEnding(const CounterPlay& play) {
  if (!play.loopStart) return "Every continuation violates the specification.";
  if (*play.loopStart + 1 == play.stepCount)
    return std::format("Step {} repeats for ever.", *play.loopStart);
  return std::format("Steps {} to {} repeat for ever.", *play.loopStart, play.stepCount - 1);
}

std::string formatCounterPlay(const CounterPlay& play) {
  std::vector<std::string> labels{"step"};
  for (const CounterPlay::Signal& signal : play.signals) {
    labels.push_back((signal.isInput ? "input  " : "output ") +
                     text::makePrintable(logic::printAtom(signal.name)));
  }
  const std::size_t labelWidth = std::ranges::max(labels, {}, &std::string::size).size();
  const std::size_t columnWidth = std::to_string(play.stepCount - 1).size() + 2;
  std::string text = "The environment wins, as in this play:";
  for (std::size_t row = 0; row < labels.size(); ++row) {
    text += std::format("\n  {:<{}}", labels[row], labelWidth);
    for (std::size_t step = 0; step < play.stepCount; ++step) {
      const std::size_t value = row == 0 ? step : std::size_t{play.signals[row - 1].values[step]};
      text += std::format("{:>{}}", value, columnWidth);
    }
  }
  for (std::size_t step = 0; step < play.inputValues.size(); ++step)
    text += std::format("\n  At step {}: {}", step, formatValuation(play.inputValues[step]));
  return text + "\n" + formatCounterPlayEnding(play);
}

std::string formatSynthLine(const SynthResult& result) {
  std::string line = formatVerdict(result);
  for (const Guarantee& guarantee : result.core)
    line.append(&guarantee == result.core.data() ? ": " : "; ").append(formatGuarantee(guarantee));
  return line;
}

std::string formatSynthSummary(const SynthResult& result) {
  return std::format("{}, {}, {}; {}", result.isMoore ? "Moore" : "Mealy",
                     formatCount(result.inputs.size(), "input"),
                     formatCount(result.outputs.size(), "output"), formatDuration(result.time));
}

std::string formatControllerSize(const Controller& controller) {
  return std::format("The controller has {} {} and {}.", controller.latchCount,
                     controller.latchCount == 1 ? "latch" : "latches",
                     formatCount(controller.gateCount, "gate"));
}

std::string formatSynthResult(const SynthResult& result) {
  std::string text = formatVerdict(result) + "\n" + formatSynthSummary(result);
  if (result.controller) text.append("\n").append(formatControllerSize(*result.controller));
  if (result.play && !result.play->signals.empty())
    text.append("\n").append(formatCounterPlay(*result.play));
  if (!result.core.empty()) text += "\nThese guarantees cannot be met together:";
  for (const Guarantee& guarantee : result.core)
    text.append("\n  ").append(formatGuarantee(guarantee));
  return text;
}

}  // namespace tactus::detail::render
