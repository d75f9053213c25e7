// Rewrites of formulas in negation normal form that replace each subformula of one kind.
#pragma once

#include <vector>

#include "base/budget.hpp"
#include "logic/formula.hpp"

namespace tactus::detail::logic {

struct LiteralOccurrences {
  std::vector<FormulaId> literals;  // the set of atoms and negated atoms
  std::size_t subformulaCount = 0;  // the number of distinct subformulas visited
};

LiteralOccurrences collectLiterals(const FormulaManager& formulas, FormulaId f,
                                   base::Budget& budget);

std::vector<AtomId> collectAtoms(const FormulaManager& formulas,
                                 std::span<const FormulaId> literals);

// Substitutes `true` in `f` for each of the sorted `literals`.
FormulaId assumeLiterals(FormulaManager& formulas, FormulaId f,
                         const std::vector<FormulaId>& literals, base::Budget& budget);

// The LTL formula that is equivalent to `f` on models with a single path.
FormulaId eraseQuantifiers(FormulaManager& formulas, FormulaId f, base::Budget& budget);

// An LTL over-approximation of the path formula `f`: <<>>g becomes g, and any other strategic
// subformula becomes its constraint on the current state.
FormulaId relaxToPath(FormulaManager& formulas, FormulaId f, base::Budget& budget);

// An equivalent of `f` in which a disjunction of pure eventualities need not be resolved at the
// first step: F G a | G F b becomes F G(a | F b), and any other such disjunction is wrapped in F.
FormulaId deferDisjunctions(FormulaManager& formulas, FormulaId f, base::Budget& budget);

// An equivalent of `f` in which each prefix-independent formula directly under a quantifier, such
// as G F p, is wrapped in X. It does not constrain the first state, so the first step need not
// unfold it.
FormulaId delayPrefixIndependent(FormulaManager& formulas, FormulaId f, base::Budget& budget);

}  // namespace tactus::detail::logic
