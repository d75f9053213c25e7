// The result of `hyper` as plain text. No string ends with a line end.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tactus/hyper.hpp"

namespace tactus::detail::render {

// Binary up to 8 bits and hexadecimal beyond, with bit 0 on the right.
std::string formatBits(const Bits& bits);
std::string formatSignalValue(const HyperPlay::SignalValue& signal);
// As in "x = 1", with the middle of a long value left out.
std::string formatAssignment(std::string_view name, std::string_view value);
// The signals of a circuit's step that differ from the step before, as assignments.
std::vector<std::string> listSignalChanges(const HyperPlay::Run& run, std::size_t stepIndex);
// The names and values of `run.observed`.
std::vector<std::pair<std::string, std::string>> listObservations(const HyperPlay& play,
                                                                  const HyperPlay::Run& run);
// For a step with no statement, and for one with a value.
std::string_view formatIdleStep(const HyperPlay::Step& step);
std::string formatEffect(const HyperPlay::Step& step);

// All steps, unless the play continues long after the violation.
std::size_t countDisplayedSteps(const HyperPlay& play);
std::string_view getPlayIntroduction(const HyperPlay& play, bool holds);
std::string formatPlayEnding(const HyperPlay& play, bool holds);
std::string formatViolationStep(std::size_t state);

std::string formatLeak(const TimingLeak& leak);
std::string formatRunToError(const HyperPlay& play);
std::string formatHyperSummary(const HyperResult& result);
std::string formatHyperResult(const HyperResult& result);

}  // namespace tactus::detail::render
