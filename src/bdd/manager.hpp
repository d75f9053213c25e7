// Owns the nodes, the computed table and the variable order of a family of BDDs. Managers share
// nothing, so each thread may use its own.
//
// Work is measured in steps, one for each miss of the computed table. The count is deterministic,
// so callers schedule by it. Every few thousand steps, a checkpoint polls the budget and the step
// limit, and may interrupt the operation for a `StepListener`. The operation then starts again.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "base/budget.hpp"
#include "bdd/bdd.hpp"
#include "bdd/computed_table.hpp"
#include "bdd/node_table.hpp"

namespace tactus::detail::bdd {

// The operations recurse once for each variable.
inline constexpr std::size_t kMaxBddVariables = 40'000;
// Including its share of the unique and computed tables.
inline constexpr std::size_t kBytesPerNode = 32;
inline constexpr std::uint64_t kStepsPerCheckpoint = 4096;

// See `Manager::setNodeLimit`.
struct NodeLimitExceeded {};

class Manager {
 public:
  explicit Manager(base::Budget& budget, std::function<void()> checkpointCallback = {});
  Manager(const Manager&) = delete;
  Manager& operator=(const Manager&) = delete;
  ~Manager() = default;

  [[nodiscard]] base::Budget& getBudget() const { return *budget_; }
  // For a manager that outlives a job.
  void setBudget(base::Budget& budget) { budget_ = &budget; }
  // `callback` runs at each checkpoint, in the middle of an operation, so that other engines can
  // take turns with this manager. It must not use this manager's BDDs. It may throw.
  void setCheckpointCallback(std::function<void()> callback) {
    checkpointCallback_ = std::move(callback);
  }

  // Appends a variable to the order. Throws `InputError` above `kMaxBddVariables`.
  BddVariable createVariable();
  [[nodiscard]] std::size_t getVariableCount() const { return variableCount_; }
  // Makes `createVariable` return the variables from number `count` on again.
  void releaseVariables(std::size_t count) { variableCount_ = count; }
  [[nodiscard]] Level getLevel(BddVariable variable) const {
    return nodes_.getLevel(literals_[std::to_underlying(variable)]);
  }

  Bdd makeLiteral(BddVariable variable) { return {this, literals_[std::to_underlying(variable)]}; }
  Bdd makeCube(std::vector<BddLiteral> literals);
  // The positive cube of `variables`, which is how quantifiers take a set of variables.
  Bdd makeVariableSet(std::span<const BddVariable> variables);

  // Reordering sifts the groups of each of `groupings` in turn. Variables in no group keep their
  // order among themselves.
  void setGroupings(std::vector<Grouping> groupings) { groupings_ = std::move(groupings); }
  // Sifts all live nodes, with a quota of `tickLimit` node visits that grows as they shrink.
  // Returns whether they shrank substantially.
  bool reorder(std::uint64_t tickLimit);
  // The same for a copy of `roots`. Its order is adopted unless the live nodes would grow.
  bool reorderFor(std::span<const Bdd> roots, std::uint64_t tickLimit);
  [[nodiscard]] std::size_t getReorderingCount() const { return reorderingCount_; }

  void collectGarbage();
  // An operation throws `NodeLimitExceeded` if the node table would outgrow `nodeLimit`.
  void setNodeLimit(std::size_t nodeLimit) { nodeLimit_ = nodeLimit; }

  [[nodiscard]] std::uint64_t getStepCount() const { return stepCount_; }
  // Excludes the steps within a `SpeculationScope`.
  [[nodiscard]] std::uint64_t getNonSpeculativeStepCount() const;
  // Runs `work`, and aborts it after about `steps` steps. Returns whether it completed.
  bool runWithStepLimit(std::uint64_t steps, const std::function<void()>& work);

 private:
  friend class Bdd;
  friend class BddSubstitution;
  friend class Operations;
  friend class SpeculationScope;
  friend class StepListener;

  struct Interruption {};
  struct CubeNode {
    Level level;
    Edge cube;
  };

  template <class Operation>
  Bdd runOperation(Operation operation) {
    while (true) {
      budget_->poll();
      rootStackTop_ = rootStack_.data();
      operationStartStep_ = stepCount_;
      try {
        return {this, operation()};
      } catch (const Interruption&) {
        notifyStepListener();
      }
    }
  }
  void countStep() {
    if (++stepCount_ % kStepsPerCheckpoint == 0) [[unlikely]]
      runCheckpoint();
  }
  void runCheckpoint();
  void notifyStepListener();
  // Makes room for at least one node.
  void reclaimNodes();
  [[nodiscard]] std::span<const Edge> getRootStack() const {
    return {rootStack_.data(), rootStackTop_};
  }
  // The nodes of `cube` from the top, including the terminal.
  const std::vector<CubeNode>& listCubeNodes(Edge cube);
  std::uint32_t createSubstitutionId();
  void beginReordering();

  base::Budget* budget_;
  std::function<void()> checkpointCallback_;
  NodeTable nodes_;
  ComputedTable cache_;
  std::vector<Edge> rootStack_;  // the intermediate results of the current operation
  Edge* rootStackTop_ = nullptr;
  std::vector<CubeNode> cubeNodes_;  // of the last cube, unless nodes have been freed since
  std::size_t nodeLimit_ = ~std::size_t{0};
  std::uint32_t substitutionCount_ = 0;

  std::vector<Edge> literals_;  // by variable; each holds a reference
  std::vector<BddVariable> variablesByLevel_;
  std::size_t variableCount_ = 0;
  std::vector<Grouping> groupings_;
  std::size_t reorderingCount_ = 0;

  std::uint64_t stepCount_ = 0;
  std::uint64_t stepLimit_ = ~std::uint64_t{0};
  std::uint64_t operationStartStep_ = 0;
  std::uint64_t lastCollectionStep_ = 0;
  std::uint64_t speculativeSteps_ = 0;  // of completed scopes
  std::uint64_t speculationStartStep_ = 0;
  int speculationDepth_ = 0;
  std::function<void()> stepCallback_;
  std::uint64_t nextCallbackStep_ = 0;
};

// Steps during its lifetime count as speculative: they evaluate an alternative way to compute a
// result. No `StepListener` is called.
class SpeculationScope {
 public:
  explicit SpeculationScope(Manager& manager);
  SpeculationScope(const SpeculationScope&) = delete;
  SpeculationScope& operator=(const SpeculationScope&) = delete;
  ~SpeculationScope();

 private:
  Manager& manager_;
};

// During its lifetime, `callback` is called once the non-speculative step count reaches
// `firstStep`, and whenever it has doubled since, even in the middle of an operation. The callback
// may use BDDs and may throw.
class StepListener {
 public:
  StepListener(Manager& manager, std::uint64_t firstStep, std::function<void()> callback);
  StepListener(const StepListener&) = delete;
  StepListener& operator=(const StepListener&) = delete;
  ~StepListener();

 private:
  Manager& manager_;
};

}  // namespace tactus::detail::bdd
