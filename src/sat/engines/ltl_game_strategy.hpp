// Builder's strategy in a solved `LtlGame`, for building a model. A node is a valuation of the
// latches and of Builder's atoms, with the strategy's memory.
//
// A latch that can never change again, such as that of a violated assumption, may take others out
// of the colours' cone of influence. Those are reset, so that they do not multiply the nodes.
#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "base/value_table.hpp"
#include "sat/engines/ltl_game.hpp"
#include "sat/engines/winning_strategy.hpp"

namespace tactus::detail::sat {

class LtlGameStrategy final : public WinningStrategy {
 public:
  // Builder wins `game`, which must outlive this. `source` has the formula that was reduced.
  LtlGameStrategy(LtlGame& game, const logic::FormulaManager& source)
      : game_(game), source_(source) {}

  StrategyNode findRoot() override;
  StrategyStep enterNode(StrategyNode node) override;
  StrategyEdge findEdge(std::span<const std::size_t> goals) override;

 private:
  using Node = std::pair<bdd::BddValuation, games::StrategyMemory>;

  // Completes the `latches` with a move that forces `target`.
  StrategyNode internNode(std::vector<bdd::BddLiteral> latches, const bdd::Bdd& target,
                          games::StrategyMemory memory);
  void resetIrrelevantLatches(std::vector<bdd::BddLiteral>& latches);
  // By variable: whether it can affect a colour while the literals of `stuck` hold.
  [[nodiscard]] std::vector<bool> computeConeOfInfluence(const bdd::Bdd& stuck) const;

  LtlGame& game_;
  const logic::FormulaManager& source_;
  std::vector<bdd::Bdd> relevance_;  // by strategy: the nodes at which it affects the automaton
  // The index of each latch that keeps a value once it has it, with that value.
  std::vector<std::pair<std::size_t, bool>> stickyValues_;
  base::HashMap<std::vector<bool>, std::vector<bool>> cones_;  // by which of these are reached
  // By target. The arena or the solution may not hold it, so the entry does.
  base::HashMap<bdd::BddId, std::pair<bdd::Bdd, bdd::Bdd>> safeMoves_;
  base::ValueTable<StrategyNode, Node> nodes_;
  StrategyNode current_{};
  std::vector<std::vector<bdd::BddVariable>> goalVariables_;  // of the current node
};

}  // namespace tactus::detail::sat
