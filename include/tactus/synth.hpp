// Is there a controller that satisfies an LTL formula, whatever its inputs are?
//
//     const tactus::SynthResult result =
//         tactus::synth({.formula = "G(request -> X grant)", .inputs = {{"request"}}});
//     assert(result.verdict == tactus::Verdict::Realizable);
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tactus/limits.hpp"
#include "tactus/outcome.hpp"
#include "tactus/parameters.hpp"
#include "tactus/signals.hpp"
#include "tactus/syntax.hpp"

namespace tactus {

enum class ControllerFormat : std::uint8_t { None, AsciiAiger, BinaryAiger, Hoa, Dot, Svg };

struct SynthRequest {
  std::string formula;  // LTL, or a TLSF file, which declares its own signals and semantics
  // If only one list is given, the formula's other atoms form the other.
  std::optional<std::vector<std::string>> inputs = {};
  std::optional<std::vector<std::string>> outputs = {};
  // Whether the outputs of a step are set before its inputs are read.
  bool isMoore = false;
  ControllerFormat controllerFormat = ControllerFormat::None;
  bool includePlay = false;
  bool includeCore = false;
  Limits limits = {};
  Syntax syntax = Syntax::Tactus;
  // The formula is about finite traces, and the controller wins once the steps so far satisfy it.
  bool isFinite = false;
  Parameters parameters = {};
};

struct Controller {
  std::string text;  // the file's content, in the requested format
  std::size_t latchCount = 0;
  std::size_t gateCount = 0;
};

// A play of the environment's winning strategy against a controller that delays its loss. It
// violates the formula for all values of the signals that it omits.
struct CounterPlay {
  struct Signal {
    std::string name;
    bool isInput = false;
    std::vector<bool> values;  // by step
  };

  std::vector<Signal> signals;
  std::size_t stepCount = 0;
  // The steps from this one on repeat for ever. If it is absent, every continuation is a violation.
  std::optional<std::size_t> loopStart;
  std::vector<Valuation> inputValues = {};  // by step, if `signals` has comparisons of inputs
};

struct Guarantee {
  std::string text;
  std::size_t line = 0;  // 0 for a part of an LTL formula
};

struct SynthResult : Outcome {
  std::vector<std::string> inputs;
  std::vector<std::string> outputs;
  bool isMoore = false;
  Seconds time{};  // to the verdict

  std::optional<Controller> controller;
  std::optional<CounterPlay> play;
  // Guarantees that are unrealizable together under all assumptions. No proper subset is.
  std::vector<Guarantee> core;
  // Why requested evidence is missing. The verdict stands.
  std::vector<std::string> notes;
};

// The verdict is `Realizable` or `Unrealizable`. Bad input gives `Error`, and an exceeded limit
// `Unknown`; neither throws.
SynthResult synth(const SynthRequest& request);

}  // namespace tactus
