#include "aig/resubstitution.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <optional>
#include <random>
#include <utility>
#include <vector>

namespace tactus::detail::aig {
namespace {

constexpr std::size_t kWordBits = 64;
constexpr std::size_t kWordCount = 8;
constexpr std::size_t kPatternCount = kWordCount * kWordBits;
constexpr std::size_t kMaxNewGates = 3;
// Each level of the search extends only the divisors that decide the most patterns.
constexpr std::size_t kMaxBranchCount = 6;
constexpr std::size_t kMaxAttemptsPerNode = 4;

// A node's value in each pattern. Unlike `std::bitset`, it allows a test to stop at the first word.
struct Signature {
  template <class Operation>
  [[nodiscard]] Signature combineWith(const Signature& other, Operation operation) const {
    Signature result;
    std::ranges::transform(words, other.words, result.words.begin(), operation);
    return result;
  }
  Signature operator&(const Signature& other) const { return combineWith(other, std::bit_and()); }
  Signature operator|(const Signature& other) const { return combineWith(other, std::bit_or()); }
  Signature operator^(const Signature& other) const { return combineWith(other, std::bit_xor()); }
  Signature operator~() const {
    return combineWith(*this, [](std::uint64_t word, std::uint64_t) { return ~word; });
  }

  void setBit(std::size_t index, bool value) {
    const std::uint64_t mask = std::uint64_t{1} << (index % kWordBits);
    std::uint64_t& word = words.at(index / kWordBits);
    word = value ? word | mask : word & ~mask;
  }
  [[nodiscard]] std::size_t countBits() const {
    std::size_t count = 0;
    for (const std::uint64_t word : words) count += static_cast<std::size_t>(std::popcount(word));
    return count;
  }

  std::array<std::uint64_t, kWordCount> words = {};
};

class Signatures {
 public:
  explicit Signatures(std::size_t nodeCount) : values_(nodeCount) {}

  Signature& operator[](NodeId node) { return values_.getOrGrow(node); }
  [[nodiscard]] Signature getValue(Literal literal) const {
    return isComplemented(literal) ? ~values_[getNode(literal)] : values_[getNode(literal)];
  }
  [[nodiscard]] bool isFalseOn(Literal literal, const Signature& patterns) const {
    const std::uint64_t mask = isComplemented(literal) ? ~std::uint64_t{0} : 0;
    return std::ranges::equal(values_[getNode(literal)].words, patterns.words,
                              [&](std::uint64_t value, std::uint64_t selected) {
                                return ((value ^ mask) & selected) == 0;
                              });
  }
  void simulateGate(const Graph& graph, NodeId gate) {
    const auto [left, right] = graph.getFanins(gate);
    const Signature value = getValue(left) & getValue(right);
    values_.getOrGrow(gate) = value;
  }

 private:
  base::IdVector<NodeId, Signature> values_;
};

// `seed`, with each link applied in turn. Any function of that form has one gate for each link.
struct GateChain {
  struct Link {
    Literal operand;
    bool isDisjunction;
  };
  Literal seed;
  std::vector<Link> links = {};
};

class Resubstitution {
 public:
  Resubstitution(Circuit& circuit, const CircuitEncoding& encoding, bdd::Bdd reachableStates,
                 std::uint64_t tickLimit)
      : circuit_(circuit),
        encoding_(encoding),
        reachableStates_(std::move(reachableStates)),
        tickLimit_(tickLimit),
        firstGate_(1 + circuit.inputs.size() + circuit.latches.size()),
        functions_(encoding.encodeLiterals(circuit.graph, circuit.listRoots())),
        signatures_(firstGate_) {
    for (std::size_t i = 0; i < kPatternCount; ++i) addPattern(reachableStates_);
    simulateCircuit();
  }

  void runPasses(std::size_t maxIdlePasses) {
    for (std::size_t idlePassCount = 0; idlePassCount < maxIdlePasses; ++idlePassCount) {
      const std::size_t nodeCount = circuit_.graph.getNodeCount();
      for (std::size_t i = nodeCount - 1; i > circuit_.inputs.size(); --i) {
        if (tickCount_ > tickLimit_) return;
        if (i < circuit_.graph.getNodeCount()) resubstituteNode(base::toId<NodeId>(i));
      }
      if (circuit_.graph.getNodeCount() < nodeCount) idlePassCount = 0;
    }
  }

 private:
  // Overwrites the oldest pattern with a random one that satisfies `condition`.
  void addPattern(const bdd::Bdd& condition) {
    const std::span<const Literal> literals = encoding_.getVariableLiterals();
    bdd::BddValuation values(literals.size());
    for (std::size_t i = 0; i < values.size(); i += 2) values[i] = random_() % 2 == 0;
    condition.repairValuation(values);
    for (std::size_t i = 0; i < values.size(); i += 2)
      signatures_[getNode(literals[i])].setBit(patternIndex_, values[i]);
    patternIndex_ = (patternIndex_ + 1) % kPatternCount;
  }

