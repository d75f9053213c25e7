// Variable reordering by Rudell's sifting ("Dynamic variable ordering for ordered binary decision
// diagrams"): each block of variables moves through the order by swaps of adjacent levels, and
// stays where the node count is least. Swaps are in place, so every edge keeps its function.
//
// Invariant: while a `Sifter` exists, a node's `level` holds its variable, its `references` include
// those from other nodes, and the unique table is invalid. The destructor restores all three, also
// after an exception.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "base/budget.hpp"
#include "bdd/bdd.hpp"
#include "bdd/node_table.hpp"

namespace tactus::detail::bdd {

class Sifter {
 public:
  // `order` has the variable at each level, whose literal must be referenced.
  Sifter(NodeTable& nodes, std::vector<BddVariable>& order, base::Budget& budget);
  Sifter(const Sifter&) = delete;
  Sifter& operator=(const Sifter&) = delete;
  ~Sifter();

  // Sifts the blocks of each grouping in turn. `tickLimit` bounds the node visits, but grows as the
  // node count falls.
  void sift(std::span<const Grouping> groupings, std::uint64_t tickLimit);
  // Swaps levels until the order is `target`, or returns false once there are too many nodes.
  bool moveTo(std::span<const BddVariable> target, std::size_t maxNodeCount);
  // Reverses the swaps of `moveTo`.
  void undoMove();
  [[nodiscard]] std::size_t getNodeCount() const { return nodeCount_; }

 private:
  struct Block {
    Level firstLevel;
    Level size;
  };

  void splitIntoBlocks(const Grouping& grouping);
  void runPass(std::size_t movableCount);
  [[nodiscard]] std::size_t countNodes(Block block) const;
  void siftBlock(std::size_t index);
  void swapWithNextBlock(std::size_t index);
  void swapWithNextLevel(Level level);
  void rewriteNodes(std::uint32_t upper, std::uint32_t lower);
  Edge findOrAddNode(std::uint32_t variable, Edge low, Edge high);
  NodeIndex& findSlot(Edge low, Edge high);
  void addReferences(Edge edge, int count);

  NodeTable& nodes_;
  std::vector<BddVariable>& order_;
  base::Budget& budget_;
  std::vector<std::vector<NodeIndex>> nodesByVariable_;
  std::vector<Block> blocks_;
  std::vector<std::pair<Level, Level>> moves_;  // of `moveTo`: from which level up to which
  std::vector<NodeIndex> freeList_;
  // During a swap: the upper variable's nodes that depend on the lower one, and a table of the
  // rest.
  std::vector<NodeIndex> dependentNodes_;
  std::vector<NodeIndex> uniqueTable_;
  unsigned hashShift_ = 0;
  std::size_t nodeCount_ = 0;
  std::uint64_t tickCount_ = 0;
  std::uint64_t tickLimit_ = 0;
  std::uint64_t maxTickLimit_ = 0;
};

}  // namespace tactus::detail::bdd
