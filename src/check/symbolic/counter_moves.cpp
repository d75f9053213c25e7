#include "check/symbolic/counter_moves.hpp"

#include <utility>

#include "base/minimal_subset.hpp"

namespace tactus::detail::check {

CounterMoves::CounterMoves(models::SymbolicModel& model, ControllablePredecessor& cpre)
    : model_(model), cpre_(cpre) {
  std::vector<logic::AgentId> agents;
  for (const logic::AgentId agent : model.getSystem().agents.getIds()) {
    agents.push_back(agent);
    if (model.getSystem().getActionCount(agent) == 0) continue;
    (base::setContains(cpre.getMembers(), agent) ? coalitionActions_ : opponentActions_)
        .push_back(model.getSystem().agents[agent].action);
  }
  images_ = model.buildImagesForAgents(agents);
}

bdd::Bdd CounterMoves::encodePart(std::vector<models::VariableValue> response,
                                  bool isAction) const {
  std::erase_if(response, [&](models::VariableValue value) {
    return model_.getEncoding().getVariable(value.variable).isAction != isAction;
  });
  return model_.getEncoding().encodeValues(response);
}

bdd::Bdd CounterMoves::computeForcingMoves(const bdd::Bdd& set, const bdd::Bdd& constraint,
                                           const bdd::Bdd& selected) {
  return images_.backward(constraint & model_.renameToNext(selected & set)) -
         images_.backward(constraint & model_.renameToNext(selected - set));
}

std::vector<models::VariableValue> CounterMoves::findForcingActions(
    const bdd::Bdd& set, const bdd::BddValuation& position) {
  const models::Encoding& encoding = model_.getEncoding();
  const bdd::Bdd positionCube =
      model_.encodeState(position) &
      encoding.encodeValues(encoding.decodeValues(position, coalitionActions_));
  if (const bdd::Bdd forcing = computeForcingMoves(set, positionCube, bdd::Bdd(true));
      !forcing.isFalse())
    return encoding.decodeValues(model_.pickState(forcing), opponentActions_);
  std::vector<models::VariableValue> response = encoding.decodeValues(
      model_.pickState(images_.backward(positionCube & model_.renameToNext(set))),
      opponentActions_);
  const bdd::Bdd successors = computeOutcomes(positionCube, response);
  base::append(response, base::findMinimalSubset(
                             encoding.decodeValues(model_.pickState(successors & set),
                                                   model_.getSystem().mutableVariables),
                             [&](const std::vector<models::VariableValue>& values) {
                               return (successors & encoding.encodeValues(values)).implies(set);
                             }));
  return response;
}

bdd::Bdd CounterMoves::computeForFixedActions(const bdd::Bdd& set,
                                              const std::vector<models::VariableValue>& response) {
  const bdd::Bdd actionCube = encodePart(response, true);
  return computeForcingMoves(set, actionCube, encodePart(response, false)).cofactor(actionCube);
}

bdd::Bdd CounterMoves::computeOutcomes(const bdd::Bdd& positions,
                                       const std::vector<models::VariableValue>& response) {
  return model_.computeImage(positions & encodePart(response, true), images_) &
         encodePart(response, false);
}

}  // namespace tactus::detail::check
