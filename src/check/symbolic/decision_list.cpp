#include "check/symbolic/decision_list.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <utility>

#include "base/minimal_subset.hpp"

namespace tactus::detail::check {
namespace {

constexpr std::size_t kMaxRuleCount = 200;
// Generalising one rule to other stages may take the step limit divided by this.
constexpr std::uint64_t kRuleStepDivisor = 16;

class DecisionListBuilder {
 public:
  DecisionListBuilder(models::SymbolicModel& model, MoveFinder& moves,
                      const StageProvider& getStages, std::uint64_t stepLimit)
      : model_(model), moves_(moves), getStages_(getStages), stepLimit_(stepLimit) {}

  ExtractedStrategy build(const bdd::BddValuation& start) {
    visitStates(0, model_.encodeState(start));
    advance();
    bool isDone = false;
    model_.getManager().runWithStepLimit(stepLimit_, [&] {
      while (!isDone && list_.rules.size() < kMaxRuleCount) isDone = !advance();
    });
    list_.isComplete = isDone;
    std::vector<bdd::Bdd> visitedByRule;
    visitedByRule.reserve(ruleDomains_.size());
    for (const RuleDomain& rule : ruleDomains_) visitedByRule.push_back(rule.visited);
    return {std::move(list_), std::move(visitedByRule)};
  }

 private:
  struct MemoryState {
    std::size_t index;  // in the decision list
    std::vector<StrategyStage> stages;
    bdd::Bdd domain = {};   // the positions in the sources of all stages
    bdd::Bdd covered = {};  // by a rule
    bdd::Bdd visited = {};
    bdd::Bdd frontier = {};  // visited states of `domain` that are not yet expanded
  };
  struct RuleDomain {
    std::size_t memory;
    std::size_t nextMemory;
    bdd::Bdd states;
    bdd::Bdd visited = {};
  };

  MemoryState& getMemoryState(std::size_t key) {
    if (const auto known = memories_.find(key); known != memories_.end()) return known->second;
    MemoryState memory{memories_.size(), getStages_(key)};
    for (const StrategyStage& stage : memory.stages) memory.domain |= stage.sources;
    memory.domain = moves_.computePositions(memory.domain);
    return memories_.emplace(key, std::move(memory)).first->second;
  }

  void visitStates(std::size_t key, const bdd::Bdd& states) {
    MemoryState& memory = getMemoryState(key);
    memory.frontier |= (states & memory.domain) - memory.visited;
    memory.visited |= states;
  }

  // Adds a rule, or computes one image under the rules. Returns false at the fixpoint.
  bool advance() {
    for (auto& [key, memory] : memories_) {
      if (const bdd::Bdd uncovered = memory.frontier - memory.covered; !uncovered.isFalse()) {
        addRule(key, model_.pickState(uncovered));
        return true;
      }
    }
    std::map<std::size_t, bdd::Bdd> sources;
    for (auto& [key, memory] : memories_) sources[key] = std::exchange(memory.frontier, {});
    for (std::size_t i = 0; i < ruleDomains_.size(); ++i) {
      const bdd::Bdd states = sources[ruleDomains_[i].memory] & ruleDomains_[i].states;
      ruleDomains_[i].visited |= states;
      if (!states.isFalse())
        visitStates(ruleDomains_[i].nextMemory,
                    moves_.computeOutcomes(states, list_.rules[i].agentActions));
    }
    return std::ranges::any_of(std::views::values(memories_), [](const MemoryState& memory) {
      return !memory.frontier.isFalse();
    });
  }

