#include "bdd/sifting.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "base/ids.hpp"

namespace tactus::detail::bdd {
namespace {

// A block stops moving in one direction once the node count exceeds its minimum by
// 1/`kGrowthDivisor`.
constexpr std::size_t kGrowthDivisor = 10;
// A pass is repeated if it removes 1/`kRepetitionDivisor` of the nodes.
constexpr std::size_t kRepetitionDivisor = 10;
// Sifting that pays may go on: the tick limit grows with this power of the reduction so far.
constexpr double kQuotaExponent = 5;
constexpr std::uint64_t kMaxQuotaFactor = 6;

// Unlike `reserve`, this keeps the growth geometric.
void reserveAdditional(std::vector<NodeIndex>& indices, std::size_t count) {
  indices.reserve(std::bit_ceil(indices.size() + count));
}

}  // namespace

Sifter::Sifter(NodeTable& nodes, std::vector<BddVariable>& order, base::Budget& budget)
    : nodes_(nodes), order_(order), budget_(budget), nodesByVariable_(order.size()) {
  nodes.collectGarbage({});
  nodes.forEachAllocated([&](NodeIndex index) {
    nodesByVariable_[base::toIndex(order[nodes[index].level])].push_back(index);
  });
  nodes.forEachAllocated([&](NodeIndex index) {
    nodes[index].level = std::to_underlying(order[nodes[index].level]);
    addReferences(nodes[index].low, 1);
    addReferences(nodes[index].high, 1);
    ++nodeCount_;
  });
}

Sifter::~Sifter() {
  for (Level level = 0; level < order_.size(); ++level) {
    for (const NodeIndex index : nodesByVariable_[base::toIndex(order_[level])]) {
      nodes_[index].level = level;
      addReferences(nodes_[index].low, -1);
      addReferences(nodes_[index].high, -1);
    }
  }
  nodes_.collectGarbage({});
}

inline void Sifter::addReferences(Edge edge, int count) {
  nodes_[getNodeIndex(edge)].references += static_cast<std::uint32_t>(count);
}

void Sifter::sift(std::span<const Grouping> groupings, std::uint64_t tickLimit) {
  tickLimit_ = tickLimit;
  maxTickLimit_ = tickLimit * kMaxQuotaFactor;
  for (const Grouping& grouping : groupings) {
    for (bool hasShrunk = true; hasShrunk && tickCount_ < tickLimit_;) {
      const std::size_t countBefore = nodeCount_;
      splitIntoBlocks(grouping);
      runPass(grouping.size());
      hasShrunk = nodeCount_ + countBefore / kRepetitionDivisor < countBefore;
    }
  }
}

bool Sifter::moveTo(std::span<const BddVariable> target, std::size_t maxNodeCount) {
  for (Level level = 0; level < target.size(); ++level) {
    const auto from = static_cast<Level>(std::ranges::find(order_, target[level]) - order_.begin());
    moves_.emplace_back(from, level);
    for (Level current = from; current > level; --current) swapWithNextLevel(current - 1);
    if (nodeCount_ > maxNodeCount) return false;
  }
  return true;
}

void Sifter::undoMove() {
  for (; !moves_.empty(); moves_.pop_back()) {
    for (Level level = moves_.back().second; level < moves_.back().first; ++level)
      swapWithNextLevel(level);
  }
}

// Adjacent variables in no group are one block, which only other blocks' moves displace.
void Sifter::splitIntoBlocks(const Grouping& grouping) {
  const auto getGroup = [&](Level level) {
    const std::size_t variable = base::toIndex(order_[level]);
    return variable < grouping.size() ? grouping[variable] : ~std::uint32_t{0};
  };
  blocks_.clear();
  for (Level level = 0; level < order_.size(); ++level) {
    if (level == 0 || getGroup(level) != getGroup(level - 1)) blocks_.push_back({level, 0});
    ++blocks_.back().size;
  }
}

std::size_t Sifter::countNodes(Block block) const {
  std::size_t count = 0;
  for (const BddVariable variable : std::span(order_).subspan(block.firstLevel, block.size))
    count += nodesByVariable_[base::toIndex(variable)].size();
  return count;
}

// Larger blocks come first. A block is identified by its first variable.
void Sifter::runPass(std::size_t movableCount) {
  std::vector<std::pair<std::size_t, BddVariable>> candidates;
  for (const Block block : blocks_) {
    if (base::toIndex(order_[block.firstLevel]) < movableCount && countNodes(block) > block.size)
      candidates.emplace_back(countNodes(block), order_[block.firstLevel]);
  }
  std::ranges::sort(candidates, std::greater());
  for (const auto& [count, variable] : candidates) {
    if (tickCount_ >= tickLimit_) return;
    const auto block =
        std::ranges::find(blocks_, variable, [&](Block other) { return order_[other.firstLevel]; });
    const auto countBefore = static_cast<double>(nodeCount_);
    siftBlock(static_cast<std::size_t>(block - blocks_.begin()));
    const double extension =
        std::pow(countBefore / static_cast<double>(nodeCount_), kQuotaExponent);
    tickLimit_ = static_cast<std::uint64_t>(
        std::min(static_cast<double>(maxTickLimit_), static_cast<double>(tickLimit_) * extension));
  }
}

void Sifter::siftBlock(std::size_t index) {
  const std::size_t start = index;
  std::pair best(nodeCount_, index);
  const auto moveTowards = [&](std::size_t targetIndex) {
    swapWithNextBlock(index < targetIndex ? index++ : --index);
  };
  const std::size_t nearEnd = 2 * index < blocks_.size() ? 0 : blocks_.size() - 1;
  for (const std::size_t end : {nearEnd, blocks_.size() - 1 - nearEnd}) {
    while (index != start) moveTowards(start);
    for (std::size_t minCount = nodeCount_; index != end && tickCount_ < tickLimit_ &&
                                            nodeCount_ <= minCount + minCount / kGrowthDivisor;) {
      moveTowards(end);
      minCount = std::min(minCount, nodeCount_);
      if (nodeCount_ < best.first) best = {nodeCount_, index};
    }
  }
  while (index != best.second) moveTowards(best.second);
}

void Sifter::swapWithNextBlock(std::size_t index) {
  Block& upper = blocks_[index];
  Block& lower = blocks_[index + 1];
  for (Level moved = lower.firstLevel; moved-- > upper.firstLevel;) {
    for (Level offset = 0; offset < lower.size; ++offset) swapWithNextLevel(moved + offset);
  }
  std::swap(upper.size, lower.size);
  lower.firstLevel = upper.firstLevel + upper.size;
}

// Everything that may throw comes before the first change of a node.
void Sifter::swapWithNextLevel(Level level) {
  budget_.poll();
  const std::uint32_t upper = std::to_underlying(order_[level]);
  const std::uint32_t lower = std::to_underlying(order_[level + 1]);
  std::vector<NodeIndex>& upperNodes = nodesByVariable_[upper];
  std::vector<NodeIndex>& lowerNodes = nodesByVariable_[lower];
  ++tickCount_;
  // Many variables have no node but their literal, which is then no node's child.
  const bool hasParents = lowerNodes.size() > 1 || nodes_[lowerNodes[0]].references > 1;
  const auto isIndependent = [&](NodeIndex index) {
    return nodes_.getLevel(nodes_[index].low) != lower &&
           nodes_.getLevel(nodes_[index].high) != lower;
  };
  dependentNodes_.clear();
  if (hasParents) {
    tickCount_ += upperNodes.size();
    dependentNodes_.assign_range(std::ranges::partition(upperNodes, isIndependent));
  }
  if (!dependentNodes_.empty()) {
    const std::size_t count = dependentNodes_.size();
    tickCount_ += lowerNodes.size() + 2 * count;
    while (nodes_.getFreeCount() + freeList_.size() < 2 * count)
      nodes_.grow(2 * nodes_.getCapacity());
    uniqueTable_.assign(std::bit_ceil(2 * (upperNodes.size() + count)), 0);
    reserveAdditional(upperNodes, count);
    reserveAdditional(lowerNodes, count);
    reserveAdditional(freeList_, lowerNodes.size());
    upperNodes.resize(upperNodes.size() - count);
    rewriteNodes(upper, lower);
  }
  std::swap(order_[level], order_[level + 1]);
}

// A dependent node keeps its index, and becomes a node of the lower variable.
void Sifter::rewriteNodes(std::uint32_t upper, std::uint32_t lower) {
  hashShift_ = static_cast<unsigned>(std::countl_zero(std::uint64_t{uniqueTable_.size()} - 1));
  for (const NodeIndex index : nodesByVariable_[upper])
    findSlot(nodes_[index].low, nodes_[index].high) = index;
  for (const NodeIndex index : dependentNodes_) {
    const Node node = nodes_[index];
    const auto [lowLow, lowHigh] = nodes_.getCofactors(node.low, lower);
    const auto [highLow, highHigh] = nodes_.getCofactors(node.high, lower);
    addReferences(node.low, -1);
    addReferences(node.high, -1);
    nodes_[index] = {lower, findOrAddNode(upper, lowLow, highLow),
                     findOrAddNode(upper, lowHigh, highHigh), node.references};
  }
  // No deeper node dies, since the new upper nodes reference all the grandchildren.
  std::erase_if(nodesByVariable_[lower], [&](NodeIndex index) {
    if (nodes_[index].references > 0) return false;
    addReferences(nodes_[index].low, -1);
    addReferences(nodes_[index].high, -1);
    --nodeCount_;
    freeList_.push_back(index);
    return true;
  });
  base::append(nodesByVariable_[lower], dependentNodes_);
}

// Adds a reference to the result.
inline Edge Sifter::findOrAddNode(std::uint32_t variable, Edge low, Edge high) {
  if (low == high) {
    addReferences(low, 1);
    return low;
  }
  const bool isNegated = isComplemented(low);
  low = makeRegular(low);
  high = negateIf(high, isNegated);
  NodeIndex& index = findSlot(low, high);
  if (index == 0) {
    if (freeList_.empty()) {
      index = nodes_.allocate();
    } else {
      index = freeList_.back();
      freeList_.pop_back();
    }
    nodes_[index] = {variable, low, high, 0};
    addReferences(low, 1);
    addReferences(high, 1);
    ++nodeCount_;
    nodesByVariable_[variable].push_back(index);
  }
  ++nodes_[index].references;
  return negateIf(makeEdge(index), isNegated);
}

inline NodeIndex& Sifter::findSlot(Edge low, Edge high) {
  const std::uint64_t hash = hashTriple(std::to_underlying(low), std::to_underlying(high), 0);
  for (auto slot = static_cast<std::size_t>(hash >> hashShift_);; ++slot) {
    NodeIndex& index = uniqueTable_[slot & (uniqueTable_.size() - 1)];
    if (index == 0 || (nodes_[index].low == low && nodes_[index].high == high)) return index;
  }
}

}  // namespace tactus::detail::bdd
