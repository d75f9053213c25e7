#include "sat/evidence/strategy_exploration.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "base/interning.hpp"

namespace tactus::detail::sat {
namespace {

// A node with this many edges is tested for exponential growth.
constexpr std::size_t kMinEdgesForProjection = 4096;

// A growing compatible set of goals.
class GoalSelection {
 public:
  GoalSelection(std::span<const NextGoal> goals, const logic::FormulaManager& formulas)
      : goals_(goals), formulas_(formulas), isBusy_(formulas.getAgentCount()) {}

  [[nodiscard]] bool canAdd(std::size_t index) const {
    const auto members = formulas_.getMembers(goals_[index].coalition);
    if (goals_[index].isDual) {
      return !dualMembers_ && std::ranges::all_of(busyAgents_, [&](logic::AgentId agent) {
        return base::setContains(members, agent);
      });
    }
    return std::ranges::all_of(members, [&](logic::AgentId agent) {
      return !isBusy_[base::toIndex(agent)] &&
             (!dualMembers_ || base::setContains(*dualMembers_, agent));
    });
  }

  void addIfCompatible(std::size_t index) {
    if (!canAdd(index)) return;
    indices_.push_back(index);
    const auto members = formulas_.getMembers(goals_[index].coalition);
    if (goals_[index].isDual) {
      dualMembers_ = members;
      return;
    }
    base::append(busyAgents_, members);
    for (const logic::AgentId agent : members) isBusy_[base::toIndex(agent)] = true;
  }

  [[nodiscard]] const std::vector<std::size_t>& getIndices() const { return indices_; }

 private:
  std::span<const NextGoal> goals_;
  const logic::FormulaManager& formulas_;
  std::vector<std::size_t> indices_;
  std::vector<bool> isBusy_;  // by agent: it is in the coalition of a selected <<A>>
  std::vector<logic::AgentId> busyAgents_;
  std::optional<std::span<const logic::AgentId>> dualMembers_;
};

class StrategyExplorer {
 public:
  StrategyExplorer(WinningStrategy& strategy, std::size_t maxEdgeCount,
                   const logic::FormulaManager& formulas, base::Budget& budget)
      : strategy_(strategy), maxEdgeCount_(maxEdgeCount), formulas_(formulas), budget_(budget) {}

  std::optional<GameStructure> explore() {
    GameStructure structure;
    for (internNode(strategy_.findRoot()); structure.labels.size() < nodes_.size();) {
      StrategyStep step =
          strategy_.enterNode(nodes_[base::toId<models::ModelState>(structure.labels.size())]);
      base::makeSet(step.atoms);
      structure.labels.add(std::move(step.atoms));
      resetEffectivity(std::move(step.goals));
      if (!coverCompatibleSets()) return std::nullopt;
      for (Ability& ability : effectivity_.abilities)
        ability.outcomes.resize(effectivity_.outcomes.size());
      structure.effectivities.add(std::move(effectivity_));
    }
    return structure;
  }

 private:
  // Stands for the compatible sets that extend `selection` by some of `candidates`.
  struct Frame {
    GoalSelection selection;
    std::vector<std::size_t> candidates;
    std::size_t servedCount = 0;  // the frame's edge serves this prefix of `candidates`
  };

  models::ModelState internNode(StrategyNode node) {
    const auto [entry, isNew] = states_.try_emplace(node);
    if (isNew) entry->second = nodes_.add(node);
    return entry->second;
  }

  // <<all agents>> counts as [[]], and [[all agents]] as <<>>.
  void resetEffectivity(std::vector<NextGoal> goals) {
    goals_ = std::move(goals);
    effectivity_ = {};
    outcomeIndices_ = {};
    for (NextGoal& goal : goals_) {
      const std::size_t memberCount = formulas_.getMembers(goal.coalition).size();
      if (memberCount == formulas_.getAgentCount())
        goal = {memberCount > 0 && !goal.isDual, logic::kEmptyCoalition, goal.formula};
      effectivity_.abilities.push_back({goal, {}});
    }
  }

  bool coverCompatibleSets() {
    std::vector<Frame> stack{{{goals_, formulas_}, std::vector<std::size_t>(goals_.size())}};
    std::iota(stack[0].candidates.begin(), stack[0].candidates.end(), 0);
    for (addEdge(stack[0]); !stack.empty();) {
      // Each frame below the first has deviated from an edge, which typically doubles their number.
      const bool isExponential = effectivity_.outcomes.size() >= kMinEdgesForProjection &&
                                 std::cmp_greater(stack.size(), std::bit_width(maxEdgeCount_) + 1);
      if (edgeCount_ > maxEdgeCount_ || isExponential) return false;
      Frame& parent = stack.back();
      if (parent.candidates.size() == parent.servedCount) {
        stack.pop_back();
        continue;
      }
      Frame child = parent;
      child.selection.addIfCompatible(parent.candidates.back());
      parent.candidates.pop_back();
      child.candidates.pop_back();
      std::erase_if(child.candidates, [&](std::size_t i) { return !child.selection.canAdd(i); });
      addEdge(stack.emplace_back(std::move(child)));
    }
    return true;
  }

  // Adds the edge of one maximal extension of `frame`.
  void addEdge(Frame& frame) {
    budget_.check();
    ++edgeCount_;
    GoalSelection maximal = frame.selection;
    for (const std::size_t index : frame.candidates) maximal.addIfCompatible(index);
    for (std::size_t index = 0; index < goals_.size(); ++index) maximal.addIfCompatible(index);
    std::vector<std::size_t> served = maximal.getIndices();
    base::makeSet(served);
    const StrategyEdge edge = strategy_.findEdge(served);
    base::append(served, edge.extraGoals);

    const models::ModelState target = internNode(edge.target);
    const auto [entry, isNew] = outcomeIndices_.try_emplace(target, effectivity_.outcomes.size());
    if (isNew) effectivity_.outcomes.push_back(target);
    const std::size_t outcome = entry->second;
    for (const std::size_t index : served) {
      OutcomeSet& outcomes = effectivity_.abilities[index].outcomes;
      outcomes.resize(effectivity_.outcomes.size());
      outcomes.set(outcome);
    }
    const auto unserved = std::ranges::stable_partition(frame.candidates, [&](std::size_t index) {
      const OutcomeSet& outcomes = effectivity_.abilities[index].outcomes;
      return outcome < outcomes.size() && outcomes[outcome];
    });
    frame.servedCount = frame.candidates.size() - unserved.size();
  }

  WinningStrategy& strategy_;
  std::size_t maxEdgeCount_;
  const logic::FormulaManager& formulas_;
  base::Budget& budget_;
  std::size_t edgeCount_ = 0;
  base::IdVector<models::ModelState, StrategyNode> nodes_;
  base::HashMap<StrategyNode, models::ModelState> states_;

  // Of the current node.
  std::vector<NextGoal> goals_;
  Effectivity effectivity_;
  base::HashMap<models::ModelState, std::size_t> outcomeIndices_;
};

}  // namespace

std::optional<GameStructure> exploreStrategy(WinningStrategy& strategy, std::size_t maxEdgeCount,
                                             const logic::FormulaManager& formulas,
                                             base::Budget& budget) {
  return StrategyExplorer(strategy, maxEdgeCount, formulas, budget).explore();
}

}  // namespace tactus::detail::sat
