// And-inverter graphs (AIGs): Boolean functions as a DAG of two-input AND gates with complemented
// edges. Structural hashing gives equal gates one node. A gate's fanins precede it, so the order of
// node ids is topological.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/ids.hpp"
#include "base/interning.hpp"

namespace tactus::detail::aig {

enum class NodeId : std::uint32_t {};
// Twice the node id, plus one if it is complemented. Node 0 is the constant false.
enum class Literal : std::uint32_t { False = 0, True = 1 };

constexpr Literal makeLiteral(NodeId node) {
  return Literal{2 * base::toIndex(node)};  // NOLINT(*EnumCastOutOfRange): a literal is a number
}
constexpr NodeId getNode(Literal literal) {
  return NodeId{base::toIndex(literal) / 2};
}
constexpr bool isComplemented(Literal literal) {
  return base::toIndex(literal) % 2 != 0;
}
constexpr Literal complementIf(Literal literal, bool condition) {
  return Literal{base::toIndex(literal) ^ (condition ? 1U : 0U)};
}
constexpr Literal operator~(Literal literal) {
  return complementIf(literal, true);
}

using Fanins = std::array<Literal, 2>;

class Graph {
 public:
  // A node without fanins: an input, or the current value of a latch.
  Literal createVariable() { return makeLiteral(nodes_.add({})); }

  // These fold constants and repeated operands.
  Literal makeAnd(Literal left, Literal right);
  Literal makeOr(Literal left, Literal right) { return ~makeAnd(~left, ~right); }
  Literal makeXor(Literal left, Literal right) { return makeIte(left, ~right, right); }
  Literal makeIte(Literal condition, Literal ifTrue, Literal ifFalse);

  // Includes the constant, the variables, and gates that nothing uses.
  [[nodiscard]] std::size_t getNodeCount() const { return nodes_.size(); }
  [[nodiscard]] bool isGate(NodeId node) const { return nodes_[node][0] != Literal::False; }
  // The greater literal is first.
  [[nodiscard]] Fanins getFanins(NodeId gate) const { return nodes_[gate]; }
  // The gates in the transitive fanin of `roots`, in topological order.
  [[nodiscard]] std::vector<NodeId> listGates(std::span<const Literal> roots) const;

 private:
  base::IdVector<NodeId, Fanins> nodes_{1};
  base::HashMap<std::uint64_t, NodeId> gatesByFanins_;
};

// The image of each node of one graph in another.
class NodeMap {
 public:
  explicit NodeMap(const Graph& source) : images_(source.getNodeCount(), Literal::False) {}

  void setImage(Literal literal, Literal image) {
    images_[getNode(literal)] = complementIf(image, isComplemented(literal));
  }
  Literal operator[](Literal literal) const {
    return complementIf(images_[getNode(literal)], isComplemented(literal));
  }
  // Copies the gates of `roots` to `target`. Their variables must have images.
  void copyGates(const Graph& source, std::span<const Literal> roots, Graph& target);

 private:
  base::IdVector<NodeId, Literal> images_;
};

}  // namespace tactus::detail::aig
