// A `TransitionSystem` with its own BDD manager: initial states, reachable states, and image and
// preimage under a partitioned transition relation.
//
// Invariant: a set of states is meaningful only on the reachable states, and the rest are
// don't-cares, because the BDD of the reachable states can be far larger than any set that a
// formula needs. An *exact* set contains only reachable states. Auxiliary variables have any
// value in them.
//
// With `Reachability::Skipped`, every state counts as reachable. The sets of formulas without
// epistemic operators are then still correct on the truly reachable states.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "bdd/partitioned_relation.hpp"
#include "bdd/reordering_policy.hpp"
#include "models/symbolic/chained_search.hpp"
#include "models/symbolic/front_end.hpp"

namespace tactus::detail::models {

class ActionRestriction;

enum class Reachability : std::uint8_t { Computed, Skipped };

// Called at the BDD checkpoints of a model's construction, and once when its transition relation
// has been built. See `bdd::Manager::setCheckpointCallback`.
using CheckpointCallback = std::function<void(bool hasRelation)>;

class SymbolicModel {
 public:
  // Image operators in which the actions of some agents stay free variables, and all other actions
  // are existentially quantified.
  struct ImageOperators {
    void setCareSet(const bdd::Bdd& careSet) {
      forward.setCareSet(careSet);
      backward.setCareSet(careSet);
    }

    bdd::ImageComputation forward;   // image of a set of states and actions
    bdd::ImageComputation backward;  // preimage, as a set of states and actions
  };

  SymbolicModel(const FrontEnd& source, base::Budget& budget,
                Reachability reachability = Reachability::Computed,
                const CheckpointCallback& callback = {});

  // Starts another job. No BDD of an earlier job may be left.
  void beginJob(base::Budget& budget);
  // The non-speculative BDD steps of the construction and the current job.
  [[nodiscard]] std::uint64_t getJobStepCount() const {
    return manager_.getNonSpeculativeStepCount() - earlierJobSteps_;
  }

  [[nodiscard]] const FrontEnd& getSource() const { return source_; }
  [[nodiscard]] const TransitionSystem& getSystem() const { return system_; }
  [[nodiscard]] const Encoding& getEncoding() const { return system_.encoding; }
  [[nodiscard]] bdd::Manager& getManager() const { return getEncoding().getManager(); }
  [[nodiscard]] const std::vector<VariableId>& getVisibleVariables() const {
    return visibleVariables_;
  }
  // Both sets are exact.
  [[nodiscard]] const bdd::Bdd& getInitialStates() const { return initial_; }
  [[nodiscard]] const bdd::Bdd& getReachableStates() const { return reachable_; }
  std::size_t countReachableNodes();
  // In decimal digits. Empty with `Reachability::Skipped`.
  [[nodiscard]] const std::string& getReachableCount() const { return reachableCount_; }
  [[nodiscard]] bool hasReachableSet() const { return !reachableCount_.empty(); }
  // The deadlock states if they stutter, and otherwise the empty set.
  [[nodiscard]] const bdd::Bdd& getDeadlockStates() const { return deadlockStates_; }
  // The reachable states without a successor, where a path ends.
  [[nodiscard]] const bdd::Bdd& getDeadEnds() const { return deadEnds_; }
  // The error conditions of the system, and of `others`, that hold in some reachable state.
  [[nodiscard]] std::vector<ErrorCondition> findReachableErrors(
      const std::vector<ErrorCondition>& others) const;

  [[nodiscard]] bool isEmpty(const bdd::Bdd& set) const { return !set.intersects(reachable_); }
  // Returns `set`, intersected with the reachable states if its BDD is large.
  bdd::Bdd restrictIfLarge(const bdd::Bdd& set);
  // The number of calls of `restrictIfLarge`, which each fixpoint iteration calls once.
  [[nodiscard]] std::size_t getIterationCount() const { return iterationCount_; }

  [[nodiscard]] ImageOperators buildImagesForAgents(std::span<const logic::AgentId> agents) const {
    return buildImages(buildRelation(agents));
  }
  // The image is exact if `set` is.
  bdd::Bdd computeImage(const bdd::Bdd& set);
  bdd::Bdd computeImage(const bdd::Bdd& set, ImageOperators& images);
  bdd::Bdd computePreimage(const bdd::Bdd& set);
  [[nodiscard]] bdd::Bdd renameToNext(const bdd::Bdd& set) const { return toNext_(set); }

