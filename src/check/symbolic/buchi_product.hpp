// Existential LTL model checking on a symbolic model. The automaton stays explicit, with one BDD of
// model states for each of its states. Its SCCs are solved in reverse topological order by the
// fair-cycle fixpoint of Emerson and Lei ("Efficient model checking in fragments of the
// propositional mu-calculus").
//
// Invariant: the fair hull only shrinks, and contains every accepting cycle of its SCC.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "check/symbolic/region_automaton.hpp"
#include "models/symbolic/symbolic_model.hpp"

namespace tactus::detail::check {

// For each automaton state, the model states that it is about to read.
using ProductSet = std::vector<bdd::Bdd>;

class SymbolicBuchiProduct {
 public:
  SymbolicBuchiProduct(models::SymbolicModel& model, RegionAutomaton automaton);

  [[nodiscard]] const RegionAutomaton& getAutomaton() const { return automaton_; }
  [[nodiscard]] const ProductSet& getWinningStates() const { return winning_; }
  // From these states, each promise of the SCC can be fulfilled again without leaving the hull.
  [[nodiscard]] const ProductSet& getFairHull() const { return fairHull_; }
  [[nodiscard]] ProductSet restrictFairHull(std::size_t component, const bdd::Bdd& region) const;
  // The hull states of `component` that have a transition within the hull, which fulfils `promise`
  // if that is given.
  ProductSet computeFulfillingStates(std::size_t component, std::optional<std::size_t> promise);

 private:
  void computeFairHull(std::size_t component);
  // Both return whether the set changed.
  bool shrinkFairHull(std::size_t component, const ProductSet& retained);
  bool addStates(bdd::Bdd& set, bdd::Bdd& frontier, const bdd::Bdd& candidates);
  // Adds to `set` the states that reach it inside `component`, and inside `within` if not null.
  void closeBackward(std::size_t component, ProductSet& set, const ProductSet* within);
  const bdd::Bdd& getCachedPreimage(const bdd::Bdd& set, std::size_t state);

  models::SymbolicModel& model_;
  RegionAutomaton automaton_;
  // For each automaton state, the sources and guards of its incoming edges within its SCC.
  std::vector<std::vector<std::pair<std::size_t, bdd::Bdd>>> incoming_;
  ProductSet winning_;
  ProductSet fairHull_;
  std::vector<std::pair<bdd::Bdd, bdd::Bdd>>
      preimageCache_;  // by automaton state: a set and its preimage
};

}  // namespace tactus::detail::check
