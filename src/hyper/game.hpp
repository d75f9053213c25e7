// The parity game of a program and a formula, with explicit control and symbolic data. A location
// is a state of the parity automaton with a program counter for each copy, and a set of positions
// has a BDD for each location.
//
// At a position the automaton reads the state. Then the players choose in four stages: Even's
// agents, Odd's agents, Even's schedulers, Odd's schedulers. Even plays for the formula.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "automata/symbolic_automaton.hpp"
#include "games/semi_symbolic_arena.hpp"
#include "hyper/encoding.hpp"
#include "hyper/equality_analysis.hpp"
#include "hyper/formula_abstraction.hpp"

namespace tactus::detail::hyper {

// Two locations represent all positions at which the automaton has reached a sink.
inline constexpr std::array<games::LocationId, 2> kSinks{games::LocationId{0},
                                                         games::LocationId{1}};
constexpr games::LocationId getSink(games::Player winner) {
  return kSinks[base::toIndex(winner)];
}

inline constexpr std::size_t kStages = 4;
constexpr games::Player getStagePlayer(std::size_t stage) {
  return stage % 2 == 0 ? games::Player::Even : games::Player::Odd;
}

struct Location {
  struct Move {
    bdd::Bdd guard;          // on the state and the choices
    std::uint32_t heldMask;  // a bit for each copy
    games::LocationId target;
  };
  // The labels of a location's edges, and the guards of an edge's moves, each form a partition.
  struct AutomatonEdge {
    bdd::Bdd label;
    games::Priority priority;
    std::vector<Move> moves;
  };

  automata::AutomatonState state;
  std::span<const Pc> pcs;
  EqualityInvariant invariant;  // at all positions that a play can reach
  std::vector<AutomatonEdge> automatonEdges = {};
};

class HyperGame : public games::SemiSymbolicGame {
 public:
  // `onExpansion` runs before each location gets its edges. It may throw.
  HyperGame(const Program& program, HyperFormula& formula, bdd::Manager& manager,
            base::Budget& budget, const std::function<void()>& onExpansion = {});

  [[nodiscard]] const base::IdVector<games::LocationId, Location>& getLocations() const {
    return locations_;
  }
  [[nodiscard]] games::LocationId getInitialLocation() const { return initial_; }
  [[nodiscard]] const automata::SymbolicAutomaton& getAutomaton() const { return automaton_; }
  Encoding& getEncoding() { return encoding_; }
  // Whether the player has a choice anywhere.
  [[nodiscard]] bool hasChoice(games::Player player) const {
    return hasChoice_[base::toIndex(player)];
  }

  // The variables that are chosen at each stage.
  std::array<std::vector<bdd::BddVariable>, kStages> listChoices(games::LocationId location);
  const Effect& getEffect(const Location& location, const Location::Move& move, CopyId copy);
  // The states and choices that lead into the set.
  bdd::Bdd computePreimage(const Location& location, const Location::AutomatonEdge& automatonEdge,
                           const games::PositionSet& set);
  [[nodiscard]] std::vector<Round> listRounds(games::LocationId location) const override;
  bdd::Bdd computeControllablePredecessor(games::LocationId location, games::Player player,
                                          const games::PositionSet& set) override;

 private:
  enum class PcTupleId : std::uint32_t {};
  struct BranchCombination;

  void buildAutomaton(bdd::Manager& manager);
  games::LocationId addLocation(automata::AutomatonState state, std::span<const Pc> pcs,
                                EqualityInvariant invariant);
  std::vector<Location::AutomatonEdge> computeEdges(const Location& location);
  std::vector<BranchCombination> enumerateBranches(std::span<const Pc> pcs,
                                                   EqualityInvariant invariant);
  template <class Visit>
  void forEachChoice(const Location& location, Visit visit);

  base::Budget& budget_;
  FormulaAbstraction abstraction_;
  Encoding encoding_;
  EqualityAnalysis equalities_;
  automata::SymbolicAutomaton automaton_;  // with labels on the state
  base::IdVector<automata::AutomatonState, std::optional<games::Player>> sinkWinners_;
  base::HashMap<bdd::BddId, EqualityInvariant> labelInvariants_;  // for each label
  base::SequenceTable<PcTupleId, Pc> pcTuples_;
  base::HashMap<std::pair<automata::AutomatonState, PcTupleId>, games::LocationId> locationIds_;
  base::IdVector<games::LocationId, Location> locations_;
  std::vector<games::LocationId> worklist_;
  games::LocationId initial_ = {};
  std::array<bool, 2> hasChoice_{};
};

}  // namespace tactus::detail::hyper
