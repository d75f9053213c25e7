// A path formula with past operators, as a future formula and a circuit of linear size, for the
// search for one path. Each past operator is a latch. An operand that has a future operator is
// replaced by a guessed atom g and the conjunct G(g -> operand), which suffices since past
// operators are monotone. A path satisfies the original iff it does the rest for some guesses.
#pragma once

#include <functional>
#include <vector>

#include "automata/lazy_automaton.hpp"
#include "automata/past_circuit.hpp"

namespace tactus::detail::check {

class LatchedFormula {
 public:
  // The conjunction of the latches that are true.
  using LatchValues = logic::FormulaId;
  using StepVisitor = std::function<void(const automata::Valuation&, LatchValues)>;

  // `formula` is in extended normal form, without bounds.
  LatchedFormula(logic::FormulaManager& formulas, logic::FormulaId formula, base::Budget& budget);

  // In negation normal form, over the original atoms, the latches and the guesses.
  [[nodiscard]] logic::FormulaId getFutureFormula() const { return futureFormula_; }
  [[nodiscard]] const automata::PastCircuit& getCircuit() const { return circuit_; }
  // Whether `atom` is a latch or a guess.
  [[nodiscard]] bool isAuxiliary(logic::FormulaId atom) const;

  [[nodiscard]] LatchValues getInitialValues() const;
  // For each choice of guesses, calls `visit` with `isTrue` extended to the auxiliary atoms, and
  // with the next values of the latches.
  void forEachStep(LatchValues values, const automata::Valuation& isTrue,
                   const StepVisitor& visit) const;

 private:
  logic::FormulaId guessFutureOperands(logic::FormulaId formula);
  // `known` has the values of the auxiliary atoms, and caches others.
  bool evaluateLetter(logic::FormulaId letter, const automata::Valuation& isTrue,
                      base::HashMap<logic::FormulaId, bool>& known) const;

  logic::FormulaManager& formulas_;
  base::Budget& budget_;
  std::vector<logic::FormulaId> guesses_;
  automata::PastCircuit circuit_;
  logic::FormulaId futureFormula_;
};

}  // namespace tactus::detail::check
