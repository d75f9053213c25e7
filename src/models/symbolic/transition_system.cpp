#include "models/symbolic/transition_system.hpp"

namespace tactus::detail::models {
namespace {

constexpr std::uint64_t kNondeterminismStepLimit = 2'000'000;

}  // namespace

std::vector<bdd::Bdd> TransitionSystem::collectConjuncts() const {
  std::vector<bdd::Bdd> conjuncts;
  for (const Agent& agent : agents) conjuncts.push_back(agent.protocol);
  for (const Evolution& evolution : evolutions) conjuncts.push_back(evolution.relation);
  return conjuncts;
}

bdd::Bdd TransitionSystem::quantifyEnabledActions(bdd::Bdd bdd) const {
  for (const VariableId variable : encoding.getSupport(bdd)) {
    if (encoding.getVariable(variable).isAction)
      bdd = bdd.andExists(agents[encoding.getVariable(variable).owner].protocol,
                          encoding.buildVariableCube({&variable, 1}));
  }
  return bdd;
}

bdd::Bdd TransitionSystem::computeChoiceStates(logic::AgentId agent) const {
  const std::vector<bdd::BddVariable> bits = encoding.getBits({&agents[agent].action, 1});
  const bdd::Bdd action = encoding.getManager().makeVariableSet(bits);
  bdd::Bdd choice;
  for (const bdd::BddVariable bit : bits)
    choice |= agents[agent].protocol.andExists(encoding.getManager().makeLiteral(bit), action) &
              agents[agent].protocol.andExists(~encoding.getManager().makeLiteral(bit), action);
  return choice;
}

bdd::Bdd TransitionSystem::computeNondeterministicStates(const Evolution& evolution) const {
  bdd::Bdd states(true);
  encoding.getManager().runWithStepLimit(kNondeterminismStepLimit, [&] {
    bdd::Bdd atLeastOne;
    bdd::Bdd atLeastTwo;
    for (const bdd::Bdd& guard : evolution.guards) {
      atLeastTwo |= atLeastOne & guard;
      atLeastOne |= guard;
    }
    states = quantifyEnabledActions(atLeastTwo);
  });
  return states;
}

}  // namespace tactus::detail::models
