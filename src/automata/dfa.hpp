// A deterministic automaton on non-empty finite words, whose transitions are multi-terminal BDDs,
// as in Duret-Lutz, Zhu, Piterman, De Giacomo and Vardi, "Engineering an LTLf synthesis tool". A
// word is accepted iff its last transition is accepting.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "automata/symbolic_automaton.hpp"
#include "base/budget.hpp"
#include "base/interning.hpp"
#include "bdd/bdd.hpp"

namespace tactus::detail::automata {

// A node of a `Dfa`: a terminal, which is a transition, or else the index of a branch.
class DfaNode {
 public:
  DfaNode() = default;
  static DfaNode makeTerminal(AutomatonState target, bool isAccepting) {
    return DfaNode((std::to_underlying(target) << 2U) | (isAccepting ? 3U : 1U));
  }
  static DfaNode makeBranch(std::size_t index) {
    return DfaNode(static_cast<std::uint32_t>(index) << 1U);
  }

  [[nodiscard]] bool isTerminal() const { return (bits_ & 1U) != 0; }
  [[nodiscard]] bool isAccepting() const { return (bits_ & 2U) != 0; }
  [[nodiscard]] AutomatonState getTarget() const { return AutomatonState{bits_ >> 2U}; }
  [[nodiscard]] std::size_t getBranchIndex() const { return bits_ >> 1U; }
  [[nodiscard]] std::uint32_t getBits() const { return bits_; }
  auto operator<=>(const DfaNode&) const = default;

 private:
  explicit DfaNode(std::uint32_t bits) : bits_(bits) {}

  std::uint32_t bits_ = 1;
};

// It is complete, state 0 is initial, and every state is reachable.
struct Dfa {
  struct Branch {
    bdd::BddVariable variable;  // less than those below it
    DfaNode low;
    DfaNode high;

    bool operator==(const Branch&) const = default;
  };

  std::vector<Branch> branches;  // each after its children
  base::IdVector<AutomatonState, DfaNode> roots;

  // The state, if there is one, whose only transition is a loop with that acceptance.
  [[nodiscard]] AutomatonState findSink(bool isAccepting) const;
};

// The unique table of a `Dfa` that is being built.
class DfaBuilder {
 public:
  DfaNode makeBranch(bdd::BddVariable variable, DfaNode low, DfaNode high);
  [[nodiscard]] Dfa& getDfa() { return dfa_; }
  // Keeps the memory.
  void clear();

 private:
  struct BranchHash {
    std::size_t operator()(const Dfa::Branch& branch) const;
  };

  Dfa dfa_;
  base::HashMap<Dfa::Branch, DfaNode, BranchHash> nodes_;
};

// Moore's partition refinement.
Dfa minimizeDfa(const Dfa& dfa, base::Budget& budget);
// The intersection of the two languages, or else their union.
Dfa buildDfaProduct(const Dfa& left, const Dfa& right, bool isIntersection, base::Budget& budget);

// An accepting edge has priority 0, and any other has 1. Rejecting edges to a rejecting sink are
// left out, and so is that sink if nothing else leads to it.
SymbolicAutomaton convertDfa(const Dfa& dfa, bdd::Manager& manager);

}  // namespace tactus::detail::automata