  void addRule(std::size_t key, const bdd::BddValuation& state) {
    MemoryState& memory = getMemoryState(key);
    const StrategyStage& currentStage = *std::ranges::find_if(
        memory.stages, [&](const StrategyStage& stage) { return stage.sources.evaluate(state); });
    const bool isDeadlock = model_.getDeadlockStates().evaluate(state);
    const std::vector<models::VariableValue> agentActions =
        isDeadlock ? std::vector<models::VariableValue>()
                   : moves_.findForcingActions(currentStage.targets, state);
    const bdd::Bdd valid = isDeadlock ? currentStage.sources & model_.getDeadlockStates()
                                      : computeValidStates(memory, currentStage, agentActions);
    bdd::Bdd invalid = (memory.domain - memory.covered - valid) & model_.getReachableStates();
    // In a deadlock state, a rule cannot test an action.
    if (isDeadlock)
      invalid = model_.getSystem().quantifyEnabledActions(invalid) |
                (invalid & model_.getDeadlockStates());
    const models::Encoding& encoding = model_.getEncoding();
    const std::vector<models::VariableValue> condition =
        findSeparatingValues(encoding, state, invalid);
    const bdd::Bdd states = encoding.encodeValues(condition) - memory.covered;
    const std::size_t next = getMemoryState(currentStage.nextMemory).stages.empty()
                                 ? memory.index
                                 : getMemoryState(currentStage.nextMemory).index;
    memory.covered |= states;
    ruleDomains_.push_back({key, currentStage.nextMemory, states});
    list_.rules.push_back({condition, memory.index, agentActions, next});
  }

  bdd::Bdd computeValidStates(const MemoryState& memory, const StrategyStage& currentStage,
                              const std::vector<models::VariableValue>& agentActions) {
    const auto computeValidInStage = [&](const StrategyStage& stage) {
      return stage.sources & moves_.computeForFixedActions(stage.targets, agentActions);
    };
    bdd::Bdd valid = computeValidInStage(currentStage);
    model_.getManager().runWithStepLimit(stepLimit_ / kRuleStepDivisor, [&] {
      for (const StrategyStage& stage : memory.stages) {
        if (&stage != &currentStage && stage.nextMemory == currentStage.nextMemory)
          valid |= computeValidInStage(stage);
      }
    });
    return valid;
  }

  models::SymbolicModel& model_;
  MoveFinder& moves_;
  const StageProvider& getStages_;
  std::uint64_t stepLimit_;
  std::map<std::size_t, MemoryState> memories_;
  std::vector<RuleDomain> ruleDomains_;  // by rule
  DecisionList list_;
};

}  // namespace

ExtractedStrategy extractDecisionList(models::SymbolicModel& model, MoveFinder& moves,
                                      const StageProvider& getStages,
                                      const bdd::BddValuation& start, std::uint64_t stepLimit) {
  return DecisionListBuilder(model, moves, getStages, stepLimit).build(start);
}

std::vector<StrategyMove> listMovesAt(const bdd::Bdd& state, models::SymbolicModel& model,
                                      MoveFinder& moves, const ExtractedStrategy& strategy) {
  std::vector<StrategyMove> found;
  for (std::size_t i = 0; i < strategy.visitedByRule.size(); ++i) {
    const std::vector<models::VariableValue>& agentActions = strategy.list.rules[i].agentActions;
    for (bdd::Bdd rest = state & strategy.visitedByRule[i]; !rest.isFalse();) {
      const bdd::Bdd others = moves.computePositions(state) - strategy.visitedByRule[i];
      const std::vector<models::VariableValue> against =
          findSeparatingValues(model.getEncoding(), model.pickState(rest), others.cofactor(state));
      const bdd::Bdd positions = rest & model.getEncoding().encodeValues(against);
      found.push_back({against, agentActions, moves.computeOutcomes(positions, agentActions)});
      rest -= positions;
    }
  }
  return found;
}

std::vector<models::VariableValue> findSeparatingValues(const models::Encoding& encoding,
                                                        const bdd::BddValuation& values,
                                                        const bdd::Bdd& excluded) {
  return base::findMinimalSubset(encoding.decodeValues(values, encoding.getSupport(excluded)),
                                 [&](const std::vector<models::VariableValue>& subset) {
                                   return !encoding.encodeValues(subset).intersects(excluded);
                                 });
}

}  // namespace tactus::detail::check
