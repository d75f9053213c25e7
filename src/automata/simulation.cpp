#include "automata/simulation.hpp"

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "automata/bisimulation.hpp"

namespace tactus::detail::automata {
namespace {

// The limit on states times edges, which estimates the cost of one iteration.
constexpr std::size_t kMaxSize = 4'000'000;

enum class Direction : std::uint8_t { Forward, Backward };

SymbolicAutomaton reverseAutomaton(const SymbolicAutomaton& automaton) {
  SymbolicAutomaton result(automaton.size());
  for (const AutomatonState state : automaton.getIds()) {
    result[state].isAccepting = automaton[state].isAccepting;
    for (const SymbolicEdge& edge : automaton[state].edges)
      result[edge.target].edges.push_back({state, edge.label});
  }
  return result;
}

class Simulation {
 public:
  // Computes the simulation on the edges of `along`. `reverse` has the same edges reversed.
  Simulation(const SymbolicAutomaton& along, const SymbolicAutomaton& reverse, Direction direction,
             base::Budget& budget)
      : along_(along), size_(along.size()), relation_(size_ * size_) {
    for (const AutomatonState simulated : along.getIds()) {
      for (const AutomatonState simulating : along.getIds()) {
        const bool violatesInitialState = direction == Direction::Backward &&
                                          simulated == kInitialState && simulating != simulated;
        getEntry(simulated, simulating) = !violatesInitialState && (along[simulating].isAccepting ||
                                                                    !along[simulated].isAccepting)
                                              ? 1
                                              : 0;
      }
    }
    // States are numbered breadth first, so this order usually visits a target before its source.
    std::vector<std::uint8_t> isStale(size_, 1);
    for (bool isStable = false; !isStable;) {
      isStable = true;
      for (std::size_t i = 0; i < size_; ++i) {
        const std::size_t target = direction == Direction::Forward ? size_ - 1 - i : i;
        if (std::exchange(isStale[target], 0) == 0) continue;
        budget.poll();
        isStable = false;
        refine(base::toId<AutomatonState>(target), reverse, isStale);
      }
    }
  }

  [[nodiscard]] bool isSimulatedBy(AutomatonState simulated, AutomatonState simulating) const {
    return relation_[base::toIndex(simulated) * size_ + base::toIndex(simulating)] != 0;
  }
  [[nodiscard]] bool isStrictlySimulatedBy(AutomatonState one, AutomatonState other) const {
    return isSimulatedBy(one, other) && !isSimulatedBy(other, one);
  }

  [[nodiscard]] StateMap computeClasses() const {
    StateMap first(size_);
    for (const AutomatonState state : along_.getIds()) {
      std::size_t other = 0;
      while (!isSimulatedBy(state, base::toId<AutomatonState>(other)) ||
             !isSimulatedBy(base::toId<AutomatonState>(other), state))
        ++other;
      first[state] = base::toId<AutomatonState>(other);
    }
    return first;
  }

  // Returns whether a label has changed.
  bool pruneEdges(SymbolicAutomaton& automaton) const {
    bool hasChanged = false;
    for (SymbolicState& state : automaton) {
      for (SymbolicEdge& edge : state.edges) {
        const bdd::Bdd previous = edge.label;
        for (const SymbolicEdge& other : state.edges) {
          if (isStrictlySimulatedBy(edge.target, other.target)) edge.label -= other.label;
        }
        hasChanged = hasChanged || edge.label != previous;
      }
      std::erase_if(state.edges, [](const SymbolicEdge& edge) { return edge.label.isFalse(); });
    }
    return hasChanged;
  }

 private:
  std::uint8_t& getEntry(AutomatonState simulated, AutomatonState simulating) {
    return relation_[base::toIndex(simulated) * size_ + base::toIndex(simulating)];
  }

  // A state simulates the source of an edge to `target` only if it has matching edges.
  void refine(AutomatonState target, const SymbolicAutomaton& reverse,
              std::vector<std::uint8_t>& isStale) {
    for (const AutomatonState simulating : along_.getIds()) {
      std::optional<bdd::Bdd> matchingLetters;
      for (const SymbolicEdge& back : reverse[target].edges) {
        if (back.target == simulating || !isSimulatedBy(back.target, simulating)) continue;
        if (!matchingLetters) matchingLetters = computeMatchingLetters(simulating, target);
        if (back.label.implies(*matchingLetters)) continue;
        getEntry(back.target, simulating) = 0;
        isStale[base::toIndex(back.target)] = 1;
      }
    }
  }

  [[nodiscard]] bdd::Bdd computeMatchingLetters(AutomatonState state, AutomatonState target) const {
    bdd::Bdd letters;
    for (const SymbolicEdge& edge : along_[state].edges) {
      if (isSimulatedBy(target, edge.target)) letters |= edge.label;
    }
    return letters;
  }

  const SymbolicAutomaton& along_;
  std::size_t size_;
  std::vector<std::uint8_t> relation_;
};

// Returns whether the automaton has changed.
bool reduceInDirection(SymbolicAutomaton& automaton, Direction direction, base::Budget& budget) {
  SymbolicAutomaton back = reverseAutomaton(automaton);
  const bool isForward = direction == Direction::Forward;
  SymbolicAutomaton& along = isForward ? automaton : back;
  const Simulation simulation(along, isForward ? back : automaton, direction, budget);
  const StateMap classes = simulation.computeClasses();
  bool hasChanged = simulation.pruneEdges(along);
  for (const AutomatonState state : classes.getIds())
    hasChanged = hasChanged || classes[state] != state;
  if (!hasChanged) return false;
  automaton = isForward ? buildQuotient(automaton, classes)
                        : trimAutomaton(buildQuotient(reverseAutomaton(back), classes));
  return true;
}

}  // namespace

SymbolicAutomaton reduceBySimulation(SymbolicAutomaton automaton, base::Budget& budget) {
  const auto isTooLarge = [&] { return automaton.size() * countEdges(automaton) > kMaxSize; };
  if (automaton.size() == 1) return automaton;
  if (isDeterministic(automaton)) return reduceByBisimulation(automaton, budget);
  if (isTooLarge()) automaton = reduceByBisimulation(automaton, budget);
  if (isTooLarge()) return automaton;
  while (automaton.size() > 1) {
    const std::size_t previous = automaton.size();
    reduceInDirection(automaton, Direction::Forward, budget);
    if (isDeterministic(automaton) || !reduceInDirection(automaton, Direction::Backward, budget))
      break;
    if (automaton.size() == previous) {
      reduceInDirection(automaton, Direction::Forward, budget);
      if (automaton.size() == previous) break;
    }
  }
  return automaton;
}

}  // namespace tactus::detail::automata
