#include "check/explicit/product_objective.hpp"

#include <cstddef>
#include <vector>

#include "automata/circuit_simulator.hpp"
#include "automata/parity_automaton.hpp"
#include "base/value_table.hpp"
#include "check/emerson_lei_objective.hpp"
#include "games/explicit_emerson_lei_game.hpp"

namespace tactus::detail::check {
namespace {

class ParityObjective final : public ProductObjective {
 public:
  ParityObjective(logic::FormulaManager& formulas, logic::FormulaId path, base::Budget& budget)
      : budget_(budget), automaton_(formulas, path, budget) {}

  [[nodiscard]] ObjectiveState getInitialState() const override {
    return ObjectiveState{base::toIndex(automaton_.getInitialState())};
  }

  Step computeStep(ObjectiveState state, const automata::Valuation& isTrue) override {
    const auto [target, priority] =
        automaton_.computeStep(automata::ParityState{base::toIndex(state)}, isTrue);
    return {ObjectiveState{base::toIndex(target)}, AcceptanceMark{base::toIndex(priority)},
            automaton_.getVerdict(target)};
  }

  void solve(games::ExplicitGame game,
             const base::IdVector<games::Vertex, AcceptanceMark>& marks) override {
    for (const games::Vertex vertex : marks.getIds())
      game.vertices[vertex].priority = games::Priority{base::toIndex(marks[vertex])};
    game.vertices[kWinningSink].priority = games::Priority{0};
    game.vertices[kLosingSink].priority = games::Priority{1};
    solution_ = games::solveParityGame(game, budget_);
  }

  [[nodiscard]] games::Player getWinner(games::Vertex vertex) const override {
    return solution_.getWinner(vertex);
  }

  std::pair<games::Vertex, SolverMemory> findMove(games::Vertex vertex,
                                                  SolverMemory memory) override {
    return {solution_.strategy[vertex], memory};
  }

 private:
  base::Budget& budget_;
  automata::ParityAutomaton automaton_;
  games::GameSolution solution_;
};

// It gives no verdicts, so the sinks are unreachable.
class EmersonLeiObjective final : public ProductObjective {
 public:
  EmersonLeiObjective(automata::EmersonLeiAutomaton automaton,
                      const logic::FormulaManager& formulas, base::Budget& budget)
      : budget_(budget),
        automaton_(std::move(automaton)),
        simulator_(automaton_, formulas, budget) {
    states_.intern(simulator_.getInitialState());
    memories_.intern({});
  }

  [[nodiscard]] ObjectiveState getInitialState() const override { return {}; }

  Step computeStep(ObjectiveState state, const automata::Valuation& isTrue) override {
    auto [target, colours] = simulator_.computeStep(states_[state], isTrue);
    return {states_.intern(std::move(target)), colourSets_.intern(std::move(colours))};
  }

  void solve(games::ExplicitGame game,
             const base::IdVector<games::Vertex, AcceptanceMark>& marks) override {
    std::vector regions(automaton_.colours.size(), games::ExplicitArena::Region(marks.size()));
    for (const games::Vertex vertex : marks.getIds()) {
      budget_.poll();
      if (marks[vertex] == kNoMark) continue;
      for (std::size_t colour = 0; colour < regions.size(); ++colour)
        regions[colour][base::toIndex(vertex)] = colourSets_[marks[vertex]][colour];
    }
    game_ = std::make_unique<games::ExplicitEmersonLeiGame>(game, regions, *automaton_.condition,
                                                            budget_);
  }

  [[nodiscard]] games::Player getWinner(games::Vertex vertex) const override {
    return game_->getWinner(vertex);
  }

  std::pair<games::Vertex, SolverMemory> findMove(games::Vertex vertex,
                                                  SolverMemory memory) override {
    games::StrategyMemory queues = memories_[memory];
    const games::Vertex move = game_->advanceStrategy(vertex, queues);
    return {move, memories_.intern(std::move(queues))};
  }

 private:
  base::Budget& budget_;
  automata::EmersonLeiAutomaton automaton_;
  automata::CircuitSimulator simulator_;
  base::ValueTable<ObjectiveState, automata::CircuitSimulator::LatchValues> states_;
  base::ValueTable<AcceptanceMark, games::ColourSet> colourSets_;
  base::ValueTable<SolverMemory, games::StrategyMemory> memories_;
  std::unique_ptr<games::ExplicitEmersonLeiGame> game_;
};

}  // namespace

std::unique_ptr<ProductObjective> ProductObjective::create(logic::FormulaManager& formulas,
                                                           logic::FormulaId path,
                                                           base::Budget& budget) {
  if (auto automaton = tryBuildEmersonLeiObjective(formulas, path, budget))
    return std::make_unique<EmersonLeiObjective>(std::move(*automaton), formulas, budget);
  return std::make_unique<ParityObjective>(formulas, path, budget);
}

}  // namespace tactus::detail::check
