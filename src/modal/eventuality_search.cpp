#include "modal/eventuality_search.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

namespace tactus::detail::modal {
namespace {

class EventualitySearch {
 public:
  EventualitySearch(const FormulaGraph& graph, WorldSolver& solver, Literal eventuality)
      : graph_(graph),
        solver_(solver),
        eventuality_(eventuality),
        goal_(graph.getOperand(eventuality)),
        relations_(graph.getAgentRelations(eventuality)) {}

  std::optional<std::vector<PathStep>> findPath(std::span<const Literal> start) {
    solver_.encodeLiterals({&goal_, 1});
    const bool isFound = searchFrom(start);
    for (const auto& [relation, selectors] : selectors_) {
      for (const WorldSolver::Selector selector : selectors) solver_.retireSelector(selector);
    }
    if (isFound) return buildPath();
    for (EquivalenceClass& visited : classes_) {
      visited.core.required.push_back(eventuality_);
      solver_.blockCube(visited.core);
    }
    return std::nullopt;
  }

 private:
  struct EquivalenceClass {
    Relation relation;
    std::vector<Literal> member;
    std::optional<std::size_t> parentIndex;  // of another class that has `member`
    Cube core = {};                          // both parts are sorted
    std::size_t selectorIndex = 0;
  };

  bool searchFrom(std::span<const Literal> start) {
    for (const Relation relation : relations_) {
      if (addClass({relation, {start.begin(), start.end()}, std::nullopt})) return true;
    }
    // A core that grows blocks less, so the other classes must be expanded again.
    for (hasCoreGrown_ = true; std::exchange(hasCoreGrown_, false);) {
      for (std::size_t index = 0; index < classes_.size(); ++index) {
        if (expandClass(index)) return true;
      }
    }
    return false;
  }

  [[nodiscard]] Cube buildCube(const EquivalenceClass& visited) const {
    Cube cube;
    for (const Literal literal : solver_.getModalLiterals()) {
      if (!graph_.isInvariant(literal, visited.relation)) continue;
      (base::setContains(visited.member, literal) ? cube.required : cube.forbidden)
          .push_back(literal);
    }
    std::ranges::sort(cube.required);
    std::ranges::sort(cube.forbidden);
    return cube;
  }

  // Returns whether the class has a goal, which is then `goalWorld_`.
  bool addClass(EquivalenceClass added) {
    const Cube cube = buildCube(added);
    Cube query = cube;
    query.required.push_back(goal_);
    EquivalenceClass& visited = classes_.emplace_back(std::move(added));
    if (solver_.solve(query)) {
      goalWorld_ = solver_.getWorld();
      return true;
    }
    visited.core = solver_.getCore(cube);
    std::vector<WorldSolver::Selector>& selectors = selectors_[visited.relation];
    visited.selectorIndex = selectors.size();
    solver_.blockCube(visited.core, selectors.emplace_back(solver_.createSelector()));
    return false;
  }

  // Adds the other agents' classes that intersect this one. Returns whether the last has a goal.
  bool expandClass(std::size_t index) {
    const Cube cube = buildCube(classes_[index]);
    for (const Relation relation : relations_) {
      if (relation == classes_[index].relation) continue;
      while (solver_.solve(cube, selectors_[relation])) {
        if (addClass({relation, solver_.getWorld(), index})) return true;
      }
      extendCore(classes_[index], solver_.getCore(cube));
    }
    return false;
  }

  void extendCore(EquivalenceClass& visited, const Cube& addition) {
    Cube& core = visited.core;
    if (base::isSubset(addition.required, core.required) &&
        base::isSubset(addition.forbidden, core.forbidden))
      return;
    core = {base::uniteSets(core.required, addition.required),
            base::uniteSets(core.forbidden, addition.forbidden)};
    WorldSolver::Selector& selector = selectors_[visited.relation][visited.selectorIndex];
    solver_.retireSelector(std::exchange(selector, solver_.createSelector()));
    solver_.blockCube(core, selector);
    hasCoreGrown_ = true;
  }

  std::vector<PathStep> buildPath() {
    std::vector<PathStep> path;
    std::vector<Literal> world = std::move(goalWorld_);
    for (std::optional<std::size_t> index = classes_.size() - 1; index;) {
      EquivalenceClass& visited = classes_[*index];
      path.push_back({visited.relation, std::exchange(world, std::move(visited.member))});
      index = visited.parentIndex;
    }
    std::ranges::reverse(path);
    return path;
  }

  const FormulaGraph& graph_;
  WorldSolver& solver_;
  Literal eventuality_;
  Literal goal_;
  std::span<const Relation> relations_;
  std::vector<EquivalenceClass> classes_;
  base::HashMap<Relation, std::vector<WorldSolver::Selector>> selectors_;  // one for each class
  std::vector<Literal> goalWorld_;
  bool hasCoreGrown_ = false;
};

}  // namespace

std::optional<std::vector<PathStep>> findFulfillingPath(const FormulaGraph& graph,
                                                        WorldSolver& solver,
                                                        std::span<const Literal> world,
                                                        Literal eventuality) {
  return EventualitySearch(graph, solver, eventuality).findPath(world);
}

}  // namespace tactus::detail::modal
