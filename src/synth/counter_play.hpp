// A play of the environment's winning strategy. The controller answers with the highest rank that
// it can reach, so it loses as late as possible. When the play loops, the controller tries another
// answer, unless that would be an irrevocable violation.
#pragma once

#include "logic/requirement.hpp"
#include "synth/solver.hpp"
#include "tactus/synth.hpp"

namespace tactus::detail::synth {

// `realizability` is the result for the unrealizable `problem`. `isSatisfiable` confirms the play,
// and finds its shortest bad prefix. Throws `EvidenceTooLarge`.
CounterPlay findCounterPlay(logic::FormulaManager& formulas, const Problem& problem,
                            const Realizability& realizability,
                            const logic::IsSatisfiable& isSatisfiable, base::Budget& budget);

}  // namespace tactus::detail::synth
