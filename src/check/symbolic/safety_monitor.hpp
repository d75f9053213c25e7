// Reduces a safety formula to a bad step of a circuit.
//
// The negation is a guarantee that one finite path fulfils. The monitor is its tableau: an input
// promises a subformula for the next step, and a latch then requires it. A step is bad if it keeps
// all promises and makes none. A past operator is a latch.
//
// Nested path quantifiers are dropped where no two need different paths, as in Maidl's "The common
// fragment of CTL and LTL".
#pragma once

#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "aig/safety_problem.hpp"
#include "logic/formula.hpp"

namespace tactus::detail::check {

// The negation of the state formula `formula`, if a monitor can recognise it at the states where a
// fair path starts.
std::optional<logic::FormulaId> negateSafetyFormula(logic::FormulaManager& formulas,
                                                    logic::FormulaId formula, base::Budget& budget);

class SafetyMonitor {
 public:
  // By atomic formula.
  using Literals = base::HashMap<logic::FormulaId, aig::Literal>;

  SafetyMonitor(aig::SafetyProblem& problem, Literals atoms, logic::FormulaManager& formulas,
                base::Budget& budget)
      : problem_(problem),
        graph_(problem.circuit.graph),
        values_(std::move(atoms)),
        formulas_(formulas),
        budget_(budget) {}

  // Makes a step bad if the path up to it satisfies `negation`, from `negateSafetyFormula`.
  void monitorNegation(logic::FormulaId negation);
  // Makes a step bad only if it closes a fair loop after a bad one. Returns false if a constraint
  // is neither propositional nor of the form G F p -> G F q.
  bool requireFairLasso(std::span<const logic::FormulaId> fairness);

 private:
  struct Promise {
    logic::FormulaId formula;
    aig::Literal isMade;
    aig::Literal isDue;
  };

  aig::Literal encodeFormula(logic::FormulaId formula);
  aig::Literal encodeOperator(logic::FormulaId formula);
  aig::Literal encodePastOperator(logic::Op op, aig::Literal left, aig::Literal right);
  aig::Literal addPromise(logic::FormulaId formula, aig::ResetValue reset = aig::ResetValue::Zero);

  aig::SafetyProblem& problem_;
  aig::Graph& graph_;
  Literals values_;  // true only if the formula holds, provided that all promises are kept
  logic::FormulaManager& formulas_;
  base::Budget& budget_;
  std::vector<Promise> promises_;
  Literals promiseInputs_;
};

}  // namespace tactus::detail::check
