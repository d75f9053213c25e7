// A predicate abstraction of the formula: each maximal subformula whose only temporal operator is X
// becomes a letter, so the automaton does not depend on the number of bits. A subformula of X-depth
// d becomes X^d of a letter that reads signals with delays up to d.
#pragma once

#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "aig/graph.hpp"
#include "hyper/hyper_formula.hpp"
#include "logic/normal_form.hpp"

namespace tactus::detail::hyper {

class FormulaAbstraction {
 public:
  FormulaAbstraction(HyperFormula& source, logic::FormulaId body, base::Budget& budget);

  // Its atoms are the letters.
  logic::FormulaManager& getFormulas() { return formulas_; }
  [[nodiscard]] logic::FormulaId getRoot() const { return formula_; }
  // The set of signals that the letters read.
  [[nodiscard]] const std::vector<Signal>& getSignals() const { return signals_; }

  // A literal of `graph` for each letter.
  std::vector<aig::Literal> buildLetters(
      aig::Graph& graph, const std::function<aig::Literal(Signal)>& getSignalLiteral) const;

 private:
  using DelayedFormula =
      std::pair<logic::FormulaId, std::uint32_t>;  // a subformula, and its delay in steps

  logic::FormulaId abstractFormula(logic::FormulaId root);
  logic::FormulaId getLetter(logic::FormulaId part);
  logic::FormulaId applyNext(logic::FormulaId f, std::uint32_t steps);
  std::uint32_t getNextDepth(logic::FormulaId f);
  void listOperands(DelayedFormula delayedFormula, std::vector<DelayedFormula>& operands) const;
  [[nodiscard]] Signal getSignal(DelayedFormula atom) const;

  HyperFormula& source_;
  base::Budget& budget_;
  logic::Negator negation_;
  base::HashMap<logic::FormulaId, std::uint32_t> depths_;
  logic::FormulaManager formulas_;
  base::IdVector<logic::AtomId, DelayedFormula> letters_;
  std::uint32_t commonDepth_ = 0;
  logic::FormulaId formula_ = logic::kTrue;
  std::vector<Signal> signals_;
};

}  // namespace tactus::detail::hyper
