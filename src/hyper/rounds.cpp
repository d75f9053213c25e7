#include "hyper/rounds.hpp"

#include <algorithm>
#include <utility>

namespace tactus::detail::hyper {
namespace {

class RoundChooser {
 public:
  RoundChooser(HyperGame& game, HyperPosition position)
      : game_(game), position_(std::move(position)), stages_(game.listChoices(position_.location)) {
    for (const std::vector<bdd::BddVariable>& stage : stages_) base::append(undecided_, stage);
    base::makeSet(undecided_);
  }

  HyperPosition chooseMoves(const std::optional<StrategyTarget>& strategyTarget,
                            const TieBreaker& tieBreaker) {
    for (std::size_t stage = 0; stage < kStages; ++stage) {
      if (stages_[stage].empty()) continue;
      const games::Player player = getStagePlayer(stage);
      const bool hasTarget = strategyTarget && strategyTarget->player == player;
      bdd::Bdd allowedChoices =
          hasTarget ? findChoicesInto(strategyTarget->goal) : findSafeChoices(player);
      for (std::size_t later = kStages; later-- > stage + 1;) {
        const bdd::Bdd variables = game_.getEncoding().getManager().makeVariableSet(stages_[later]);
        allowedChoices = hasTarget && getStagePlayer(later) != player
                             ? allowedChoices.forAll(variables)
                             : allowedChoices.exists(variables);
      }
      for (const bdd::BddVariable variable : stages_[stage])
        position_.values[base::toIndex(variable)] = tieBreaker(player, variable);
      allowedChoices.repairValuation(position_.values);
      base::makeSet(stages_[stage]);
      std::erase_if(undecided_,
                    [&](bdd::BddVariable v) { return base::setContains(stages_[stage], v); });
    }
    return std::move(position_);
  }

 private:
  // The values of the undecided choices that lead into `set`.
  bdd::Bdd findChoicesInto(const games::PositionSet& set) {
    const bdd::Bdd preimage = game_.computePreimage(game_.getLocations()[position_.location],
                                                    findEnabledEdge(game_, position_), set);
    std::vector<bdd::BddLiteral> fixedLiterals;
    for (const bdd::BddVariable variable : preimage.computeSupport()) {
      if (!base::setContains(undecided_, variable))
        fixedLiterals.push_back({variable, position_.values[base::toIndex(variable)]});
    }
    return preimage.cofactor(game_.getEncoding().getManager().makeCube(std::move(fixedLiterals)));
  }

  bdd::Bdd findSafeChoices(games::Player player) {
    bdd::Bdd safeStates;
    return findChoicesInto([&](games::LocationId location) -> const bdd::Bdd& {
      safeStates = bdd::Bdd(true);
      for (const Location::AutomatonEdge& automatonEdge :
           game_.getLocations()[location].automatonEdges) {
        if (automatonEdge.moves[0].target == getSink(games::getOpponent(player)))
          safeStates -= automatonEdge.label;
      }
      return safeStates;
    });
  }

  HyperGame& game_;
  HyperPosition position_;
  std::array<std::vector<bdd::BddVariable>, kStages> stages_;
  std::vector<bdd::BddVariable> undecided_;
};

}  // namespace

HyperPosition chooseRound(HyperGame& game, HyperPosition position,
                          const std::optional<StrategyTarget>& strategyTarget,
                          const TieBreaker& tieBreaker) {
  return RoundChooser(game, std::move(position)).chooseMoves(strategyTarget, tieBreaker);
}

}  // namespace tactus::detail::hyper
