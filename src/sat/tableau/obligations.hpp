// An obligation is a quantifier with the path formula that remains to be satisfied under it. The
// obligations of one prestate that have the same quantifier share one strategy.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "base/budget.hpp"
#include "base/ids.hpp"
#include "base/interning.hpp"
#include "logic/formula.hpp"
#include "sat/options.hpp"
#include "sat/tableau/independence.hpp"

namespace tactus::detail::sat {

enum class QuantifierId : std::uint32_t {};
enum class ObligationId : std::uint32_t {};

inline constexpr QuantifierId kAllPaths{0};  // <<>>

struct Quantifier {
  bool isDual = false;  // [[A]] rather than <<A>>
  logic::Coalition coalition = logic::kEmptyCoalition;
  logic::FormulaId firstOccurrence = logic::kTrue;  // for printing the quantifier as it was written
};

struct Obligation {
  QuantifierId quantifier;
  logic::FormulaId formula;
  // The disjunct with the greatest id. Along a trace it is replaced only by its subformulas, so it
  // is eventually constant on an infinite trace.
  logic::FormulaId maxDisjunct;
  bool isPathDisjunction;  // see `Obligations::isPathDisjunction`
  bool isEventuality;      // a trace that stays here infinitely may be bad
  bool needsSafra;         // and Büchi acceptance cannot decide whether it is
  bool isSafraFree;        // no reachable obligation needs Safra trees
};

// The variant of the satisfiability game.
struct GameOptions {
  // Builder resolves every disjunction immediately. Where a quantifier allows several paths this is
  // an under-approximation: he may lose a satisfiable formula, but never wins an unsatisfiable one.
  bool eagerDisjunctions = false;
  // Components of a prestate that share no atom are decided separately.
  bool split = true;
  // Safra-free prestates get abstract successors. See `CompatibilityAbstraction`.
  bool abstractCompatibility = false;
};

class Obligations {
 public:
  Obligations(logic::FormulaManager& formulas, GameOptions gameOptions, base::Budget& budget);

  // `strategic` is <<A>>f or [[A]]f. <<all agents>> counts as [[]], and [[all agents]] as <<>>.
  QuantifierId internQuantifier(logic::FormulaId strategic);
  // Whether one joint action can enforce both: disjoint <<A>>s, or a [[B]] and an <<A>> with A in
  // B.
  [[nodiscard]] bool areCompatible(QuantifierId a, QuantifierId b) const;

  ObligationId intern(QuantifierId quantifier, logic::FormulaId formula);
  // The set of obligations whose conjunction is `formula`.
  std::span<const ObligationId> getConjuncts(QuantifierId quantifier, logic::FormulaId formula);

  // Whether `formula` has a choice between path formulas that Builder may not resolve, because
  // different paths may satisfy different disjuncts. All disjuncts then stay in one obligation.
  [[nodiscard]] bool isPathDisjunction(QuantifierId quantifier, logic::FormulaId formula) const;
  [[nodiscard]] bool allowsSeveralPaths(QuantifierId quantifier) const;

  // Groups of indices into `items` that may be decided separately.
  std::vector<Independence::Group> computeIndependentGroups(
      std::span<const ObligationId> items, const Independence::CanCooccur& canCooccur = {});

  Obligation operator[](ObligationId id) const { return obligations_[id]; }
  Quantifier operator[](QuantifierId id) const { return quantifiers_[id]; }
  [[nodiscard]] std::size_t getQuantifierCount() const { return quantifiers_.size(); }
  [[nodiscard]] bool hasPathDisjunctions() const { return hasPathDisjunctions_; }
  [[nodiscard]] GameOptions getGameOptions() const { return gameOptions_; }
  [[nodiscard]] const SatOptions& getOptions() const { return options_; }
  [[nodiscard]] logic::FormulaManager& getFormulas() const { return formulas_; }

 private:
  using Key = std::pair<QuantifierId, logic::FormulaId>;

  [[nodiscard]] bool hasTemporalChoice(logic::FormulaId formula) const;
  void splitInvariant(logic::FormulaId always, QuantifierId quantifier,
                      std::vector<ObligationId>& out);

  logic::FormulaManager& formulas_;
  GameOptions gameOptions_;
  base::Budget& budget_;
  SatOptions options_{budget_};
  Independence independence_;
  base::IdVector<QuantifierId, Quantifier> quantifiers_;
  base::HashMap<std::pair<bool, logic::Coalition>, QuantifierId> quantifierIds_;
  base::IdVector<ObligationId, Obligation> obligations_;
  base::HashMap<Key, ObligationId> ids_;
  base::HashMap<Key, std::span<const ObligationId>> conjuncts_;
  base::SpanPool<ObligationId> pool_;
  bool hasPathDisjunctions_ = false;
};

}  // namespace tactus::detail::sat