  // Chained searches through the states of `invariant`, with one partition for each action of the
  // scheduler. Empty if the model has no scheduler. `start` must be exact.
  std::optional<ChainedSearch> startForwardChaining(const bdd::Bdd& start,
                                                    const bdd::Bdd& invariant);
  std::optional<ChainedSearch> startBackwardChaining(const bdd::Bdd& target,
                                                     const bdd::Bdd& invariant);
  // Gives `search` one time slice. Returns its fixpoint if it has reached it.
  std::optional<bdd::Bdd> runChainingSlice(std::optional<ChainedSearch>& search,
                                           const bdd::Bdd& bfsReached);

  // Whether a chained search has reached a fixpoint first. A breadth-first search for a witness may
  // then be far slower than the verdicts were.
  [[nodiscard]] bool hasChained() const { return hasChained_; }

  // Picks a state of the exact, non-empty `set`, greedily close to `preferred`.
  [[nodiscard]] bdd::BddValuation pickState(const bdd::Bdd& set,
                                            bdd::BddValuation preferred = {}) const;
  [[nodiscard]] bdd::BddValuation clearAuxiliaryVariables(bdd::BddValuation state) const;
  [[nodiscard]] bdd::Bdd encodeState(const bdd::BddValuation& state) const;
  // A joint action that leads from `from` to `to`, for the agents that have actions. Empty for a
  // stuttering deadlock.
  std::vector<VariableValue> findJointAction(const bdd::BddValuation& from,
                                             const bdd::BddValuation& to);

 private:
  friend class ActionRestriction;

  struct SchedulerPartition {
    ImageOperators images;
    bdd::Bdd hasNoChoice;
  };

  bdd::Bdd restrictToDomains(bdd::Bdd states);
  [[nodiscard]] bdd::PartitionedRelation buildRelation(
      std::span<const logic::AgentId> agents) const;
  [[nodiscard]] ImageOperators buildImages(const bdd::PartitionedRelation& relation) const;
  void computeReachableStates();

  SchedulerPartition& getSchedulerPartition(logic::AgentId scheduler);
  bdd::Bdd encodePartitionGuard(logic::AgentId scheduler, std::size_t action);

  const FrontEnd& source_;
  bdd::Manager manager_;
  bdd::ReorderingPolicy reordering_{manager_};
  TransitionSystem system_;
  std::vector<VariableId> stateVariables_;
  std::vector<VariableId> visibleVariables_;  // the state variables that are not auxiliary
  std::vector<VariableId> auxiliaryVariables_;
  std::vector<VariableId> actionVariables_;
  bdd::BddSubstitution toNext_;
  bdd::BddSubstitution toCurrent_;
  ImageOperators images_;
  const ActionRestriction* restriction_ = nullptr;
  std::optional<logic::AgentId> scheduler_;
  std::optional<SchedulerPartition> schedulerPartition_;  // built when chaining first runs
  bdd::Bdd initial_;
  bdd::Bdd reachable_;
  bdd::Bdd careSet_{true};  // `reachable_`, once it is complete
  bdd::Bdd deadlockStates_;
  bdd::Bdd deadEnds_;
  std::string reachableCount_;
  // A cache, which holds while the manager has been reordered `reorderingCount_` times.
  std::size_t reachableNodeCount_ = 0;
  std::optional<std::size_t> reorderingCount_;
  std::size_t iterationCount_ = 0;
  bool hasChained_ = false;
  std::uint64_t constructionSteps_ = 0;
  std::uint64_t earlierJobSteps_ = 0;
};

// During its lifetime, the image and preimage of `model` have only the transitions whose state and
// actions satisfy `allowed`. Those actions are `actionCube`, and are free in `images`. Chained
// searches ignore it.
class ActionRestriction {
 public:
  ActionRestriction(SymbolicModel& model, SymbolicModel::ImageOperators& images,
                    const bdd::Bdd& allowed, bdd::Bdd actionCube);
  ActionRestriction(const ActionRestriction&) = delete;
  ActionRestriction& operator=(const ActionRestriction&) = delete;
  ~ActionRestriction() { model_.restriction_ = nullptr; }

 private:
  friend class SymbolicModel;

  SymbolicModel& model_;
  SymbolicModel::ImageOperators& images_;
  bdd::Bdd allowed_;
  bdd::Bdd actionCube_;
};

}  // namespace tactus::detail::models
