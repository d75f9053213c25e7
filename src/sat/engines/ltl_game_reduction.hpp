// Reduces the satisfiability of ATL* to a two-player game with one LTL objective.
//
// In each round Builder sets the atoms, with a fresh one for each strategic subformula that he
// asserts. Refuter then sets one *selector* atom for each strategy that the joint action follows;
// the selected quantifiers must be compatible. An asserted <<A>>f requires f on the plays that keep
// its selector true, and nothing after the selector has been false.
//
// All assertions of one subformula share its selector, and so one strategy. That loses no model if
// the subformula is asserted at one fixed step, or if an older assertion serves the later ones, as
// for G f, G F f and the operators of ATL. Other subformulas are strengthened by the sharing, or
// dropped.
//
// An invariant <<A>>X(f & g) has one selector for each conjunct, which it shares with the other
// invariants of its quantifier. Refuter may set the selectors of one of these at a time. So 2^n
// goals over n atoms need 2n selectors and latches.
#pragma once

#include <cstddef>
#include <cstdint>
#include <tuple>
#include <utility>
#include <vector>

#include "base/budget.hpp"
#include "logic/formula.hpp"
#include "logic/normal_form.hpp"
#include "sat/tableau/obligations.hpp"

namespace tactus::detail::sat {

class LtlGameReduction {
 public:
  enum class Approximation : std::uint8_t {
    Under,  // if Builder wins, the formula is satisfiable
    Over,   // if Refuter wins, it is not
  };
  struct Selector {
    logic::FormulaId atom;  // in `formulas`
    QuantifierId quantifier;
    bool isShared;  // it stands for a conjunct of invariants
  };
  // Refuter follows the strategy for a subformula by setting all of its selectors.
  struct Strategy {
    logic::FormulaId strategic;          // in the source manager
    std::vector<std::size_t> selectors;  // indices, of one quantifier
  };

  // `formula` is in negation normal form, and is a state formula or LTL.
  LtlGameReduction(logic::FormulaManager& source, logic::FormulaId formula,
                   Approximation approximation, base::Budget& budget);

  // The shared selectors of one quantifier must also belong to one strategy.
  [[nodiscard]] bool areCompatible(const Selector& left, const Selector& right) const {
    return (left.isShared && right.isShared && left.quantifier == right.quantifier) ||
           obligations_.areCompatible(left.quantifier, right.quantifier);
  }

  // Whether the atomic formula `atom` of `formulas` is in the source manager too, with its
  // `AtomId`.
  [[nodiscard]] bool isSourceAtom(logic::FormulaId atom) const {
    return base::toIndex(formulas.getAtom(atom)) < sourceAtomCount_;
  }

  logic::FormulaManager formulas;
  logic::FormulaId objective = logic::kTrue;
  std::vector<Selector> selectors;
  std::vector<Strategy> strategies;
  bool isExact = true;

 private:
  // The step at which a subformula is evaluated, or `kAnyStep`.
  using StepIndex = std::uint32_t;
  static constexpr StepIndex kAnyStep = 64;
  struct Key {
    logic::FormulaId formula;  // in the source manager
    StepIndex step;
    logic::FormulaId selector;  // it must hold until that step; true if there is none
    // The context distributes over "for all plays", so a strategic formula needs no atom.
    bool isUniversal;

    bool operator==(const Key&) const = default;
    // NOLINTNEXTLINE(readability-identifier-naming): Boost's name
    friend std::size_t hash_value(const Key& key) {
      return boost::hash_value(std::tuple(key.formula, key.step, key.selector, key.isUniversal));
    }
  };
  using GoalKey = std::pair<logic::FormulaId, StepIndex>;
  struct Goal {
    std::vector<Key> conjuncts;
    logic::FormulaId deselected = logic::kFalse;  // a disjunct beside their conjunction
  };

  [[nodiscard]] Key makeKey(logic::FormulaId f, StepIndex step, logic::FormulaId selector,
                            bool isUniversal) const;
  logic::FormulaId translate(const Key& key);
  std::vector<Key> listOperands(const Key& key);
  logic::FormulaId translateNode(const Key& key);
  logic::FormulaId relativise(logic::Op op, std::vector<logic::FormulaId> operands,
                              logic::FormulaId selector);
  void collectInvariants(logic::FormulaId formula);
  const Goal& internGoal(const GoalKey& key);
  Goal createGoal(logic::FormulaId strategic, StepIndex step);
  Goal createSharedGoal(logic::FormulaId strategic, QuantifierId quantifier);
  std::size_t addSelector(QuantifierId quantifier, bool isShared);
  logic::FormulaId internAssertion(const GoalKey& key);
  [[nodiscard]] bool canShareStrategy(logic::FormulaId path) const;
  logic::FormulaId disjoin(logic::FormulaId left, logic::FormulaId right);
  logic::FormulaId makeDeselected(logic::FormulaId selector);

  logic::FormulaManager& source_;
  std::size_t sourceAtomCount_ = source_.getAtomCount();
  Approximation approximation_;
  base::Budget& budget_;
  logic::Negator negateSource_{source_, budget_};
  Obligations obligations_{source_, {.split = false}, budget_};
  base::HashMap<Key, logic::FormulaId> translations_;
  base::HashSet<logic::FormulaId> invariants_;  // strategic formulas that hold in every state
  base::HashMap<std::pair<QuantifierId, logic::FormulaId>, std::size_t> sharedSelectors_;
  base::HashMap<GoalKey, Goal> goals_;
  base::HashMap<GoalKey, logic::FormulaId> assertionAtoms_;
  std::vector<GoalKey> assertions_;
};

}  // namespace tactus::detail::sat
