// The `ModelArena` of an explicit model: regions are bit sets.
#pragma once

#include <list>
#include <memory>
#include <utility>
#include <vector>

#include "check/evaluator.hpp"
#include "check/explicit/buchi_product.hpp"
#include "check/explicit/epistemic_relation.hpp"
#include "check/explicit/turn_based_game.hpp"
#include "check/witness.hpp"
#include "models/explicit/model.hpp"

namespace tactus::detail::check {

class ExplicitModelArena {
 public:
  using Region = StateSet;

  // `model` must declare every atom and agent of the formulas to evaluate.
  ExplicitModelArena(const models::ExplicitModel& model, logic::FormulaManager& formulas,
                     base::Budget& budget);

  [[nodiscard]] const Region& getAllStates() const { return allStates_; }
  [[nodiscard]] Region getAtomStates(logic::AtomId atom) const;
  Region computeNext(PathQuantifier quantifier, const Region& target) {
    return getGame(quantifier).computeNext(target);
  }
  Region computeUntil(PathQuantifier quantifier, const Region& invariant, const Region& target) {
    return getGame(quantifier).computeUntil(invariant, target, false);
  }
  Region computeWeakUntil(PathQuantifier quantifier, const Region& invariant,
                          const Region& target) {
    return getGame(quantifier).computeUntil(invariant, target, true);
  }
  Region solvePathFormula(PathQuantifier quantifier, const PathFormula<Region>& path);
  Region computeEpistemicPreimage(logic::Op kind, logic::Coalition group, const Region& region) {
    return buildEpistemicRelation(kind, group).computeEpistemicPreimage(region);
  }

  // The latest games and product are cached for witness extraction. A reference is valid until the
  // next call.
  TurnBasedGame& getGame(PathQuantifier quantifier);
  BuchiProduct& getProduct(const PathFormula<Region>& path);
  ExplicitEpistemicRelation buildEpistemicRelation(logic::Op kind, logic::Coalition group);
  [[nodiscard]] std::vector<logic::AgentId> getMembers(logic::Coalition coalition) const;

 private:
  const models::ExplicitModel& model_;
  logic::FormulaManager& formulas_;
  base::Budget& budget_;
  Region allStates_;
  std::list<std::pair<PathQuantifier, TurnBasedGame>> games_;  // most recently used first
  std::unique_ptr<BuchiProduct> product_;
  logic::FormulaId productFormula_ = logic::kTrue;
};

}  // namespace tactus::detail::check
