#include "automata/dfa.hpp"

#include <algorithm>
#include <new>

#include "bdd/manager.hpp"

namespace tactus::detail::automata {
namespace {

// So that a `DfaNode` has room for the index of a branch or a state.
constexpr std::size_t kMaxBranchCount = std::size_t{1} << 29U;

class DfaProduct {
 public:
  DfaProduct(const Dfa& left, const Dfa& right, bool isIntersection, base::Budget& budget)
      : left_(left),
        right_(right),
        budget_(budget),
        isIntersection_(isIntersection),
        leftSink_(left.findSink(!isIntersection)),
        rightSink_(right.findSink(!isIntersection)) {}

  Dfa build() {
    internState(kInitialState, kInitialState);
    base::IdVector<AutomatonState, DfaNode>& roots = builder_.getDfa().roots;
    while (roots.size() < pairs_.size()) {
      const auto [left, right] = pairs_[roots.size()];
      roots.add(left == kNoState ? makeSinkTerminal()
                                 : apply(left_.roots[left], right_.roots[right]));
    }
    return std::move(builder_.getDfa());
  }

 private:
  static std::uint64_t makeKey(std::uint32_t left, std::uint32_t right) {
    return (std::uint64_t{left} << 32U) | right;
  }

  // All pairs with a sink that decides the result are one state.
  AutomatonState internState(AutomatonState left, AutomatonState right) {
    if (left == leftSink_ || right == rightSink_) left = right = kNoState;
    const auto [entry, isNew] =
        states_.try_emplace(makeKey(base::toIndex(left), base::toIndex(right)),
                            base::toId<AutomatonState>(pairs_.size()));
    if (isNew) pairs_.emplace_back(left, right);
    return entry->second;
  }

  DfaNode makeSinkTerminal() {
    return DfaNode::makeTerminal(internState(kNoState, kNoState), !isIntersection_);
  }

  [[nodiscard]] bool isDecisive(DfaNode node, AutomatonState sink) const {
    return node.isTerminal() && node.getTarget() == sink && node.isAccepting() != isIntersection_;
  }

  // NOLINTNEXTLINE(misc-no-recursion): once for each variable, as the operations on BDDs do
  DfaNode apply(DfaNode left, DfaNode right) {
    if (isDecisive(left, leftSink_) || isDecisive(right, rightSink_)) return makeSinkTerminal();
    if (left.isTerminal() && right.isTerminal()) {
      return DfaNode::makeTerminal(internState(left.getTarget(), right.getTarget()),
                                   isIntersection_ ? left.isAccepting() && right.isAccepting()
                                                   : left.isAccepting() || right.isAccepting());
    }
    const std::uint64_t key = makeKey(left.getBits(), right.getBits());
    if (const auto entry = results_.find(key); entry != results_.end()) return entry->second;
    budget_.poll();
    const auto getBranch = [](const Dfa& dfa, DfaNode node) {
      return node.isTerminal() ? Dfa::Branch{bdd::BddVariable{~0U}, node, node}
                               : dfa.branches[node.getBranchIndex()];
    };
    Dfa::Branch a = getBranch(left_, left);
    Dfa::Branch b = getBranch(right_, right);
    if (a.variable > b.variable) a = {b.variable, left, left};
    if (b.variable > a.variable) b = {a.variable, right, right};
    const DfaNode low = apply(a.low, b.low);
    const DfaNode result = builder_.makeBranch(a.variable, low, apply(a.high, b.high));
    results_.emplace(key, result);
    return result;
  }

