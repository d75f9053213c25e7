// The graph of the prestates and states found so far, with a refutation for each prestate that is
// known to be unsatisfiable.
//
// A prestate is a conjunction of obligations. A state is one of Builder's steps from it. The
// successors of a state are the prestates among which Refuter chooses.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "base/budget.hpp"
#include "base/ids.hpp"
#include "base/interning.hpp"
#include "logic/formula.hpp"
#include "sat/options.hpp"
#include "sat/tableau/compatible_sets.hpp"
#include "sat/tableau/obligations.hpp"
#include "sat/tableau/step.hpp"

namespace tactus::detail::sat {

enum class PrestateId : std::uint32_t {};
enum class StateId : std::uint32_t {};
enum class ObligationSet : std::uint32_t {};

inline constexpr ObligationSet kNoObligations{0};

struct Refutation {
  enum class Reason : std::uint8_t {
    Inconsistent,  // it has no state
    EarlierCore,   // each state, or one of its successors, contains an earlier core
    Unfulfilled,   // Refuter can defer one of `eventualities` for ever
    BadTrace,      // Refuter wins the parity game: he can force a bad trace
    NoPath,        // no single path satisfies all its path formulas
  };

  Reason reason = Reason::Inconsistent;
  ObligationSet core = kNoObligations;  // an unsatisfiable subset of the prestate
  ObligationSet eventualities = kNoObligations;
};

struct Prestate {
  std::span<const ObligationId> obligations;
  std::vector<StateId> states;
  std::vector<StateId> predecessors;
  std::optional<Refutation> refutation;
  bool isSafraFree = true;       // all its obligations are
  bool isFullyExpanded = false;  // every other step is subsumed by one of `states`
};

struct Successor {
  PrestateId prestate;
  ObligationSet traced;  // the targets of the state's trace edges that continue in `prestate`

  bool operator==(const Successor&) const = default;
};

struct State {
  PrestateId prestate;
  std::span<const logic::FormulaId> label;
  std::span<const NextObligation> nextObligations;
  std::span<const TraceEdge> traceEdges;
  std::vector<Successor> successors;
  std::optional<PrestateId> unsatisfiableSuccessor;
  RefinementLevel level = kFullyRefined;
  bool isSpurious = false;  // invalidated by a refinement; the same step now gives a new state
};

class Tableau {
 public:
  Tableau(Obligations& obligations, base::Budget& budget);

  PrestateId intern(std::span<const ObligationId> obligations);
  // Finds or adds the state, with its first batch of successors. Its label is part of its identity
  // only with `distinguishLabels`.
  StateId addState(PrestateId prestate, const Step& step, bool distinguishLabels);
  // The successor for `compatibleSet`, which is one of those of `state`.
  Successor internSuccessor(StateId state, const CompatibleSet& compatibleSet);

  [[nodiscard]] CompatibleSetEnumerator createEnumerator(StateId state) const;
  [[nodiscard]] bool hasAllSuccessors(StateId state) const {
    return !pendingEnumerations_.contains(state);
  }
  void addMoreSuccessors(StateId state);

  // The next obligations of `state` from which a successor gets `cube`, preferably the prestate's.
  [[nodiscard]] std::vector<NextObligation> findNextObligations(
      StateId state, std::span<const ObligationId> cube) const;
  // If `cube`, with the traces of `deferred` continuing, occurs only in an abstract successor of
  // `state` that merges incompatible quantifiers, refines the abstraction and marks `state`
  // spurious. Returns whether `state` is spurious.
  bool refineIfSpurious(StateId state, std::span<const ObligationId> cube,
                        ObligationSet deferred = kNoObligations);
  [[nodiscard]] const CompatibilityAbstraction& getAbstraction() const { return abstraction_; }
  // Whether some state has incompatible strategies whose obligations are connected by atoms.
  [[nodiscard]] bool hasIncompatiblePair() const { return hasIncompatiblePair_; }

  void markFullyExpanded(PrestateId prestate) { prestates_[prestate].isFullyExpanded = true; }
  void markUnsatisfiable(PrestateId prestate, Refutation refutation);
  // `prestate` must be marked unsatisfiable.
  [[nodiscard]] Refutation getRefutation(PrestateId prestate) const;
  // In the order of their refutations, each of which depends only on earlier ones.
  [[nodiscard]] std::span<const PrestateId> getUnsatisfiablePrestates() const {
    return unsatisfiable_;
  }

  ObligationSet internSet(std::span<const ObligationId> obligations) {
    return sets_.intern(obligations);
  }

  std::span<const ObligationId> operator[](ObligationSet id) const { return sets_[id]; }
  const Prestate& operator[](PrestateId id) const { return prestates_[id]; }
  const State& operator[](StateId id) const { return states_[id]; }
  [[nodiscard]] std::size_t getPrestateCount() const { return prestates_.size(); }
  [[nodiscard]] std::size_t getStateCount() const { return states_.size(); }
  // Ticks spent on enumerating compatible sets.
  [[nodiscard]] std::size_t getTickCount() const { return tickCount_; }
  [[nodiscard]] Obligations& getObligations() const { return obligations_; }

 private:
  enum class FormulaSet : std::uint32_t {};
  enum class NextObligationSet : std::uint32_t {};
  enum class TraceEdgeSet : std::uint32_t {};
  using SuccessorSet = base::HashSet<std::pair<PrestateId, ObligationSet>>;
  struct PendingEnumeration {
    CompatibleSetEnumerator enumerator;
    SuccessorSet seen;
  };

  void addSuccessors(StateId id, PendingEnumeration& source);
  void linkSuccessor(StateId id, Successor successor);
  [[nodiscard]] std::optional<StrategyKey> findStrategy(
      StateId state, std::span<const NextObligation> required) const;
  [[nodiscard]] std::optional<IncompatiblePair> findIncompatiblePair(
      StateId state, std::span<const ObligationId> cube, ObligationSet deferred) const;

  Obligations& obligations_;
  const SatOptions& options_ = obligations_.getOptions();
  base::Budget& budget_;
  CompatibilityAbstraction abstraction_;
  base::SequenceTable<PrestateId, ObligationId> prestateIds_;
  base::IdVector<PrestateId, Prestate> prestates_;
  base::HashMap<
      std::tuple<PrestateId, FormulaSet, NextObligationSet, TraceEdgeSet, RefinementLevel>, StateId>
      stateIds_;
  base::IdVector<StateId, State> states_;
  base::HashMap<StateId, std::unique_ptr<PendingEnumeration>> pendingEnumerations_;
  base::SequenceTable<ObligationSet, ObligationId> sets_;
  base::SequenceTable<NextObligationSet, NextObligation> nextObligationSets_;
  base::SequenceTable<TraceEdgeSet, TraceEdge> traceEdgeSets_;
  base::SequenceTable<FormulaSet, logic::FormulaId> formulaSets_;
  std::vector<PrestateId> unsatisfiable_;
  std::size_t tickCount_ = 0;
  bool hasIncompatiblePair_ = false;
};

}  // namespace tactus::detail::sat
