#include "check/explicit/turn_based_game.hpp"

#include <algorithm>

#include "check/explicit/game_product.hpp"

namespace tactus::detail::check {
namespace {

games::Vertex toVertex(models::ModelState state) {
  return games::Vertex{base::toIndex(state)};
}

}  // namespace

TurnBasedGame::TurnBasedGame(const models::ExplicitModel& model,
                             const std::optional<std::vector<logic::AgentId>>& coalition,
                             base::Budget& budget)
    : model_(model),
      budget_(budget),
      hasCoalition_(coalition.has_value()),
      choices_(model, coalition.value_or(std::vector<logic::AgentId>()), budget),
      arena_(buildGame(), budget) {}

games::ExplicitGame TurnBasedGame::buildGame() {
  games::ExplicitGame game{.vertices = base::IdVector<games::Vertex, games::ExplicitGame::Label>(
                               model_.size(), {games::Player::Even}),
                           .edges = {}};
  game.edges.reserve(model_.transitions.size() * (hasCoalition_ ? 2 : 1));
  for (const models::ModelState state : base::makeIdRange<models::ModelState>(model_.size())) {
    budget_.poll();
    const auto targets = model_.transitions.getTargets(state);
    if (!hasCoalition_) {
      for (const models::ModelState target : targets)
        game.edges.emplace_back(toVertex(state), toVertex(target));
      continue;
    }
    for (const models::Choice& choice : choices_.getChoices(state)) {
      const games::Vertex chosen = game.vertices.add({games::Player::Odd});
      game.edges.emplace_back(toVertex(state), chosen);
      for (const std::uint32_t i : choice.transitions)
        game.edges.emplace_back(chosen, toVertex(targets[i]));
    }
  }
  return game;
}

bool TurnBasedGame::hasAllOutcomesIn(games::Vertex option, const StateSet& target) const {
  const auto outcomes = hasCoalition_ ? arena_.getSuccessors(option) : std::span(&option, 1);
  return std::ranges::all_of(outcomes, [&](games::Vertex v) { return target[base::toIndex(v)]; });
}

StateSet TurnBasedGame::computeNext(const StateSet& target) {
  StateSet winning(model_.size());
  for (const games::Vertex state : base::makeIdRange<games::Vertex>(model_.size())) {
    budget_.poll();
    const auto options = arena_.getSuccessors(state);
    winning[base::toIndex(state)] = std::ranges::any_of(
        options, [&](games::Vertex option) { return hasAllOutcomesIn(option, target); });
  }
  return winning;
}

const games::ExplicitArena::Region& TurnBasedGame::solveUntil(const StateSet& invariant,
                                                              const StateSet& target, bool isWeak) {
  if (cachedQuery_ == std::tie(invariant, target, isWeak)) return cachedWinning_;
  cachedQuery_ = {invariant, target, isWeak};
  const std::size_t vertices = arena_.getStrategy().size();
  StateSet attractorTarget = isWeak ? ~(invariant | target) : target;
  StateSet attractorDomain = isWeak ? ~target : invariant;
  attractorTarget.resize(vertices, false);
  attractorDomain.resize(vertices, true);
  return cachedWinning_ = isWeak ? ~arena_.computeConstrainedAttractor(
                                       games::Player::Odd, attractorTarget, attractorDomain)
                                 : arena_.computeConstrainedAttractor(
                                       games::Player::Even, attractorTarget, attractorDomain);
}

StateSet TurnBasedGame::computeUntil(const StateSet& invariant, const StateSet& target,
                                     bool isWeak) {
  StateSet winning = solveUntil(invariant, target, isWeak);
  winning.resize(model_.size());
  return winning;
}

StrategyRule TurnBasedGame::buildRule(models::ModelState state, games::Vertex choice) {
  const games::Vertex first = arena_.getSuccessors(toVertex(state)).front();
  return makeStrategyRule(model_, state,
                          choices_.getChoices(state)[base::toIndex(choice) - base::toIndex(first)]);
}

StrategyTable TurnBasedGame::extractNextStrategy(const StrategyRequest& request,
                                                 const StateSet& target) {
  StrategyTable strategy;
  for (const models::ModelState start : listStates(request.starts)) {
    budget_.poll();
    if (request.player == games::Player::Even) {
      const auto isWinning = [&](games::Vertex option) { return hasAllOutcomesIn(option, target); };
      strategy.push_back(buildRule(
          start, *std::ranges::find_if(arena_.getSuccessors(toVertex(start)), isWinning)));
      continue;
    }
    for (const models::Choice& choice : choices_.getChoices(start)) {
      strategy.push_back(makeCounterRule(model_, start, choice, [&](models::ModelState outcome) {
        return !target[base::toIndex(outcome)];
      }));
    }
  }
  for (StrategyRule& rule : strategy) rule.nextMemory = 1;
  return strategy;
}

StrategyTable TurnBasedGame::extractUntilStrategy(const StrategyRequest& request,
                                                  const StateSet& invariant, const StateSet& target,
                                                  bool isWeak) {
  const bool isCoalition = request.player == games::Player::Even;
  games::ExplicitArena::Region winning = solveUntil(invariant, target, isWeak);
  if (!isCoalition) winning.flip();
  games::ExplicitArena::Region terminals = isCoalition ? target : ~(invariant | target);
  terminals.resize(winning.size(), false);
  if (isWeak == isCoalition) arena_.recordMovesWithin(request.player, winning - terminals, winning);
  const auto start = base::toId<games::Vertex>(request.starts.find_first());
  StateSet reached = request.isFirstStepOnly
                         ? request.starts
                         : arena_.computeReachableUnderStrategy(request.player, start, terminals);
  reached.resize(model_.size());
  terminals.resize(model_.size());
  std::vector<models::ModelState> states = listStates(reached - terminals);
  std::ranges::stable_partition(states,
                                [&](models::ModelState state) { return toVertex(state) == start; });
  StrategyTable strategy;
  for (const models::ModelState state : states) {
    budget_.poll();
    if (isCoalition) {
      strategy.push_back(buildRule(state, arena_.getStrategy()[toVertex(state)]));
      continue;
    }
    const auto options = arena_.getSuccessors(toVertex(state));
    const auto choices = choices_.getChoices(state);
    for (std::size_t i = 0; i < options.size(); ++i) {
      strategy.push_back(
          makeCounterRule(model_, state, choices[i], [&](models::ModelState outcome) {
            return toVertex(outcome) == arena_.getStrategy()[options[i]];
          }));
    }
  }
  return strategy;
}

}  // namespace tactus::detail::check