  const Dfa& left_;
  const Dfa& right_;
  base::Budget& budget_;
  bool isIntersection_;
  AutomatonState leftSink_;
  AutomatonState rightSink_;
  DfaBuilder builder_;
  std::vector<std::pair<AutomatonState, AutomatonState>> pairs_;
  base::HashMap<std::uint64_t, AutomatonState> states_;
  base::HashMap<std::uint64_t, DfaNode> results_;
};

// For each terminal below a node, in ascending order, the valuations that lead to it.
using TerminalGuards = std::vector<std::pair<DfaNode, bdd::Bdd>>;

TerminalGuards mergeTerminalGuards(const bdd::Bdd& condition, const TerminalGuards& low,
                                   const TerminalGuards& high) {
  TerminalGuards merged;
  merged.reserve(std::max(low.size(), high.size()));
  const bdd::Bdd never;
  for (auto l = low.begin(), h = high.begin(); l != low.end() || h != high.end();) {
    const DfaNode terminal =
        h == high.end() || (l != low.end() && l->first < h->first) ? l->first : h->first;
    const bdd::Bdd& ifFalse = l != low.end() && l->first == terminal ? (l++)->second : never;
    const bdd::Bdd& ifTrue = h != high.end() && h->first == terminal ? (h++)->second : never;
    merged.emplace_back(terminal, condition.ite(ifTrue, ifFalse));
  }
  return merged;
}

}  // namespace

AutomatonState Dfa::findSink(bool isAccepting) const {
  for (const AutomatonState state : base::makeIdRange<AutomatonState>(roots.size())) {
    if (roots[state] == DfaNode::makeTerminal(state, isAccepting)) return state;
  }
  return kNoState;
}

std::size_t DfaBuilder::BranchHash::operator()(const Dfa::Branch& branch) const {
  const std::uint64_t hash = bdd::hashTriple(std::to_underlying(branch.variable),
                                             branch.low.getBits(), branch.high.getBits());
  return static_cast<std::uint32_t>(hash >> 32U);
}

DfaNode DfaBuilder::makeBranch(bdd::BddVariable variable, DfaNode low, DfaNode high) {
  if (low == high) return low;
  if (dfa_.branches.size() == kMaxBranchCount) throw std::bad_alloc();
  const auto [entry, isNew] =
      nodes_.try_emplace({variable, low, high}, DfaNode::makeBranch(dfa_.branches.size()));
  if (isNew) dfa_.branches.push_back(entry->first);
  return entry->second;
}

void DfaBuilder::clear() {
  dfa_.branches.clear();
  dfa_.roots = {};
  nodes_.clear();
}

// Each round rebuilds the transitions with classes as targets, so that equal signatures are equal
// nodes. Classes are numbered by their first state, so the last round builds the quotient.
Dfa minimizeDfa(const Dfa& dfa, base::Budget& budget) {
  StateMap classes(dfa.roots.size());
  std::vector<DfaNode> copies(dfa.branches.size());
  const auto getCopy = [&](DfaNode node) {
    return node.isTerminal() ? DfaNode::makeTerminal(classes[node.getTarget()], node.isAccepting())
                             : copies[node.getBranchIndex()];
  };
  DfaBuilder builder;
  base::HashMap<std::uint32_t, AutomatonState> classesByRoot;
  for (std::size_t classCount = 1;; classCount = classesByRoot.size()) {
    builder.clear();
    classesByRoot.clear();
    for (std::size_t index = 0; index < copies.size(); ++index) {
      budget.poll();
      const Dfa::Branch& branch = dfa.branches[index];
      copies[index] =
          builder.makeBranch(branch.variable, getCopy(branch.low), getCopy(branch.high));
    }
    StateMap refined;
    for (const DfaNode root : dfa.roots) {
      budget.poll();
      const auto [entry, isNew] = classesByRoot.try_emplace(
          getCopy(root).getBits(), base::toId<AutomatonState>(classesByRoot.size()));
      if (isNew) builder.getDfa().roots.add(getCopy(root));
      refined.add(entry->second);
    }
    if (classesByRoot.size() == classCount) return std::move(builder.getDfa());
    if (classesByRoot.size() == dfa.roots.size()) return dfa;
    classes = std::move(refined);
  }
}

Dfa buildDfaProduct(const Dfa& left, const Dfa& right, bool isIntersection, base::Budget& budget) {
  return DfaProduct(left, right, isIntersection, budget).build();
}

SymbolicAutomaton convertDfa(const Dfa& dfa, bdd::Manager& manager) {
  const AutomatonState sink = dfa.findSink(false);
  std::vector<TerminalGuards> guards;
  guards.reserve(dfa.branches.size());
  const auto getGuards = [&](DfaNode node, TerminalGuards& storage) -> const TerminalGuards& {
    if (!node.isTerminal()) return guards[node.getBranchIndex()];
    storage.clear();
    if (node.isAccepting() || node.getTarget() != sink) storage.emplace_back(node, bdd::Bdd(true));
    return storage;
  };
  TerminalGuards low;
  TerminalGuards high;
  for (const Dfa::Branch& branch : dfa.branches) {
    guards.push_back(mergeTerminalGuards(manager.makeLiteral(branch.variable),
                                         getGuards(branch.low, low), getGuards(branch.high, high)));
  }
  SymbolicAutomaton automaton;
  std::vector<AutomatonState> queue{kInitialState};
  StateMap numbers(dfa.roots.size(), kNoState);
  numbers[kInitialState] = kInitialState;
  while (automaton.size() < queue.size()) {
    SymbolicState state;
    for (const auto& [terminal, guard] : getGuards(dfa.roots[queue[automaton.size()]], low)) {
      AutomatonState& number = numbers[terminal.getTarget()];
      if (number == kNoState) {
        number = base::toId<AutomatonState>(queue.size());
        queue.push_back(terminal.getTarget());
      }
      state.edges.push_back({number, guard, games::Priority{terminal.isAccepting() ? 0U : 1U}});
    }
    automaton.add(std::move(state));
  }
  return automaton;
}

}  // namespace tactus::detail::automata
