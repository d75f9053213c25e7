// Extracts strong fairness (compassion) conjuncts, G F a -> G F b, from a path formula as Streett
// pairs. Checked on the SCCs of a product, n pairs take n passes, where their automaton would have
// 2^n states.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "automata/zielonka_tree_automaton.hpp"
#include "check/evaluator.hpp"

namespace tactus::detail::check {

// A cycle satisfies the pair if it stays within `persistent` or intersects `recurrent`.
template <class Region>
struct StreettPair {
  Region persistent;
  Region recurrent;
};

template <class Region>
struct StreettPathFormula {
  PathFormula<Region> rest;
  std::vector<StreettPair<Region>> streettPairs = {};
};

// Matches F G a | G F b with propositional a and b.
inline std::optional<StreettPair<logic::FormulaId>> matchStreettPair(
    const logic::FormulaManager& formulas, logic::FormulaId f) {
  if (formulas.getOp(f) != logic::Op::Or || formulas.getOperands(f).size() != 2)
    return std::nullopt;
  const auto findLetter = [&](logic::Op outer) {
    const std::optional<logic::FormulaId> letter =
        automata::matchFairnessLetter(formulas, formulas.getFirstOperand(f), outer);
    return letter ? letter
                  : automata::matchFairnessLetter(formulas, formulas.getLastOperand(f), outer);
  };
  const std::optional<logic::FormulaId> persistent = findLetter(logic::Op::Eventually);
  const std::optional<logic::FormulaId> recurrent = findLetter(logic::Op::Always);
  if (!persistent || !recurrent) return std::nullopt;
  return StreettPair<logic::FormulaId>{*persistent, *recurrent};
}

template <class Region>
StreettPathFormula<Region> extractStreettPairs(logic::FormulaManager& formulas,
                                               const PathFormula<Region>& path) {
  StreettPathFormula<Region> split{path};
  std::vector<logic::FormulaId> others;
  for (const logic::FormulaId conjunct :
       logic::getJunctionOperands(formulas, logic::Op::And, path.formula)) {
    if (const std::optional<StreettPair<logic::FormulaId>> letters =
            matchStreettPair(formulas, conjunct)) {
      split.streettPairs.push_back({path.evaluateProposition(letters->persistent),
                                    path.evaluateProposition(letters->recurrent)});
    } else {
      others.push_back(conjunct);
    }
  }
  split.rest.formula = logic::makeJunction(formulas, logic::Op::And, std::move(others));
  return split;
}

// Formulas whose disjunction is `path`. It is split only if that exposes a Streett pair as a
// top-level conjunct.
template <class Region>
std::vector<PathFormula<Region>> splitDisjuncts(const logic::FormulaManager& formulas,
                                                const PathFormula<Region>& path) {
  std::vector<PathFormula<Region>> disjuncts;
  bool exposesStreettPair = false;
  for (const logic::FormulaId& disjunct :
       logic::getJunctionOperands(formulas, logic::Op::Or, path.formula)) {
    disjuncts.push_back({disjunct, path.evaluateProposition});
    for (const logic::FormulaId conjunct :
         logic::getJunctionOperands(formulas, logic::Op::And, disjunct))
      exposesStreettPair = exposesStreettPair || matchStreettPair(formulas, conjunct).has_value();
  }
  return exposesStreettPair ? disjuncts : std::vector{path};
}

}  // namespace tactus::detail::check