  void simulateCircuit() {
    const Graph& graph = circuit_.graph;
    fanoutCounts_ = base::IdVector<NodeId, std::size_t>(graph.getNodeCount());
    roots_ = circuit_.listRoots();
    for (const Literal root : roots_) ++fanoutCounts_[getNode(root)];
    for (std::size_t i = firstGate_; i < graph.getNodeCount(); ++i) {
      signatures_.simulateGate(graph, base::toId<NodeId>(i));
      for (const Literal fanin : graph.getFanins(base::toId<NodeId>(i)))
        ++fanoutCounts_[getNode(fanin)];
    }
  }

  // Marks the transitive fanout of `node`, and returns the patterns in which some root observes it.
  Signature computeCareSet(NodeId node, std::vector<bool>& isExcluded) {
    const Graph& graph = circuit_.graph;
    Signatures flipped = signatures_;
    flipped[node] = ~flipped[node];
    isExcluded[base::toIndex(node)] = true;
    for (std::size_t i = firstGate_; i < graph.getNodeCount(); ++i) {
      if (std::ranges::none_of(graph.getFanins(base::toId<NodeId>(i)), [&](Literal fanin) {
            return isExcluded[base::toIndex(getNode(fanin))];
          }))
        continue;
      isExcluded[i] = true;
      flipped.simulateGate(graph, base::toId<NodeId>(i));
    }
    Signature careSet;
    for (const Literal root : roots_)
      careSet = careSet | (flipped.getValue(root) ^ signatures_.getValue(root));
    return careSet;
  }

  // Marks and counts the gates that only `node` uses, and `node` itself.
  std::size_t markFanoutFreeCone(NodeId node, std::vector<bool>& isExcluded) const {
    if (!circuit_.graph.isGate(node)) return 0;
    base::HashMap<NodeId, std::size_t> removedFanoutCounts;
    std::vector<NodeId> cone{node};
    for (std::size_t i = 0; i < cone.size(); ++i) {
      isExcluded[base::toIndex(cone[i])] = true;
      for (const Literal literal : circuit_.graph.getFanins(cone[i])) {
        const NodeId fanin = getNode(literal);
        if (circuit_.graph.isGate(fanin) && ++removedFanoutCounts[fanin] == fanoutCounts_[fanin])
          cone.push_back(fanin);
      }
    }
    return cone.size();
  }

  // A chain of at most `gateLimit` gates that is true on `onSet` and false on `offSet`.
  // NOLINTNEXTLINE(misc-no-recursion): at most `kMaxNewGates` deep
  std::optional<GateChain> findChain(const Signature& onSet, const Signature& offSet,
                                     std::size_t gateLimit) {
    tickCount_ += divisors_.size();
    std::vector<std::pair<std::size_t, GateChain::Link>> links;
    for (const Literal divisor : divisors_) {
      const bool coversOnSet = signatures_.isFalseOn(~divisor, onSet);
      if (gateLimit == 0 && !coversOnSet) continue;
      const bool avoidsOffSet = signatures_.isFalseOn(divisor, offSet);
      if (coversOnSet && avoidsOffSet) return GateChain{divisor};
      if (gateLimit == 0 || coversOnSet == avoidsOffSet) continue;
      const Signature value = signatures_.getValue(divisor);
      const std::size_t decidedCount = (avoidsOffSet ? onSet & value : offSet & ~value).countBits();
      if (decidedCount > 0) links.push_back({decidedCount, {divisor, avoidsOffSet}});
    }
    std::ranges::stable_sort(links, std::greater(), [](const auto& link) { return link.first; });
    links.resize(std::min(links.size(), kMaxBranchCount));
    for (const auto& [decidedCount, link] : links) {
      const Signature value = signatures_.getValue(link.operand);
      std::optional<GateChain> chain = link.isDisjunction
                                           ? findChain(onSet & ~value, offSet, gateLimit - 1)
                                           : findChain(onSet, offSet & value, gateLimit - 1);
      if (!chain) continue;
      chain->links.push_back(link);
      return chain;
    }
    return std::nullopt;
  }

  std::optional<GateChain> findReplacement(NodeId node) {
    const std::size_t nodeCount = circuit_.graph.getNodeCount();
    std::vector<bool> isExcluded(nodeCount);
    const Signature careSet = computeCareSet(node, isExcluded);
    // Nodes of the fanout-free cone may be divisors of a replacement without gates.
    std::vector<bool> isFreed = isExcluded;
    const std::size_t freedCount = markFanoutFreeCone(node, isFreed);
    const Signature value = signatures_[node];
    for (std::size_t gateLimit = 0; gateLimit <= std::min(freedCount, kMaxNewGates); ++gateLimit) {
      if (gateLimit <= 1) selectDivisors(gateLimit == 0 ? isExcluded : isFreed);
      if (auto chain = findChain(value & careSet, ~value & careSet, gateLimit)) return chain;
    }
    return std::nullopt;
  }

