// Builder's winning strategy as a lazily explored graph: the form in which any engine can supply a
// model. A node gives the true atoms and the goals of one step. An edge gives the next node once
// some of the goals are enforced. Actions, and the merging of states, are left to `buildModel`.
//
// Correctness: on a path whose edges all serve the goals that continue one quantified formula, that
// formula's path formula holds. Every edge serves the obligations under <<>>, which need no goal.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "logic/formula.hpp"

namespace tactus::detail::sat {

// Any numbering will do, but the reachable nodes must be finitely many.
enum class StrategyNode : std::uint32_t {};

// <<coalition>>X formula or, if `isDual`, [[coalition]]X formula.
struct NextGoal {
  bool isDual = false;
  logic::Coalition coalition = logic::kEmptyCoalition;
  logic::FormulaId formula = logic::kTrue;  // only names the actions
};

struct StrategyStep {
  std::vector<logic::AtomId> atoms;  // the true ones, apart from the problem's pure literals
  std::vector<NextGoal> goals;
};

struct StrategyEdge {
  StrategyNode target;
  // Indices of further goals that this edge serves. Optional, but they make the model smaller.
  std::vector<std::size_t> extraGoals = {};
};

// Ids are those of the problem's `FormulaManager`. All functions may throw `BudgetExhausted`.
class WinningStrategy {
 public:
  WinningStrategy() = default;
  WinningStrategy(const WinningStrategy&) = delete;
  WinningStrategy& operator=(const WinningStrategy&) = delete;
  virtual ~WinningStrategy() = default;

  // The first call, and only if a model is requested, so expensive preparation belongs here.
  virtual StrategyNode findRoot() = 0;
  // Makes `node` the current node. It is called once for each.
  virtual StrategyStep enterNode(StrategyNode node) = 0;
  // An edge from the current node that serves the goals with the sorted indices `goals`. They are a
  // maximal compatible set: <<A>>s with disjoint coalitions, and at most one [[B]] whose B contains
  // them all. It is empty if the node has no goals.
  virtual StrategyEdge findEdge(std::span<const std::size_t> goals) = 0;
};

}  // namespace tactus::detail::sat
