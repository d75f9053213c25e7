#include "check/symbolic/controllable_predecessor.hpp"

#include <utility>

namespace tactus::detail::check {

ControllablePredecessor::ControllablePredecessor(models::SymbolicModel& model,
                                                 std::vector<logic::AgentId> members)
    : model_(model), members_(std::move(members)) {
  for (const logic::AgentId member : members_) {
    const models::VariableId action = model.getSystem().agents[member].action;
    if (!model.getSource().variables[action].symbols.empty()) actions_.push_back(action);
  }
  detectTurnBased();
  if (!coalitionTurn_) partitionRelation();
}

void ControllablePredecessor::partitionRelation() {
  struct Side {
    std::vector<bdd::Bdd> parts;
    std::vector<models::VariableId> actions;
    std::vector<models::VariableId> variables;
  } coalition, opponents;
  const models::Encoding& encoding = model_.getEncoding();
  for (const logic::AgentId agent : model_.getSystem().agents.getIds()) {
    Side& side = base::setContains(members_, agent) ? coalition : opponents;
    side.parts.push_back(model_.getSystem().agents[agent].protocol);
    side.actions.push_back(model_.getSystem().agents[agent].action);
  }
  base::HashSet<models::VariableId> readByOpponents;
  for (const models::Evolution& evolution : model_.getSystem().evolutions) {
    const std::vector<models::VariableId> support = encoding.getSupport(evolution.relation);
    Side& side = base::areDisjoint(support, opponents.actions) &&
                         model_.isEmpty(model_.getSystem().computeNondeterministicStates(evolution))
                     ? coalition
                     : opponents;
    side.parts.push_back(evolution.relation);
    base::append(side.variables, evolution.variables);
    if (&side == &opponents) readByOpponents.insert(support.begin(), support.end());
  }
  std::vector<models::VariableId> shared = coalition.actions;
  std::erase_if(shared,
                [&](models::VariableId action) { return !readByOpponents.contains(action); });
  std::erase_if(coalition.actions,
                [&](models::VariableId action) { return readByOpponents.contains(action); });
  const auto buildPreimage = [&](const Side& side,
                                 const std::vector<bdd::BddVariable>& extraQuantified) {
    bdd::ImageComputation preimage =
        bdd::PartitionedRelation(model_.getManager(), side.parts, encoding.getBits(side.actions))
            .buildImageComputation(base::uniteSets(
                encoding.getBits(side.variables, models::TimeFrame::Next), extraQuantified));
    preimage.setCareSet(model_.getReachableStates());
    return preimage;
  };
  if (coalition.variables.size() > 1) {
    opponentPreimage_ = buildPreimage(opponents, {});
  } else {
    // The coalition determines too few variables to justify a separate relation.
    opponentPreimage_ = getImages().backward;
    coalition = {{coalition.parts.begin(), coalition.parts.begin() + std::ssize(members_)}, {}, {}};
    shared = actions_;
  }
  coalitionPreimage_ = buildPreimage(coalition, encoding.getBits(shared));
}

void ControllablePredecessor::detectTurnBased() {
  bdd::Bdd coalition;
  for (const logic::AgentId member : members_)
    coalition = model_.restrictIfLarge(coalition | model_.getSystem().computeChoiceStates(member));
  const bdd::Bdd reachableChoices = coalition & model_.getReachableStates();
  bool isOpposed = false;
  const auto isConcurrent = [&](const bdd::Bdd& choice) {
    isOpposed = isOpposed || !model_.isEmpty(choice);
    return choice.intersects(reachableChoices);
  };
  for (const logic::AgentId agent : model_.getSystem().agents.getIds()) {
    if (!base::setContains(members_, agent) &&
        isConcurrent(model_.getSystem().computeChoiceStates(agent)))
      return;
  }

  for (const models::Evolution& evolution : model_.getSystem().evolutions) {
    if (isConcurrent(model_.getSystem().computeNondeterministicStates(evolution))) return;
  }
  isUnopposed_ = !isOpposed;
  coalitionTurn_ = isUnopposed_ || reachableChoices.isFalse() ? bdd::Bdd(isUnopposed_) : coalition;
}

models::SymbolicModel::ImageOperators& ControllablePredecessor::getImages() {
  if (!images_) images_ = model_.buildImagesForAgents(members_);
  return *images_;
}

bdd::Bdd ControllablePredecessor::compute(const bdd::Bdd& set) {
  if (coalitionTurn_) {
    return coalitionTurn_->ite(
        coalitionTurn_->isFalse() ? bdd::Bdd() : model_.computePreimage(set),
        coalitionTurn_->isTrue() ? bdd::Bdd() : ~model_.computePreimage(~set));
  }
  return model_.getDeadlockStates().ite(
      set, coalitionPreimage_(~opponentPreimage_(model_.renameToNext(~set))));
}

std::vector<models::VariableValue> ControllablePredecessor::findForcingActions(
    const bdd::Bdd& set, const bdd::BddValuation& state) {
  const bdd::Bdd stateCube = model_.encodeState(state);
  bdd::Bdd safe = ~getImages().backward(stateCube & model_.renameToNext(~set)).cofactor(stateCube);
  for (const logic::AgentId member : members_)
    safe &= model_.getSystem().agents[member].protocol.cofactor(stateCube);
  return model_.getEncoding().decodeValues(model_.pickState(safe), actions_);
}

bdd::Bdd ControllablePredecessor::computeForFixedActions(
    const bdd::Bdd& set, const std::vector<models::VariableValue>& agentActions) {
  const bdd::Bdd actionCube = model_.getEncoding().encodeValues(agentActions);
  bdd::Bdd safe =
      ~getImages().backward(actionCube & model_.renameToNext(~set)).cofactor(actionCube) -
      model_.getDeadlockStates();
  for (const logic::AgentId member : members_)
    safe &= model_.getSystem().agents[member].protocol.cofactor(actionCube);
  return safe;
}

bdd::Bdd ControllablePredecessor::computeOutcomes(
    const bdd::Bdd& states, const std::vector<models::VariableValue>& agentActions) {
  return model_.computeImage(states & model_.getEncoding().encodeValues(agentActions), getImages());
}

const bdd::Bdd& ControllablePredecessor::getEnabledMoves() {
  if (enabledMoves_) return *enabledMoves_;
  bdd::Bdd moves(true);
  for (const logic::AgentId member : members_) moves &= model_.getSystem().agents[member].protocol;
  return enabledMoves_.emplace(std::move(moves));
}

bdd::Bdd ControllablePredecessor::computeMovesInto(const bdd::Bdd& set, const bdd::Bdd& within) {
  return getImages().backward(within & model_.renameToNext(set)) |
         (model_.getDeadlockStates() & within & set);
}

}  // namespace tactus::detail::check
