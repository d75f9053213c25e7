// The recursive algorithms on edges (Bryant, "Graph-based algorithms for Boolean function
// manipulation"). An object lives for one attempt at one operation.
//
// Invariant: any node allocation may collect garbage, so each intermediate result that is still
// needed is on the manager's root stack.
#pragma once

#include <span>
#include <vector>

#include "bdd/manager.hpp"

namespace tactus::detail::bdd {

class Operations {
 public:
  explicit Operations(Manager& manager) : manager_(manager) {}

  Edge makeNode(Level level, Edge low, Edge high);
  Edge applyAnd(Edge left, Edge right);
  Edge applyOr(Edge left, Edge right) { return negate(applyAnd(negate(left), negate(right))); }
  Edge applyXor(Edge left, Edge right);
  Edge applyIte(Edge condition, Edge ifTrue, Edge ifFalse);
  // `left & right`, with the variables of the positive `cube` existentially quantified.
  Edge andExists(Edge left, Edge right, Edge cube);
  bool intersects(Edge left, Edge right);
  // Coudert and Madre's restrict ("A unified framework for the formal verification of sequential
  // circuits").
  Edge restrict(Edge function, Edge careSet);
  Edge substitute(Edge function, const BddSubstitution& substitution);

 private:
  using Key = ComputedTable::Key;
  using CubeNode = Manager::CubeNode;

  Edge andExistsFrom(const CubeNode* next, Edge left, Edge right);
  Edge substituteAbove(Level end, Edge function, const BddSubstitution& substitution);
  // Most time goes to memory latency, so a call requests what its two recursive calls will read
  // before it waits for its own cache entry.
  void prefetchOperands(Operator op, Edge left, Edge right, Edge cube = {}) const;
  // Like `makeNode`, but needs no lookup if the node is that of `candidate`.
  Edge reuseOrMakeNode(Edge candidate, Level level, Edge low, Edge high);

  [[nodiscard]] const NodeTable& getNodes() const { return manager_.nodes_; }
  [[nodiscard]] ComputedTable& getCache() const { return manager_.cache_; }
  Edge pushRoot(Edge edge) { return *manager_.rootStackTop_++ = edge; }
  void popRoots(int count) { manager_.rootStackTop_ -= count; }

  Manager& manager_;
};

}  // namespace tactus::detail::bdd
