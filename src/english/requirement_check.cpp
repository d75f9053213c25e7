#include "english/requirement_check.hpp"

#include <algorithm>
#include <iterator>
#include <string_view>
#include <utility>

#include "base/ids.hpp"
#include "base/interning.hpp"
#include "logic/comparison.hpp"
#include "logic/formula_builder.hpp"

namespace tactus::detail::english {

std::vector<std::string> listSignalNames(const logic::FormulaManager& formulas, logic::FormulaId f,
                                         base::Budget& budget) {
  std::vector<std::string> names;
  base::HashSet<logic::FormulaId> visited;
  for (std::vector worklist{f}; !worklist.empty();) {
    budget.poll();
    const logic::FormulaId g = worklist.back();
    worklist.pop_back();
    if (!visited.insert(g).second) continue;
    base::append(worklist, formulas.getOperands(g));
    if (formulas.getOp(g) != logic::Op::Atom) continue;
    if (const logic::Comparison* comparison = formulas.findComparison(formulas.getAtom(g))) {
      for (const logic::Comparison::Term& term : comparison->terms) names.push_back(term.signal);
    } else {
      names.emplace_back(formulas.getName(formulas.getAtom(g)));
    }
  }
  base::makeSet(names);
  return names;
}

std::vector<Indices> findComponents(std::span<const std::vector<std::string>> names) {
  base::HashMap<std::string_view, Indices> unvisitedByName;
  for (std::size_t index = 0; index < names.size(); ++index) {
    for (const std::string& name : names[index]) unvisitedByName[name].push_back(index);
  }
  std::vector<Indices> components;
  std::vector<bool> isVisited(names.size());
  for (std::size_t start = 0; start < names.size(); ++start) {
    if (isVisited[start]) continue;
    Indices component;
    Indices queue{start};
    for (std::size_t next = 0; next < queue.size(); ++next) {
      const std::size_t index = queue[next];
      if (isVisited[index]) continue;
      isVisited[index] = true;
      component.push_back(index);
      for (const std::string& name : names[index])
        base::append(queue, std::exchange(unvisitedByName[name], {}));
    }
    components.push_back(std::move(component));
  }
  std::ranges::stable_sort(components, {}, &Indices::size);
  return components;
}

RequirementChecker::RequirementChecker(logic::FormulaManager& formulas,
                                       std::span<const logic::Requirement> requirements,
                                       std::function<SubsetSolver()> createSolver,
                                       base::Budget& budget)
    : formulas_(formulas),
      requirements_(requirements),
      createSolver_(std::move(createSolver)),
      budget_(budget) {
  std::vector<std::vector<std::string>> names;
  names.reserve(requirements.size());
  for (const logic::Requirement& requirement : requirements) {
    names.push_back(listSignalNames(
        formulas, formulas.make(logic::Op::And, {requirement.formula, requirement.trigger}),
        budget));
  }
  components_ = findComponents(names);
}

std::vector<logic::FormulaId> RequirementChecker::listFormulas(const Indices& indices) const {
  std::vector<logic::FormulaId> conjuncts;
  conjuncts.reserve(indices.size());
  for (const std::size_t index : indices) conjuncts.push_back(requirements_[index].formula);
  return conjuncts;
}

std::optional<Indices> RequirementChecker::findConflict(const SubsetSolver& solver,
                                                        logic::FormulaId constraint,
                                                        const Indices& candidates) const {
  std::optional<Indices> conflict = solver.findConflict(constraint, listFormulas(candidates));
  if (!conflict) return std::nullopt;
  for (std::size_t& index : *conflict) index = candidates[index];
  base::makeSet(*conflict);
  return conflict;
}

bool RequirementChecker::isConsistent() {
  while (consistentCount_ < components_.size() &&
         createSolver_().isSatisfiable(logic::kTrue, listFormulas(components_[consistentCount_])))
    ++consistentCount_;
  return consistentCount_ == components_.size();
}

std::optional<Indices> RequirementChecker::findNextConflict() {
  for (; consistentCount_ < components_.size(); ++consistentCount_) {
    Indices& component = components_[consistentCount_];
    Indices conflict = findConflict(createSolver_(), logic::kTrue, component).value_or(Indices());
    if (conflict.empty()) continue;
    std::erase_if(component, [&](std::size_t index) { return base::setContains(conflict, index); });
    return conflict;
  }
  return std::nullopt;
}

// One run often satisfies many triggers, so they are tested in groups, which are bisected.
logic::FormulaId RequirementChecker::findVacuous(const SubsetSolver& solver,
                                                 const Indices& component, Findings& findings) {
  Indices triggered;
  std::ranges::copy_if(component, std::back_inserter(triggered), [&](std::size_t index) {
    return requirements_[index].trigger != logic::kTrue;
  });
  logic::FormulaId largestConstraint = logic::kTrue;
  std::size_t maxTriggerCount = 0;
  for (std::vector<std::span<const std::size_t>> groups{triggered}; !groups.empty();) {
    const auto group = groups.back();
    groups.pop_back();
    if (group.empty()) continue;
    std::vector<logic::FormulaId> triggers;
    triggers.reserve(group.size());
    for (const std::size_t index : group) triggers.push_back(requirements_[index].trigger);
    const logic::FormulaId constraint =
        logic::makeJunction(formulas_, logic::Op::And, std::move(triggers));
    if (group.size() == 1) {
      if (std::optional<Indices> reasons = findConflict(solver, constraint, component)) {
        findings.vacuous.push_back({group[0], std::move(*reasons)});
        continue;
      }
    } else if (!solver.hasShortModel(constraint, listFormulas(component))) {
      groups.insert(groups.end(), {group.subspan(group.size() / 2), group.first(group.size() / 2)});
      continue;
    }
    if (group.size() > maxTriggerCount) largestConstraint = constraint;
    maxTriggerCount = std::max(maxTriggerCount, group.size());
  }
  return largestConstraint;
}

Findings RequirementChecker::findRedundantAndVacuous(std::vector<logic::FormulaId>& triggers) {
  Findings findings;
  for (const Indices& component : components_) {
    const SubsetSolver solver = createSolver_();
    triggers.push_back(findVacuous(solver, component, findings));
    for (const std::size_t index : component) {
      budget_.countExplored();
      Indices others = component;
      std::erase(others, index);
      const logic::FormulaId violation = logic::makeNot(formulas_, requirements_[index].formula);
      if (std::optional<Indices> reasons = findConflict(solver, violation, others))
        findings.redundant.push_back({index, std::move(*reasons)});
    }
  }
  std::ranges::sort(findings.redundant, {}, &Findings::Finding::requirement);
  std::ranges::sort(findings.vacuous, {}, &Findings::Finding::requirement);
  return findings;
}

}  // namespace tactus::detail::english
