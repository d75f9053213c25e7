#include "bdd/node_table.hpp"

#include <algorithm>
#include <new>

namespace tactus::detail::bdd {
namespace {

constexpr std::size_t kInitialNodeCapacity = 512;

}  // namespace

NodeTable::NodeTable()
    : nodes_(kInitialNodeCapacity),
      slots_(2 * kInitialNodeCapacity),
      allocated_(kInitialNodeCapacity / kWordBits),
      marks_(allocated_.size()),
      freeCount_(kInitialNodeCapacity) {
  nodes_[allocate()].level = kTerminalLevel;
  clearMarks();
  fillUniqueTable();
}

void NodeTable::clearMarks() {
  std::ranges::fill(marks_, 0);
  setBit(marks_, 0);
}

// NOLINTNEXTLINE(misc-no-recursion): one level for each variable
std::size_t NodeTable::markDescendants(NodeIndex index) {
  std::size_t count = 0;
  for (; !testBit(marks_, index); index = getNodeIndex(nodes_[index].high)) {
    setBit(marks_, index);
    __builtin_prefetch(&getNode(nodes_[index].high));
    count += 1 + markDescendants(getNodeIndex(nodes_[index].low));
  }
  return count;
}

void NodeTable::collectGarbage(std::span<const Edge> roots) noexcept {
  freeCount_ = getCapacity() - 1;
  for (const Edge root : roots) freeCount_ -= markDescendants(getNodeIndex(root));
  forEachAllocated([&](NodeIndex index) {
    if (nodes_[index].references > 0) freeCount_ -= markDescendants(index);
  });
  allocated_.swap(marks_);
  clearMarks();
  firstFreeWord_ = 0;
  std::ranges::fill(slots_.getElements(), 0);
  fillUniqueTable();
}

void NodeTable::grow(std::size_t capacity) {
  if (capacity > kMaxCapacity) throw std::bad_alloc();
  ZeroedArray<Node> nodes(capacity);
  ZeroedArray<std::uint32_t> slots(2 * capacity);
  allocated_.reserve(capacity / kWordBits);
  marks_.reserve(capacity / kWordBits);

  freeCount_ += capacity - getCapacity();
  slots_ = std::move(slots);
  std::ranges::copy(nodes_.getElements(), nodes.getElements().begin());
  nodes_ = std::move(nodes);
  allocated_.resize(capacity / kWordBits);
  marks_.resize(capacity / kWordBits);
  fillUniqueTable();
}

void NodeTable::fillUniqueTable() {
  indexMask_ = static_cast<std::uint32_t>(getCapacity() - 1);
  hashShift_ = kWordBits - static_cast<unsigned>(std::countr_zero(slots_.size()));
  newestIndex_ = kNoIndex;
  pendingCount_ = 0;
  forEachAllocated([&](NodeIndex index) {
    const std::uint64_t hash = hashNode(nodes_[index].level, nodes_[index].low, nodes_[index].high);
    if (pendingCount_ == pendingNodes_.size()) insertPendingNodes();
    __builtin_prefetch(&slots_[getSlotIndex(hash)]);
    pendingNodes_[pendingCount_++] = {index, hash};
  });
}

// Breadth first, so that the reads of successive nodes do not depend on each other.
std::span<const NodeIndex> NodeTable::collectDescendants(Edge root) {
  descendants_.clear();
  const auto visit = [&](Edge edge) {
    if (testBit(marks_, getNodeIndex(edge))) return;
    descendants_.push_back(getNodeIndex(edge));
    setBit(marks_, getNodeIndex(edge));
    __builtin_prefetch(&getNode(edge));
  };
  try {
    visit(root);
    // NOLINTNEXTLINE(modernize-loop-convert): `visit` appends to the vector
    for (std::size_t next = 0; next < descendants_.size(); ++next) {
      const Node& node = nodes_[descendants_[next]];
      visit(node.low);
      visit(node.high);
    }
  } catch (const std::bad_alloc&) {
    clearMarks();
    throw;
  }
  for (const NodeIndex index : descendants_) marks_[index / kWordBits] = 0;
  setBit(marks_, 0);
  return descendants_;
}

}  // namespace tactus::detail::bdd
