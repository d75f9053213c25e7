// The one-step expansion of a formula into terms, after Couvreur, "On-the-fly verification of
// linear temporal logic". A term has a guard, obligations for the next step, and promises. The
// letters of a formula are its outermost state subformulas.
//
// The guard type is a parameter: the true letters of one valuation, a BDD over all valuations, or a
// set of steps of a trace. Invariant: if the guards of two terms intersect, neither term subsumes
// the other.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <limits>
#include <optional>
#include <utility>
#include <vector>

#include "automata/unfolding.hpp"
#include "base/bottom_up.hpp"
#include "logic/normal_form.hpp"

namespace tactus::detail::automata {

template <class Guard>
struct Term {
  Guard guard;
  std::vector<logic::FormulaId> next = {};      // a set
  std::vector<logic::FormulaId> promises = {};  // the set of postponed eventualities

  [[nodiscard]] bool subsumes(const Term& other) const {
    return base::isSubset(next, other.next) && base::isSubset(promises, other.promises);
  }
};

// Guards are never empty: an operation with an empty result returns nullopt or false.
template <class Guards, class Guard = typename Guards::Guard>
concept GuardAlgebra = requires(Guards guards, Guard guard, Term<Guard> term, logic::FormulaId f) {
  { guards.makeLetterGuard(f) } -> std::same_as<std::optional<Guard>>;
  { guards.makeTrueGuard() } -> std::same_as<Guard>;
  { guards.intersect(guard, guard) } -> std::same_as<std::optional<Guard>>;
  guards.unite(guard, guard);
  { guards.subtract(guard, guard) } -> std::same_as<bool>;  // removes the second from the first
  guards.addPromise(term, f);
};

template <GuardAlgebra Guards>
class Expansion {
 public:
  using Terms = std::vector<Term<typename Guards::Guard>>;

  Expansion(logic::FormulaManager& formulas, Guards& guards, base::Budget& budget,
            std::size_t maxSteps = std::numeric_limits<std::size_t>::max())
      : formulas_(formulas), guards_(guards), budget_(budget), maxSteps_(maxSteps) {}

  // `state` must be in negation normal form. Returns nullopt once all calls together exceed
  // `maxSteps`.
  std::optional<Terms> operator()(logic::FormulaId state) {
    const Terms& found = base::computeBottomUp(
        state, terms_, budget_,
        [&](logic::FormulaId f, std::vector<logic::FormulaId>& dependencies) {
          listCurrentOperands(formulas_, f, dependencies);
        },
        [&](logic::FormulaId f) { return expandNode(f); });
    Terms minimal = removeRegenerated(found, {});
    return exceedsStepLimit() ? std::nullopt : std::optional(std::move(minimal));
  }

  [[nodiscard]] std::size_t getStepCount() const { return stepCount_; }

 private:
  using GuardedTerm = typename Terms::value_type;
  static constexpr std::size_t kStepsPerSubformula = 4;

  [[nodiscard]] bool exceedsStepLimit() const { return stepCount_ > maxSteps_; }

  Terms expandNode(logic::FormulaId f) {
    stepCount_ += kStepsPerSubformula;
    if (exceedsStepLimit()) return {};
    if (formulas_.getTraits(f).isStateFormula) {
      auto guard = guards_.makeLetterGuard(f);
      if (!guard) return {};
      return {GuardedTerm{std::move(*guard)}};
    }
    switch (formulas_.getOp(f)) {
      case logic::Op::And:
      case logic::Op::Or: return expandJunction(f);
      case logic::Op::Next:
      case logic::Op::Postpone: return expandNext(f);
      case logic::Op::Always: return expandAlways(f);
      case logic::Op::Release:
        return removeRegenerated(terms_.at(unfoldFixpoint(formulas_, f)), {});
      case logic::Op::Eventually:
      case logic::Op::Until:
      case logic::Op::WeakUntil:
      case logic::Op::StrongRelease: return terms_.at(unfoldFixpoint(formulas_, f));
      case logic::Op::True:
      case logic::Op::False:
      case logic::Op::Atom:
      case logic::Op::Not:
      case logic::Op::Xor:
      case logic::Op::Implies:
      case logic::Op::Iff:
      case logic::Op::Strategic:
      case logic::Op::DualStrategic:
      case logic::Op::AllPaths:
      case logic::Op::SomePath:
      case logic::Op::Box:
      case logic::Op::Diamond:
      case logic::Op::WeakNext:
      case logic::Op::Yesterday:
      case logic::Op::WeakYesterday:
      case logic::Op::Once:
      case logic::Op::Historically:
      case logic::Op::Since:
      case logic::Op::Triggered:
      case logic::Op::Knows:
      case logic::Op::EverybodyKnows:
      case logic::Op::DistributedKnowledge:
      case logic::Op::CommonKnowledge:
      case logic::Op::Deontic: break;
    }
    std::unreachable();
  }

  Terms expandNext(logic::FormulaId f) {
    const logic::FormulaId operand = formulas_.getFirstOperand(f);
    GuardedTerm term{guards_.makeTrueGuard()};
    base::append(term.next, logic::getJunctionOperands(formulas_, logic::Op::And, operand));
    if (formulas_.getOp(f) == logic::Op::Postpone) guards_.addPromise(term, operand);
    return {std::move(term)};
  }

