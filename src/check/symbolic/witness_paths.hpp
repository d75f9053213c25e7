// Witness paths and lassos in a symbolic model. Either direction can be far cheaper, so a forward
// and a backward breadth-first search get equal BDD steps until they meet. The path has one state
// from each of their layers. A lasso visits each acceptance set and returns to its first state, or
// else restarts in a later SCC (Clarke, Grumberg, McMillan and Zhao, "Efficient generation of
// counterexamples and witnesses in symbolic model checking").
#pragma once

#include <optional>
#include <vector>

#include "check/symbolic/buchi_product.hpp"

namespace tactus::detail::check {

struct SymbolicPath {
  std::vector<bdd::BddValuation> states;
  std::optional<std::size_t> loopStart = {};
};

// A shortest path from the exact set `starts` through `invariant` into `target`. Empty if there is
// none.
SymbolicPath findShortestSymbolicPath(models::SymbolicModel& model, const bdd::Bdd& starts,
                                      const bdd::Bdd& invariant, const bdd::Bdd& target);

// The same by chaining, so the path may be longer. The model must have a scheduler.
SymbolicPath findChainedPath(models::SymbolicModel& model, const bdd::Bdd& starts,
                             const bdd::Bdd& invariant, const bdd::Bdd& target);

// A shortest good prefix if the search finds one, and otherwise a lasso. `start` must be winning in
// `product`.
SymbolicPath findAcceptedPath(models::SymbolicModel& model, SymbolicBuchiProduct& product,
                              const bdd::BddValuation& start);

}  // namespace tactus::detail::check
