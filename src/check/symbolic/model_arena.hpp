// The `ModelArena` of a symbolic model: regions are BDDs, and the CTL and ATL operators are
// fixpoints of the preimage or the controllable predecessor.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <tuple>
#include <vector>

#include "check/symbolic/buchi_product.hpp"
#include "check/symbolic/coalition_game.hpp"
#include "check/symbolic/epistemic_relation.hpp"

namespace tactus::detail::check {

class SymbolicModelArena {
 public:
  using Region = bdd::Bdd;

  // `atoms` must have the states of every atom of the formulas to evaluate.
  SymbolicModelArena(models::SymbolicModel& model, base::HashMap<logic::AtomId, bdd::Bdd> atoms,
                     logic::FormulaManager& formulas);

  static bdd::Bdd getAllStates() { return bdd::Bdd(true); }
  [[nodiscard]] bdd::Bdd getAtomStates(logic::AtomId atom) const { return atoms_.at(atom); }
  bdd::Bdd computeNext(PathQuantifier quantifier, const bdd::Bdd& region);
  bdd::Bdd computeUntil(PathQuantifier quantifier, const bdd::Bdd& invariant,
                        const bdd::Bdd& target);
  // The approximants of `computeUntil`, up to the first that contains `states`.
  std::vector<bdd::Bdd> computeRingsUpTo(const bdd::Bdd& states, logic::Coalition coalition,
                                         const bdd::Bdd& invariant, const bdd::Bdd& target);
  bdd::Bdd computeWeakUntil(PathQuantifier quantifier, const bdd::Bdd& invariant,
                            const bdd::Bdd& target);
  // The complements of its approximants, up to the first that contains the losing `states`.
  std::vector<bdd::Bdd> computeLosingRingsUpTo(const bdd::Bdd& states, logic::Coalition coalition,
                                               const bdd::Bdd& invariant, const bdd::Bdd& target);
  bdd::Bdd solvePathFormula(PathQuantifier quantifier, const PathFormula<bdd::Bdd>& path);
  bdd::Bdd computeEpistemicPreimage(logic::Op kind, logic::Coalition group,
                                    const bdd::Bdd& region) {
    return buildEpistemicRelation(kind, group).computeEpistemicPreimage(region);
  }

  // Restricts later epistemic operators to the reachable states in `states`.
  void restrictWorlds(const bdd::Bdd& states) { worlds_ &= states; }
  SymbolicEpistemicRelation buildEpistemicRelation(logic::Op kind, logic::Coalition group) {
    return {model_, kind, getMembers(group), worlds_};
  }
  ControllablePredecessor& getControllablePredecessor(logic::Coalition coalition);
  // The latest product and game are cached for witness extraction.
  SymbolicBuchiProduct& getProduct(const PathFormula<bdd::Bdd>& path);
  CoalitionGame& getGame(logic::Coalition coalition, const PathFormula<bdd::Bdd>& path);

 private:
  // The current approximant of a least fixpoint.
  struct LfpIteration {
    bdd::Bdd winning;
    bdd::Bdd frontier = winning;  // contains all states that the last iteration added
    std::size_t nodeCount = winning.countNodes();
  };

  [[nodiscard]] std::vector<logic::AgentId> getMembers(logic::Coalition coalition) const;
  bdd::Bdd computePredecessors(PathQuantifier quantifier, const bdd::Bdd& region);
  bool isDistributive(PathQuantifier quantifier) {
    return !quantifier || getControllablePredecessor(*quantifier).isUnopposed();
  }
  // Performs one iteration, and returns whether it added a state.
  bool iterate(LfpIteration& iteration, PathQuantifier quantifier, const bdd::Bdd& invariant);

  models::SymbolicModel& model_;
  base::HashMap<logic::AtomId, bdd::Bdd> atoms_;
  logic::FormulaManager& formulas_;
  bdd::Manager& bddManager_;
  base::Budget& budget_;
  bdd::Bdd worlds_;
  std::map<std::vector<logic::AgentId>, ControllablePredecessor> cpres_;
  std::unique_ptr<SymbolicBuchiProduct> product_;
  logic::FormulaId productFormula_ = logic::kTrue;
  std::unique_ptr<CoalitionGame> game_;
  std::pair<logic::Coalition, logic::FormulaId> gameKey_;
  std::vector<bdd::Bdd> rings_;  // the first approximants of a coalition's last U
  std::tuple<logic::Coalition, bdd::Bdd, bdd::Bdd> ringsKey_;
};

}  // namespace tactus::detail::check
