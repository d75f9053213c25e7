// The result of `synth` as plain text. No string ends with a line end.
#pragma once

#include <string>

#include "tactus/synth.hpp"
#include "text/json_writer.hpp"

namespace tactus::detail::render {

// One row for each signal, and one column for each step.
std::string formatCounterPlay(const CounterPlay& play);
void writeCounterPlay(text::JsonWriter& json, const CounterPlay& play);
// The verdict and the core.
std::string formatSynthLine(const SynthResult& result);
// The verdict, a summary and the evidence. The verdict must be an answer.
std::string formatSynthResult(const SynthResult& result);

// The sentences that the text and the view share.
std::string formatSynthSummary(const SynthResult& result);
std::string formatControllerSize(const Controller& controller);
std::string formatCounterPlayEnding(const CounterPlay& play);

}  // namespace tactus::detail::render
