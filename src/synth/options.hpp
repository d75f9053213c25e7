// The tuning constants and heuristic switches of synthesis.
#pragma once

#include <array>

#include "base/options.hpp"

namespace tactus::detail::synth {

// Name, default, minimum, maximum, description.
inline constexpr auto kSynthOptionTable = std::to_array<OptionInfo>({
    {"synth.pure-signals", 1, 0, 1, "Fix the signals that occur with one polarity"},
    {"synth.decompose", 1, 0, 1, "Solve parts with disjoint outputs separately"},
    {"synth.obligations", 1, 0, 1, "Try latches for the pending obligations of X"},
    {"synth.history", 1, 0, 1, "Try latches for the earlier values of signals"},
    {"synth.parity", 1, 0, 1, "Try an explicit parity automaton"},
    {"synth.max-parity-steps", 4'000'000, 1, 1'000'000'000, "Steps of its construction"},
    {"synth.max-sinks", 32, 0, 10'000,
     "Sink latches up to which the subgame of each is solved first"},
    {"synth.initial-steps", 300'000, 1, 1'000'000'000, "BDD steps of each encoding's first turn"},
    {"synth.growth", 3, 2, 10, "Factor between the steps of consecutive turns"},
    {"synth.thread-delay-steps", 300'000, 0, 1'000'000'000,
     "Steps of a turn above which the encodings move to threads"},
    {"synth.buchi-check", 1, 0, 1,
     "Check a controller with a Büchi automaton before a deterministic one"},
    {"synth.max-play-steps", 200, 1, 1'000'000, "Steps of the environment's winning play"},
});

using SynthOptions = base::OptionValues<kSynthOptionTable>;

}  // namespace tactus::detail::synth
