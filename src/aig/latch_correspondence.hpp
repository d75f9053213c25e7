// Latch correspondence (van Eijk, "Sequential equivalence checking based on structural
// similarities"): the greatest set of candidate pairs that are equal initially, and that stay equal
// for a step if all of them are. Random simulation refutes most pairs, structural hashing proves
// most of the others, and a SAT solver with a conflict limit gets the rest.
#pragma once

#include <cstddef>
#include <vector>

#include "aig/safety_problem.hpp"

namespace tactus::detail::aig {

// Indices of latches. No `duplicate` occurs in another pair.
struct LatchPair {
  std::size_t representative;
  std::size_t duplicate;
};

// Replaces each duplicate that it proves equal, except in the initial constraint. The nodes keep
// their numbers, so a trace of the result is one of the original. `problem.transition` must imply
// `care`, which the proof may assume.
void mergeEquivalentLatches(SafetyProblem& problem, std::vector<LatchPair> candidates, Literal care,
                            base::Budget& budget);

}  // namespace tactus::detail::aig
