#include "hyper/position.hpp"

#include <algorithm>

namespace tactus::detail::hyper {

std::size_t hash_value(const HyperPosition& position) {
  return std::hash<bdd::BddValuation>()(position.values) + base::toIndex(position.location);
}

HyperPosition getInitialPosition(HyperGame& game) {
  return {game.getInitialLocation(), bdd::BddValuation(game.getEncoding().getVariableCount())};
}

const Location::AutomatonEdge& findEnabledEdge(const HyperGame& game,
                                               const HyperPosition& position) {
  const auto& automatonEdges = game.getLocations()[position.location].automatonEdges;
  return *std::find_if(
      automatonEdges.begin(), automatonEdges.end(),
      [&](const auto& automatonEdge) { return automatonEdge.label.evaluate(position.values); });
}

HyperPosition computeSuccessor(HyperGame& game, const HyperPosition& chosen) {
  const Location& location = game.getLocations()[chosen.location];
  const auto& moves = findEnabledEdge(game, chosen).moves;
  const Location::Move& move = *std::find_if(
      moves.begin(), moves.end(), [&](const auto& m) { return m.guard.evaluate(chosen.values); });
  HyperPosition next{move.target, chosen.values};
  if (next.isAtSink()) return {move.target, {}};
  for (const CopyId copy : base::makeIdRange<CopyId>(location.pcs.size())) {
    for (const auto& [variable, value] : game.getEffect(location, move, copy).assignments)
      next.values[base::toIndex(variable)] = value.evaluate(chosen.values);
  }
  for (const std::vector<bdd::BddVariable>& stage : game.listChoices(chosen.location)) {
    for (const bdd::BddVariable variable : stage) next.values[base::toIndex(variable)] = false;
  }
  return next;
}

}  // namespace tactus::detail::hyper
