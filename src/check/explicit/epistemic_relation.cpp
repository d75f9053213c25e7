#include "check/explicit/epistemic_relation.hpp"

#include <map>
#include <utility>

#include "check/accessibility.hpp"

namespace tactus::detail::check {

ExplicitEpistemicRelation::ExplicitEpistemicRelation(const models::ExplicitModel& model,
                                                     logic::Op kind,
                                                     std::span<const logic::AgentId> group,
                                                     base::Budget& budget)
    : model_(model),
      budget_(budget),
      isCommon_(getAccessibility(kind) == Accessibility::TransitiveClosure),
      links_(model.size()) {
  for (const logic::AgentId agent : group) {
    budget.check();
    observers_.push_back(makeObserver({agent}, model.indistinguishable[agent]));
    if (getAccessibility(kind) == Accessibility::Intersection && observers_.size() == 2)
      intersectObservers();
  }
}

ExplicitEpistemicRelation::Observer ExplicitEpistemicRelation::makeObserver(
    std::vector<logic::AgentId> agents,
    std::vector<models::ExplicitModel::StateList> classes) const {
  Observer observer{std::move(agents), std::move(classes),
                    base::IdVector<models::ModelState, std::uint32_t>(model_.size())};
  for (std::uint32_t i = 0; i < observer.classes.size(); ++i) {
    for (const models::ModelState state : observer.classes[i]) observer.classByState[state] = i + 1;
  }
  return observer;
}

// Replaces the two observers by one whose relation is the intersection of theirs.
void ExplicitEpistemicRelation::intersectObservers() {
  std::vector<models::ExplicitModel::StateList> classes;
  for (const models::ExplicitModel::StateList& coarse : observers_[0].classes) {
    budget_.poll();
    std::map<std::uint32_t, models::ExplicitModel::StateList> parts;
    for (const models::ModelState state : coarse) {
      if (const std::uint32_t other = observers_[1].classByState[state]; other != 0)
        parts[other].push_back(state);
    }
    for (auto& [other, part] : parts) classes.push_back(std::move(part));
  }
  base::append(observers_[0].agents, observers_[1].agents);
  observers_ = {makeObserver(observers_[0].agents, std::move(classes))};
}

StateSet ExplicitEpistemicRelation::computeEpistemicPreimage(const StateSet& region) {
  StateSet found = region;
  std::vector<models::ModelState> queue = listStates(region);
  std::vector<StateSet> visitedClasses;
  visitedClasses.reserve(observers_.size());
  for (const Observer& observer : observers_) visitedClasses.emplace_back(observer.classes.size());
  for (std::size_t next = 0; next < queue.size(); ++next) {
    for (std::uint32_t v = 0; v < observers_.size(); ++v) {
      budget_.poll();
      const std::uint32_t classNumber = observers_[v].classByState[queue[next]];
      if (classNumber == 0 || visitedClasses[v].test_set(classNumber - 1)) continue;
      for (const models::ModelState state : observers_[v].classes[classNumber - 1]) {
        if (found.test_set(base::toIndex(state))) continue;
        links_[state] = {v, queue[next]};
        if (isCommon_) queue.push_back(state);
      }
    }
  }
  return found;
}

std::vector<EpistemicLink> ExplicitEpistemicRelation::findChain(models::ModelState start,
                                                                const StateSet& region) {
  if (region[base::toIndex(start)]) return {{observers_[0].agents, start}};
  computeEpistemicPreimage(region);
  std::vector<EpistemicLink> chain;
  for (models::ModelState state = start; !region[base::toIndex(state)];
       state = chain.back().state) {
    chain.push_back({observers_[links_[state].first].agents, links_[state].second});
  }
  return chain;
}

}  // namespace tactus::detail::check
