// A formula whose quantifiers are all universal holds iff each of its conjuncts does. Split up, n
// response properties cost n small automata, and each needs only its own slice of the program.
#pragma once

#include <vector>

#include "hyper/hyper_formula.hpp"

namespace tactus::detail::hyper {

struct HyperGoal {
  logic::FormulaId whole;  // conjuncts with no temporal operator but X are not split
  // Under F G those are split too, as the fixpoints would count how many have stabilised. A wide
  // premise may make the subgoals harder than the whole goal.
  std::vector<logic::FormulaId> subgoals;
};

// Bodies that all hold iff that of `formula` does. Each keeps its premises.
std::vector<HyperGoal> splitIntoGoals(HyperFormula& formula, base::Budget& budget);

}  // namespace tactus::detail::hyper
