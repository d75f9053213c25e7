// Splits a specification into components with disjoint outputs, which is realizable iff each of
// them is (Finkbeiner, Geier and Passing, "Specification decomposition for reactive synthesis").
//
// A signal that occurs with one polarity in a component is first fixed to the value that its owner
// prefers. That removes conjuncts, so the two steps alternate.
#pragma once

#include <vector>

#include "base/budget.hpp"
#include "logic/formula.hpp"
#include "synth/problem.hpp"

namespace tactus::detail::synth {

struct Component {
  logic::FormulaId formula;  // simplified, in negation normal form
  // The constants under which the specification implies `formula`.
  std::vector<logic::FormulaId> fixedLiterals = {};
};

struct Decomposition {
  std::vector<Component> components;          // smallest first
  std::vector<logic::FormulaId> trueOutputs;  // a set; other outputs of no component may be false
};

Decomposition decomposeSpecification(logic::FormulaManager& formulas, logic::FormulaId formula,
                                     const Interface& interface, base::Budget& budget);

}  // namespace tactus::detail::synth
