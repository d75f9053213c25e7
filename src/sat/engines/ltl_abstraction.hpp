// Translates ATL* path formulas to LTL, with a fresh atom for each strategic subformula. A path of
// a model satisfies the translation of each formula that it satisfies, if those atoms have the
// truth values of their subformulas. They occur only positively.
#pragma once

#include <cstddef>
#include <optional>

#include "base/budget.hpp"
#include "base/ids.hpp"
#include "base/interning.hpp"
#include "logic/formula.hpp"
#include "logic/normal_form.hpp"

namespace tactus::detail::sat {

// The LTL formulas are in a manager of their own, so that no model declares the fresh atoms.
class LtlAbstraction {
 public:
  LtlAbstraction(logic::FormulaManager& source, base::Budget& budget);

  // `f` is a formula of the source, in negation normal form.
  logic::FormulaId translate(logic::FormulaId f);
  // An LTL formula that holds on each outcome of a strategy for the subformula of `atom`.
  logic::FormulaId translateGoal(logic::FormulaId atom);
  // From now on, a goal also says in which later states its quantifier holds again, and the
  // translation of <<>>f includes its goal.
  void enableUnfolding();

  // An over-approximation of the state formula `f`. Each quantifier stays, beside its atom, but a
  // path formula with more than `maxOperatorCount` fixpoint operators becomes true. Returns nothing
  // if there is no such path formula.
  std::optional<logic::FormulaId> buildSkeleton(logic::FormulaId f, std::size_t maxOperatorCount);

  // The strategic subformula that the LTL literal `literal` asserts, if it asserts one.
  [[nodiscard]] std::optional<logic::FormulaId> findStrategic(logic::FormulaId literal) const;
  // The atom for the negated subformula of `atom`, if that has one so far.
  std::optional<logic::FormulaId> findOpposite(logic::FormulaId atom);

  logic::FormulaManager& getFormulas() { return formulas_; }
  [[nodiscard]] std::size_t getTickCount() const { return tickCount_; }

 private:
  logic::FormulaId internAtom(logic::FormulaId f);
  [[nodiscard]] bool isTranslatedWithGoal(logic::FormulaId f) const;
  logic::FormulaId translateNode(logic::FormulaId f);
  logic::FormulaId copyNode(logic::FormulaId f, std::vector<logic::FormulaId> operands);
  logic::FormulaId addUnfolding(logic::FormulaId strategic, logic::FormulaId goal);

  logic::FormulaManager& source_;
  base::Budget& budget_;
  logic::Negator negation_;
  logic::FormulaManager formulas_;
  base::HashMap<logic::FormulaId, logic::FormulaId> atoms_;  // by their formulas in the source
  base::IdVector<logic::AtomId, logic::FormulaId> sources_;
  base::HashMap<logic::FormulaId, logic::FormulaId> translations_;
  bool isUnfolding_ = false;
  std::size_t tickCount_ = 0;
};

}  // namespace tactus::detail::sat
