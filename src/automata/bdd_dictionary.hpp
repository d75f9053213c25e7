// Maps atoms and promises to BDD variables, and implements `GuardAlgebra` on BDDs.
//
// The variable of a promise is true on an edge that may postpone its eventuality. As in Couvreur,
// "On-the-fly verification of linear temporal logic", promises are part of the guard, which avoids
// exponentially many edges for G F p & G F q & ...
#pragma once

#include <optional>
#include <vector>

#include "automata/expansion.hpp"
#include "bdd/manager.hpp"
#include "logic/normal_form.hpp"

namespace tactus::detail::automata {

class BddDictionary {
 public:
  using Guard = bdd::Bdd;

  BddDictionary(logic::FormulaManager& formulas, bdd::Manager& manager, base::Budget& budget)
      : formulas_(formulas), manager_(manager), budget_(budget), negation_(formulas, budget) {}

  // Allocates variables for the atoms of `f`, which must be in negation normal form, and for the
  // promises of `f` and its negation. A promise follows its operands in the variable order.
  void registerFormula(logic::FormulaId f);

  // Only `valuations` occur in input words, so edges for other valuations may be omitted.
  void setCareSet(bdd::Bdd valuations) { careSet_ = std::move(valuations); }

  // `f` must be propositional, and either it or its negation must be registered.
  const bdd::Bdd& getBdd(logic::FormulaId f);
  [[nodiscard]] bdd::Manager& getManager() const { return manager_; }
  [[nodiscard]] bdd::Bdd makeLiteral(bdd::BddVariable variable) const {
    return manager_.makeLiteral(variable);
  }
  [[nodiscard]] bool isPromise(bdd::BddVariable variable) const {
    return !atoms_.contains(variable);
  }
  [[nodiscard]] logic::AtomId getAtom(bdd::BddVariable variable) const {
    return atoms_.at(variable);
  }
  [[nodiscard]] const base::HashMap<bdd::BddVariable, logic::AtomId>& getAtoms() const {
    return atoms_;
  }
  // The positive cube of all promise variables.
  [[nodiscard]] const bdd::Bdd& getPromiseCube() const { return promiseCube_; }

  std::optional<bdd::Bdd> makeLetterGuard(logic::FormulaId letter) {
    return keepIfSatisfiable(getBdd(letter));
  }
  static bdd::Bdd makeTrueGuard() { return bdd::Bdd(true); }
  [[nodiscard]] std::optional<bdd::Bdd> intersect(const bdd::Bdd& a, const bdd::Bdd& b) const {
    bdd::Bdd guard = a & b;
    if (!careSet_.isTrue() && !careSet_.intersects(guard)) return std::nullopt;
    return keepIfSatisfiable(std::move(guard));
  }
  static void unite(bdd::Bdd& guard, const bdd::Bdd& added) { guard |= added; }
  static bool subtract(bdd::Bdd& guard, const bdd::Bdd& removed) {
    return !(guard -= removed).isFalse();
  }
  void addPromise(Term<bdd::Bdd>& term, logic::FormulaId eventuality) {
    term.guard = makeLiteral(variables_.at(eventuality));
  }

 private:
  static std::optional<bdd::Bdd> keepIfSatisfiable(bdd::Bdd guard) {
    return guard.isFalse() ? std::nullopt : std::optional(std::move(guard));
  }

  logic::FormulaManager& formulas_;
  bdd::Manager& manager_;
  base::Budget& budget_;
  logic::Negator negation_;
  base::HashMap<logic::FormulaId, bool> registered_;
  base::HashMap<logic::FormulaId, bdd::BddVariable> variables_;  // of atoms and eventualities
  base::HashMap<bdd::BddVariable, logic::AtomId> atoms_;
  base::HashMap<logic::FormulaId, bdd::Bdd> bdds_;
  bdd::Bdd promiseCube_{true};
  bdd::Bdd careSet_{true};
};

}  // namespace tactus::detail::automata
