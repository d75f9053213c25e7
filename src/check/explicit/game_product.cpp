#include "check/explicit/game_product.hpp"

#include <algorithm>
#include <iterator>
#include <stdexcept>

#include "base/evidence_too_large.hpp"
#include "base/value_table.hpp"

namespace tactus::detail::check {
namespace {

// The rules that a strategy may have beyond one for each position, due to the solver's memory.
constexpr std::size_t kMaxExtraRuleCount = 100'000;

}  // namespace

GameProduct::GameProduct(const models::ExplicitModel& model, models::ChoiceTable& choices,
                         logic::FormulaManager& formulas, const PathFormula<StateSet>& path,
                         const StateSet& starts, base::Budget& budget)
    : model_(model),
      choices_(choices),
      budget_(budget),
      letters_(model.size(), formulas, path, budget),
      objective_(ProductObjective::create(formulas, path.formula, budget)) {
  for (const games::Vertex sink : {kWinningSink, kLosingSink}) {
    addVertex(games::Player::Even, kNoMark);
    game_.edges.emplace_back(sink, sink);
  }
  for (const models::ModelState state : base::makeIdRange<models::ModelState>(model.size())) {
    if (starts[base::toIndex(state)]) internVertex(state, objective_->getInitialState());
  }
  for (std::size_t next = 0; next < positions_.size(); ++next) {
    const auto [vertex, position] = positions_[next];
    const ObjectiveState memory = stepAutomaton(position.state, position.memory).target;
    const auto options = choices.getChoices(position.state);
    const auto targets = model.transitions.getTargets(position.state);
    const std::size_t firstChoice = game_.vertices.size();
    positions_[next].second.firstChoice = base::toId<games::Vertex>(firstChoice);
    for (std::size_t i = 0; i < options.size(); ++i) {
      game_.edges.emplace_back(vertex, addVertex(games::Player::Odd, kNoMark));
    }
    for (std::size_t i = 0; i < options.size(); ++i) {
      for (const std::uint32_t transition : options[i].transitions) {
        game_.edges.emplace_back(base::toId<games::Vertex>(firstChoice + i),
                                 internVertex(targets[transition], memory));
      }
    }
  }
  objective_->solve(std::exchange(game_, {}), std::exchange(marks_, {}));
}

games::Vertex GameProduct::addVertex(games::Player owner, AcceptanceMark mark) {
  marks_.add(mark);
  return game_.vertices.add({owner});
}

ProductObjective::Step GameProduct::stepAutomaton(models::ModelState state, ObjectiveState memory) {
  const auto [entry, isNew] = steps_.try_emplace(std::pair(memory, letters_.getClass(state)));
  if (isNew) entry->second = objective_->computeStep(memory, letters_.getValuation(state));
  return entry->second;
}

// A position at which the automaton reaches a verdict maps to a sink.
games::Vertex GameProduct::internVertex(models::ModelState state, ObjectiveState memory) {
  budget_.poll();
  games::Vertex& vertex = vertexIds_(state, base::toIndex(memory));
  if (vertex != ProductIdTable<games::Vertex>::kNone) return vertex;
  const ProductObjective::Step step = stepAutomaton(state, memory);
  if (step.verdict) return vertex = *step.verdict ? kWinningSink : kLosingSink;
  vertex = addVertex(games::Player::Even, step.mark);
  positions_.emplace_back(vertex, Position{state, memory});
  return vertex;
}

bool GameProduct::isWinningFrom(models::ModelState start) {
  return objective_->getWinner(internVertex(start, objective_->getInitialState())) ==
         games::Player::Even;
}

std::vector<std::pair<StrategyRule, SolverMemory>> GameProduct::listMoves(
    games::Player winner, games::Vertex vertex, const Position& position,
    SolverMemory solverMemory) {
  const auto choices = choices_.getChoices(position.state);
  const std::size_t firstChoice = base::toIndex(position.firstChoice);
  const auto [move, nextSolverMemory] = objective_->findMove(vertex, solverMemory);
  std::vector<std::pair<StrategyRule, SolverMemory>> moves;
  if (winner == games::Player::Even) {
    moves.emplace_back(
        makeStrategyRule(model_, position.state, choices[base::toIndex(move) - firstChoice]),
        nextSolverMemory);
    return moves;
  }
  const ObjectiveState memory = stepAutomaton(position.state, position.memory).target;
  moves.reserve(choices.size());
  for (std::size_t i = 0; i < choices.size(); ++i) {
    const std::pair response =
        objective_->findMove(base::toId<games::Vertex>(firstChoice + i), nextSolverMemory);
    const auto isWinning = [&](models::ModelState outcome) {
      return internVertex(outcome, memory) == response.first;
    };
    moves.emplace_back(makeCounterRule(model_, position.state, choices[i], isWinning),
                       response.second);
  }
  return moves;
}

StrategyTable GameProduct::extractStrategy(const StrategyRequest& request) {
  enum class MemoryId : std::uint32_t {};
  enum class RuleId : std::uint32_t {};
  base::ValueTable<MemoryId, std::pair<ObjectiveState, SolverMemory>> memories;
  base::ValueTable<RuleId, std::pair<games::Vertex, SolverMemory>> queue;
  const auto enqueue = [&](games::Vertex vertex, SolverMemory memory) {
    if (vertex != kWinningSink && vertex != kLosingSink) queue.intern({vertex, memory});
    if (queue.size() > positions_.size() + kMaxExtraRuleCount)
      throw base::EvidenceTooLarge(kLargeStrategyNote);
  };
  for (const models::ModelState start : listStates(request.starts))
    enqueue(internVertex(start, objective_->getInitialState()), {});
  memories.intern({objective_->getInitialState(), {}});
  StrategyTable strategy;
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const auto [vertex, solverMemory] = queue[base::toId<RuleId>(next)];
    const Position position = std::ranges::partition_point(positions_, [&](const auto& entry) {
                                return entry.first < vertex;
                              })->second;
    const ObjectiveState memory = stepAutomaton(position.state, position.memory).target;
    for (auto& [rule, nextSolverMemory] :
         listMoves(request.player, vertex, position, solverMemory)) {
      rule.memory = base::toIndex(memories.intern({position.memory, solverMemory}));
      rule.nextMemory = base::toIndex(memories.intern({memory, nextSolverMemory}));
      for (const models::ModelState outcome : rule.outcomes) {
        if (!request.isFirstStepOnly) enqueue(internVertex(outcome, memory), nextSolverMemory);
      }
      strategy.push_back(std::move(rule));
    }
  }
  return strategy;
}

StrategyRule makeStrategyRule(const models::ExplicitModel& model, models::ModelState state,
                              const models::Choice& choice) {
  StrategyRule rule{.state = state, .agentActions = choice.agentActions};
  for (const std::uint32_t transition : choice.transitions) {
    rule.outcomes.push_back(model.transitions.getTargets(state)[transition]);
  }
  base::makeSet(rule.outcomes);
  return rule;
}

StrategyRule makeCounterRule(const models::ExplicitModel& model, models::ModelState state,
                             const models::Choice& choice,
                             const std::function<bool(models::ModelState)>& isWinning) {
  for (const std::uint32_t transition : choice.transitions) {
    const models::ModelState outcome = model.transitions.getTargets(state)[transition];
    if (!isWinning(outcome)) continue;
    StrategyRule rule{.state = state, .outcomes = {outcome}, .against = choice.agentActions};
    std::ranges::set_difference(model.guards[model.transitions.getGuards(state)[transition]],
                                choice.agentActions, std::back_inserter(rule.agentActions));
    return rule;
  }
  throw std::logic_error("a counter-strategy has no response to a joint action");
}

}  // namespace tactus::detail::check
