#include "models/explicit/deadlock_restoration.hpp"

#include <algorithm>
#include <string>
#include <vector>

namespace tactus::detail::models {

ExplicitModel restoreDeadlocks(const ExplicitModel& model, std::string_view marker,
                               base::Budget& budget) {
  ExplicitModel result;
  for (const logic::AgentId agent : base::makeIdRange<logic::AgentId>(model.names.agents.size()))
    result.addAgent(model.names.agents[agent]);
  for (const logic::AtomId atom : base::makeIdRange<logic::AtomId>(model.names.atoms.size())) {
    if (model.names.atoms[atom] != marker) result.addAtom(model.names.atoms[atom]);
  }
  std::vector<ModelState> queue;
  base::HashMap<ModelState, ModelState> newIds;
  const auto visit = [&](ModelState state) {
    const auto [entry, isNew] = newIds.try_emplace(state);
    if (isNew) {
      entry->second = result.states.intern("s" + std::to_string(queue.size()));
      queue.push_back(state);
    }
    return entry->second;
  };
  result.initial = {visit(model.initial.front())};

  const auto atomsByState = model.computeAtomsByState();
  std::vector<Transition> transitions;
  for (std::size_t i = 0; i < queue.size(); ++i) {
    budget.poll();
    bool isDeadlock = false;
    for (const logic::AtomId atom : atomsByState[queue[i]]) {
      const auto newAtom = result.names.atoms.find(model.names.atoms[atom]);
      if (newAtom) result.labels[*newAtom].push_back(base::toId<ModelState>(i));
      isDeadlock = isDeadlock || !newAtom;
    }
    if (isDeadlock) continue;
    std::vector<ModelState> targets;
    for (const ModelState target : model.transitions.getTargets(queue[i]))
      targets.push_back(visit(target));
    base::makeSet(targets);
    for (const ModelState target : targets)
      transitions.push_back({base::toId<ModelState>(i), target});
  }
  result.transitions = TransitionRelation(queue.size(), transitions, budget);
  return result;
}

}  // namespace tactus::detail::models