  Terms expandJunction(logic::FormulaId f) {
    const logic::Op op = formulas_.getOp(f);
    const auto operands = formulas_.getOperands(f);
    Terms terms = terms_.at(operands[0]);
    for (const logic::FormulaId operand : operands.subspan(1)) {
      if (op == logic::Op::And) {
        terms = conjoinTerms(terms, terms_.at(operand));
      } else {
        for (const GuardedTerm& term : terms_.at(operand)) insertTerm(terms, term);
      }
    }
    return terms;
  }

  // Expands each conjunct separately, so that G(F p & F q & ...) stays one term. The reverse order
  // makes a BDD guard grow only at its root.
  Terms expandAlways(logic::FormulaId f) {
    const logic::FormulaId body = formulas_.getFirstOperand(f);
    const auto parts = logic::getJunctionOperands(formulas_, logic::Op::And, body);
    Terms terms{GuardedTerm{guards_.makeTrueGuard(), {f}}};
    for (auto part = parts.rbegin(); part != parts.rend(); ++part)
      terms = conjoinTerms(terms, removeRegenerated(terms_.at(*part), parts));
    return terms;
  }

  // Removes the obligations that a G or an R regenerates. G F p implies F p at every step, so the
  // promise suffices to track it. A chain a R (b R ...) would leave each subset of its suffixes.
  Terms removeRegenerated(Terms terms, std::span<const logic::FormulaId> alwaysRegenerated) {
    bool hasChanged = false;
    std::vector<logic::FormulaId> regenerated;
    for (GuardedTerm& term : terms) {
      regenerated.clear();
      for (const logic::FormulaId f : term.next) {
        for (logic::FormulaId suffix = f; formulas_.getOp(suffix) == logic::Op::Release;) {
          suffix = formulas_.getLastOperand(suffix);
          regenerated.push_back(suffix);
        }
        if (formulas_.getOp(f) != logic::Op::Always) continue;
        const logic::FormulaId body = formulas_.getFirstOperand(f);
        base::append(regenerated, logic::getJunctionOperands(formulas_, logic::Op::And, body));
      }
      base::makeSet(regenerated);
      const std::size_t removedCount = std::erase_if(term.next, [&](logic::FormulaId f) {
        return base::setContains(regenerated, f) || base::setContains(alwaysRegenerated, f);
      });
      hasChanged = hasChanged || removedCount > 0;
    }
    if (!hasChanged) return terms;
    Terms minimal;
    for (GuardedTerm& term : terms) insertTerm(minimal, std::move(term));
    return minimal;
  }

  Terms conjoinTerms(const Terms& left, const Terms& right) {
    // If the two sides have disjoint obligations, no term of the product subsumes another.
    const bool areIndependent =
        left.size() * right.size() > 2 &&
        base::areDisjoint(collectObligations(left), collectObligations(right));
    Terms terms;
    for (const GuardedTerm& l : left) {
      for (const GuardedTerm& r : right) {
        if (exceedsStepLimit()) return {};
        auto guard = guards_.intersect(l.guard, r.guard);
        if (!guard) continue;
        GuardedTerm term{std::move(*guard), base::uniteSets(l.next, r.next),
                         base::uniteSets(l.promises, r.promises)};
        if (areIndependent) {
          countSteps(term.next.size());
          terms.push_back(std::move(term));
        } else {
          insertTerm(terms, std::move(term));
        }
      }
    }
    return terms;
  }

  static std::vector<logic::FormulaId> collectObligations(const Terms& terms) {
    std::vector<logic::FormulaId> all;
    for (const GuardedTerm& term : terms) {
      base::append(all, term.next);
      base::append(all, term.promises);
    }
    base::makeSet(all);
    return all;
  }

  void insertTerm(Terms& terms, GuardedTerm term) {
    countSteps(terms.size() + term.next.size());
    if (exceedsStepLimit()) return;
    GuardedTerm* equivalent = nullptr;
    for (GuardedTerm& old : terms) {
      if (!old.subsumes(term)) continue;
      if (!guards_.subtract(term.guard, old.guard)) return;
      if (term.subsumes(old)) equivalent = &old;
    }
    if (equivalent != nullptr) guards_.unite(equivalent->guard, term.guard);
    std::size_t keptCount = 0;
    for (GuardedTerm& old : terms) {
      if (&old != equivalent && term.subsumes(old) && !guards_.subtract(old.guard, term.guard))
        continue;
      if (&old != &terms[keptCount]) terms[keptCount] = std::move(old);
      ++keptCount;
    }
    terms.erase(terms.begin() + static_cast<std::ptrdiff_t>(keptCount), terms.end());
    if (equivalent == nullptr) terms.push_back(std::move(term));
  }

  void countSteps(std::size_t steps) {
    budget_.poll();
    stepCount_ += steps + 1;
  }

  logic::FormulaManager& formulas_;
  Guards& guards_;
  base::Budget& budget_;
  std::size_t maxSteps_;
  std::size_t stepCount_ = 0;
  base::HashMap<logic::FormulaId, Terms> terms_;
};

}  // namespace tactus::detail::automata
