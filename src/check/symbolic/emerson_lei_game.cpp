#include "check/symbolic/emerson_lei_game.hpp"

#include "base/evidence_too_large.hpp"

namespace tactus::detail::check {
namespace {

// For one memory value. A decision list could not cover many more.
constexpr std::size_t kMaxStageCount = 4096;

automata::AutomatonBdds encodeCircuit(const automata::EmersonLeiAutomaton& automaton,
                                      const PathFormula<bdd::Bdd>& path,
                                      const logic::FormulaManager& formulas,
                                      bdd::Manager& manager) {
  base::HashMap<logic::FormulaId, bdd::Bdd> latches;
  for (const automata::Latch& latch : automaton.latches)
    latches.emplace(latch.atom, manager.makeLiteral(manager.createVariable()));
  return {automaton, formulas, manager, [&](logic::FormulaId atom) {
            return latches.contains(atom) ? latches.at(atom) : path.evaluateProposition(atom);
          }};
}

}  // namespace

SymbolicEmersonLeiGame::SymbolicEmersonLeiGame(models::SymbolicModel& model,
                                               ControllablePredecessor& cpre,
                                               const automata::EmersonLeiAutomaton& automaton,
                                               const PathFormula<bdd::Bdd>& path,
                                               const logic::FormulaManager& formulas)
    : manager_(model.getManager()),
      allStates_(model.getReachableStates()),
      circuit_(encodeCircuit(automaton, path, formulas, manager_)),
      latchUpdate_(manager_, circuit_.nextValues),
      arena_({[&cpre](const bdd::Bdd& set) { return cpre.compute(set); }}, latchUpdate_),
      solution_(
          games::EmersonLeiSolver(arena_, {allStates_}, circuit_.colours, *automaton.condition)
              .solve()),
      winningStates_(solution_->wonByEven.cofactor(circuit_.initialCube)) {
  std::vector<bool> initialValues;
  initialValues.reserve(automaton.latches.size());
  for (const automata::Latch& latch : automaton.latches)
    initialValues.push_back(latch.initialValue);
  memories_.intern({std::move(initialValues), {}});
}

bdd::Bdd SymbolicEmersonLeiGame::encodeLatches(const std::vector<bool>& values) {
  std::vector<bdd::BddLiteral> literals;
  literals.reserve(values.size());
  for (const auto& [variable, next] : circuit_.nextValues)
    literals.push_back({variable, values[literals.size()]});
  return manager_.makeCube(std::move(literals));
}

// Each region that the strategy queries splits the sources, and the outside goes on the worklist.
std::vector<StrategyStage> SymbolicEmersonLeiGame::getStages(games::Player player,
                                                             std::size_t memory) {
  const auto [latchValues, queues] = memories_[base::toId<MemoryId>(memory)];
  const bdd::Bdd latches = encodeLatches(latchValues);
  std::vector<StrategyStage> stages;
  const bdd::Bdd wonByEven = solution_->wonByEven.cofactor(latches);
  for (std::vector worklist{player == games::Player::Even ? wonByEven : allStates_ - wonByEven};
       !worklist.empty();) {
    if (stages.size() == kMaxStageCount) throw base::EvidenceTooLarge(kLargeStrategyNote);
    bdd::Bdd sources = std::move(worklist.back());
    worklist.pop_back();
    if (sources.isFalse()) continue;
    const auto contains = [&](const bdd::Bdd& region) {
      const bdd::Bdd inside = sources & region.cofactor(latches);
      if (!inside.isFalse() && inside != sources)
        worklist.push_back(std::exchange(sources, inside) - inside);
      return !inside.isFalse();
    };
    auto step = games::computeStrategyStep(*solution_, queues, contains);
    const bdd::Bdd target = arena_.findStrategyTarget(player, step, contains);
    std::vector<bool> nextValues;
    for (const auto& [variable, next] : circuit_.nextValues) nextValues.push_back(contains(next));
    stages.push_back({sources, target.cofactor(encodeLatches(nextValues)),
                      base::toIndex(memories_.intern({nextValues, std::move(step.memory)}))});
  }
  return stages;
}

}  // namespace tactus::detail::check