  // The order is random, so that passes differ, except that constants are first.
  void selectDivisors(const std::vector<bool>& isExcluded) {
    divisors_ = {Literal::False, Literal::True};
    for (std::size_t i = 1; i < isExcluded.size(); ++i) {
      const auto node = base::toId<NodeId>(i);
      if (isExcluded[i] || fanoutCounts_[node] == 0) continue;
      for (const Literal divisor : {makeLiteral(node), ~makeLiteral(node)}) {
        divisors_.push_back(divisor);
        std::swap(divisors_.back(), divisors_[2 + random_() % (divisors_.size() - 2)]);
      }
    }
  }

  // A copy in which `chain` replaces `node`, and which has only the gates that outputs depend on.
  [[nodiscard]] Circuit rebuildCircuit(NodeId node, const GateChain& chain) const {
    Circuit replaced = circuit_;
    Literal replacement = chain.seed;
    for (const auto [operand, isDisjunction] : chain.links) {
      replacement = isDisjunction ? replaced.graph.makeOr(operand, replacement)
                                  : replaced.graph.makeAnd(operand, replacement);
    }
    NodeMap images(circuit_.graph);
    for (std::size_t i = 0; i < firstGate_; ++i)
      images.setImage(makeLiteral(base::toId<NodeId>(i)), makeLiteral(base::toId<NodeId>(i)));
    images.setImage(makeLiteral(node), replacement);
    for (const NodeId gate : circuit_.graph.listGates(circuit_.listRoots())) {
      const auto [left, right] = circuit_.graph.getFanins(gate);
      if (gate != node)
        images.setImage(makeLiteral(gate), replaced.graph.makeAnd(images[left], images[right]));
    }
    for (Latch& latch : replaced.latches) latch.next = images[latch.next];
    for (Signal& output : replaced.outputs) output.literal = images[output.literal];
    return sweepCircuit(replaced, UnusedLatches::Kept);
  }

  // The reachable valuations in which an output, or the next value of a used latch, has changed.
  [[nodiscard]] bdd::Bdd findDifference(const Circuit& candidate) const {
    const std::vector<Literal> roots = candidate.listRoots();
    const std::vector<bdd::Bdd> functions = encoding_.encodeLiterals(candidate.graph, roots);
    std::vector<NodeId> cone =
        computeConeOfInfluence(candidate, std::span(roots).subspan(candidate.latches.size()));
    base::makeSet(cone);
    for (std::size_t i = 0; i < roots.size(); ++i) {
      const bool isUsed = i >= candidate.latches.size() ||
                          base::setContains(cone, getNode(candidate.latches[i].literal));
      if (!isUsed || functions[i] == functions_[i]) continue;
      bdd::Bdd difference = (functions[i] ^ functions_[i]) & reachableStates_;
      if (!difference.isFalse()) return difference;
    }
    return {};
  }

  void resubstituteNode(NodeId node) {
    for (std::size_t i = 0; i < kMaxAttemptsPerNode && fanoutCounts_[node] > 0; ++i) {
      encoding_.getManager().getBudget().poll();
      const std::optional<GateChain> chain = findReplacement(node);
      if (!chain || isCurrentGate(node, *chain)) return;
      // A rebuild costs as much as this many visits of each node.
      constexpr std::size_t kTicksPerRebuiltNode = 50;
      tickCount_ += kTicksPerRebuiltNode * circuit_.graph.getNodeCount();
      Circuit candidate = rebuildCircuit(node, *chain);
      const bdd::Bdd difference = findDifference(candidate);
      if (difference.isFalse()) {
        circuit_ = std::move(candidate);
        return simulateCircuit();
      }
      addPattern(difference);
      simulateCircuit();
    }
  }

  [[nodiscard]] bool isCurrentGate(NodeId node, const GateChain& chain) const {
    if (chain.links.size() != 1 || chain.links[0].isDisjunction) return false;
    const Literal operand = chain.links[0].operand;
    return circuit_.graph.getFanins(node) ==
           Fanins{std::max(operand, chain.seed), std::min(operand, chain.seed)};
  }

  Circuit& circuit_;
  const CircuitEncoding& encoding_;
  bdd::Bdd reachableStates_;
  std::uint64_t tickLimit_;
  std::uint64_t tickCount_ = 0;
  std::size_t firstGate_;
  std::vector<bdd::Bdd> functions_;  // of the original roots
  std::vector<Literal> roots_;
  Signatures signatures_;
  base::IdVector<NodeId, std::size_t> fanoutCounts_;
  std::vector<Literal> divisors_;
  std::size_t patternIndex_ = 0;
  std::mt19937 random_;
};

}  // namespace

void resubstituteNodes(Circuit& circuit, const CircuitEncoding& encoding,
                       const bdd::Bdd& reachableStates, std::size_t maxIdlePasses,
                       std::uint64_t tickLimit) {
  Resubstitution(circuit, encoding, reachableStates, tickLimit).runPasses(maxIdlePasses);
}

}  // namespace tactus::detail::aig
