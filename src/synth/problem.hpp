// A synthesis problem: an LTL formula, its signals, and the guarantees that a core may name.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "automata/latch_encoding.hpp"
#include "base/budget.hpp"
#include "logic/formula.hpp"
#include "logic/parser.hpp"
#include "tactus/synth.hpp"

namespace tactus::detail::synth {

// Each atom of the formula is in exactly one of the lists.
struct Interface {
  std::vector<logic::FormulaId> inputs;
  std::vector<logic::FormulaId> outputs;
  bool isMoore = false;
  bool isFinite = false;  // whether the controller may end the trace; see `FiniteGame`
  // Further atoms of the formula, which stand for its past operators.
  std::vector<automata::Latch> pastLatches = {};
};

struct Problem {
  logic::FormulaId formula = logic::kTrue;
  Interface interface = {};
  std::vector<Guarantee> guarantees = {};
  // The formula with only the guarantees at the given sorted indices.
  std::function<logic::FormulaId(std::span<const std::size_t>)> buildFormula = {};
};

// Sets `guarantees` and `buildFormula` from the shape of the formula. The guarantees are the
// conjuncts, also those under G and in the conclusion of an implication.
void findGuarantees(Problem& problem, const logic::DescribeOrigin& describeOrigin,
                    logic::FormulaManager& formulas, base::Budget& budget);

}  // namespace tactus::detail::synth
