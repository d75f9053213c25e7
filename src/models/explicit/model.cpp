#include "models/explicit/model.hpp"

#include <numeric>

namespace tactus::detail::models {

TransitionRelation::TransitionRelation(std::size_t states, std::span<const Transition> transitions,
                                       base::Budget& budget)
    : rowOffsets_(states + 1), targets_(transitions.size()), guards_(transitions.size()) {
  for (const Transition& transition : transitions) ++rowOffsets_[base::toIndex(transition.from)];
  std::partial_sum(rowOffsets_.begin(), rowOffsets_.end(), rowOffsets_.begin());
  for (std::size_t i = transitions.size(); i-- > 0;) {
    budget.poll();
    const std::uint32_t targetIndex = --rowOffsets_[base::toIndex(transitions[i].from)];
    targets_[targetIndex] = transitions[i].to;
    guards_[targetIndex] = transitions[i].guard;
  }
}

logic::AtomId ExplicitModel::addAtom(std::string_view name) {
  const logic::AtomId atom = names.atoms.intern(name);
  labels.getOrGrow(atom);
  return atom;
}

logic::AgentId ExplicitModel::addAgent(std::string_view name) {
  const logic::AgentId agent = names.agents.intern(name);
  indistinguishable.getOrGrow(agent);
  return agent;
}

std::optional<ModelState> ExplicitModel::findDeadlock() const {
  for (const ModelState state : base::makeIdRange<ModelState>(size())) {
    if (transitions.getTargets(state).empty()) return state;
  }
  return std::nullopt;
}

base::IdVector<ModelState, std::vector<logic::AtomId>> ExplicitModel::computeAtomsByState() const {
  base::IdVector<ModelState, std::vector<logic::AtomId>> atoms(size());
  for (const logic::AtomId atom : base::makeIdRange<logic::AtomId>(labels.size())) {
    for (const ModelState state : labels[atom]) {
      if (atoms[state].empty() || atoms[state].back() != atom) atoms[state].push_back(atom);
    }
  }
  return atoms;
}

std::size_t countReachableStates(const ExplicitModel& model, base::Budget& budget) {
  std::vector<bool> isVisited(model.size());
  std::vector<ModelState> queue;
  const auto enqueue = [&](std::span<const ModelState> states) {
    for (const ModelState state : states) {
      if (!isVisited[base::toIndex(state)]) queue.push_back(state);
      isVisited[base::toIndex(state)] = true;
    }
  };
  enqueue(model.initial);
  for (std::size_t next = 0; next < queue.size(); ++next) {
    budget.poll();
    enqueue(model.transitions.getTargets(queue[next]));
  }
  return queue.size();
}

}  // namespace tactus::detail::models
