// The nodes of a manager, with their unique table and mark-and-sweep garbage collection (Brace,
// Rudell and Bryant, "Efficient implementation of a BDD package").
//
// The unique table has open addressing. A slot holds a node's index, and hash bits where the index
// has none, so that a lookup rarely reads a node that does not match.
//
// A parent of the newest node cannot exist yet. It needs no lookup, and is inserted a little later,
// when its slot has been prefetched.
//
// Invariant: no low edge is complemented, which makes the representation canonical.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "bdd/edge.hpp"
#include "bdd/zeroed_array.hpp"

namespace tactus::detail::bdd {

inline constexpr Level kTerminalLevel = ~Level{0};

struct Node {
  Level level;
  Edge low;
  Edge high;
  std::uint32_t references;  // from handles, not from other nodes
};

class NodeTable {
 public:
  // `ComputedTable` uses the high bits of an edge.
  static constexpr std::size_t kMaxCapacity = std::size_t{1} << 28U;

  NodeTable();

  Node& operator[](NodeIndex index) { return nodes_[index]; }
  [[nodiscard]] const Node& getNode(Edge edge) const { return nodes_[getNodeIndex(edge)]; }
  [[nodiscard]] Level getLevel(Edge edge) const { return getNode(edge).level; }
  // `level` must not be below that of `edge`.
  [[nodiscard]] std::pair<Edge, Edge> getCofactors(Edge edge, Level level) const {
    const Node& node = getNode(edge);
    if (node.level != level) return {edge, edge};
    return {negateIf(node.low, isComplemented(edge)), negateIf(node.high, isComplemented(edge))};
  }

  [[nodiscard]] std::size_t getCapacity() const { return nodes_.size(); }
  [[nodiscard]] std::size_t getFreeCount() const { return freeCount_; }
  [[nodiscard]] bool isAllocated(NodeIndex index) const { return testBit(allocated_, index); }

  // Both require a free node. `low` must be regular and differ from `high`.
  NodeIndex findOrAdd(Level level, Edge low, Edge high);
  // The node is not in the unique table until the next collection.
  NodeIndex allocate();

  // Frees the nodes that are reachable neither from a referenced node nor from `roots`, and
  // rebuilds the unique table. It allocates no memory.
  void collectGarbage(std::span<const Edge> roots) noexcept;
  // `capacity` must be a power of two. If this throws `std::bad_alloc`, the table is unchanged.
  void grow(std::size_t capacity);

  // The non-terminal nodes that are reachable from `root`. The next call overwrites them.
  std::span<const NodeIndex> collectDescendants(Edge root);

  template <class Visit>
  void forEachAllocated(Visit visit) const {
    for (std::size_t word = 0; word < allocated_.size(); ++word) {
      for (Word bits = allocated_[word] & ~Word{word == 0}; bits != 0; bits &= bits - 1)
        visit(getLowestIndex(word, bits));
    }
  }

 private:
  using Word = std::uint64_t;
  using Bitset = std::vector<Word>;
  static constexpr unsigned kWordBits = 64;
  static constexpr NodeIndex kNoIndex = ~NodeIndex{0};

  static bool testBit(const Bitset& bitset, NodeIndex index) {
    return ((bitset[index / kWordBits] >> (index % kWordBits)) & 1U) != 0;
  }
  static void setBit(Bitset& bitset, NodeIndex index) {
    bitset[index / kWordBits] |= Word{1} << (index % kWordBits);
  }
  static NodeIndex getLowestIndex(std::size_t word, Word bits) {
    return static_cast<NodeIndex>(word * kWordBits) +
           static_cast<NodeIndex>(std::countr_zero(bits));
  }
  static std::uint64_t hashNode(Level level, Edge low, Edge high) {
    return hashTriple(std::to_underlying(low), std::to_underlying(high), level);
  }
  [[nodiscard]] std::uint32_t getSlotIndex(std::uint64_t hash) const {
    return static_cast<std::uint32_t>(hash >> hashShift_);
  }
  [[nodiscard]] std::uint32_t getNextSlotIndex(std::uint32_t slot) const {
    return (slot + 1) & (2 * indexMask_ + 1);
  }
  [[nodiscard]] std::uint32_t getTag(std::uint64_t hash) const {
    return static_cast<std::uint32_t>(hash) & ~indexMask_;
  }

  std::size_t markDescendants(NodeIndex index);
  void clearMarks();
  void fillUniqueTable();
  void insertNode(NodeIndex index, std::uint64_t hash);
  void insertPendingNodes();

  ZeroedArray<Node> nodes_;
  ZeroedArray<std::uint32_t> slots_;  // two for each node; 0 is empty
  std::uint32_t indexMask_ = 0;
  unsigned hashShift_ = 0;
  Bitset allocated_;
  Bitset marks_;                   // between traversals, only the terminal is marked
  std::size_t firstFreeWord_ = 0;  // no earlier word of `allocated_` has a free node
  std::size_t freeCount_;
  NodeIndex newestIndex_ = kNoIndex;
  std::array<std::pair<NodeIndex, std::uint64_t>, 8> pendingNodes_{};  // with their hashes
  std::size_t pendingCount_ = 0;
  std::vector<NodeIndex> descendants_;
};

inline NodeIndex NodeTable::allocate() {
  while (~allocated_[firstFreeWord_] == 0) ++firstFreeWord_;
  Word& bits = allocated_[firstFreeWord_];
  const NodeIndex index = getLowestIndex(firstFreeWord_, ~bits);
  bits |= bits + 1;
  --freeCount_;
  return index;
}

inline void NodeTable::insertNode(NodeIndex index, std::uint64_t hash) {
  std::uint32_t slot = getSlotIndex(hash);
  while (slots_[slot] != 0) slot = getNextSlotIndex(slot);
  slots_[slot] = getTag(hash) | index;
}

inline void NodeTable::insertPendingNodes() {
  for (const auto& [index, hash] : std::span(pendingNodes_).first(std::exchange(pendingCount_, 0)))
    insertNode(index, hash);
}

inline NodeIndex NodeTable::findOrAdd(Level level, Edge low, Edge high) {
  const std::uint64_t hash = hashNode(level, low, high);
  std::uint32_t slot = getSlotIndex(hash);
  __builtin_prefetch(&slots_[slot]);
  const bool isNew = getNodeIndex(low) == newestIndex_ || getNodeIndex(high) == newestIndex_;
  if (!isNew || pendingCount_ == pendingNodes_.size()) insertPendingNodes();
  for (; !isNew && slots_[slot] != 0; slot = getNextSlotIndex(slot)) {
    const NodeIndex index = slots_[slot] ^ getTag(hash);
    if (index > indexMask_) continue;
    if (const Node& node = nodes_[index];
        node.low == low && node.high == high && node.level == level)
      return index;
  }
  newestIndex_ = allocate();
  nodes_[newestIndex_] = {level, low, high, 0};
  pendingNodes_[pendingCount_++] = {newestIndex_, hash};
  return newestIndex_;
}

}  // namespace tactus::detail::bdd
