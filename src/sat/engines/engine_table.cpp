#include "sat/engines/engine_table.hpp"

#include <algorithm>
#include <array>

#include "sat/engines/bmc_engine.hpp"
#include "sat/engines/ltl_abstraction_engine.hpp"
#include "sat/engines/ltl_game_engine.hpp"
#include "sat/engines/ltl_relaxation.hpp"
#include "sat/engines/symbolic_engine.hpp"
#include "sat/engines/tableau_engines.hpp"

namespace tactus::detail::sat {
namespace {

// For a branching formula, BMC runs only while the single-path engine is slow and undecided.
bool isBmcScheduled(const DecisionProblem& problem, EngineInstances engines) {
  const auto isSlowSinglePath = [&](const std::unique_ptr<Engine>& engine) {
    return engine && engine->getName() == SinglePathEngine::kName && engine->isApplicable() &&
           engine->getTickCount() > problem.getWarmupTicks();
  };
  return problem.getOptions().isEnabled("bmc") &&
         (problem.isSinglePath() || std::ranges::any_of(engines, isSlowSinglePath));
}

bool isSymbolicScheduled(const DecisionProblem& problem, EngineInstances /*engines*/) {
  return problem.getOptions().isEnabled("symbolic");
}

// The exact tableau may spend all its time on wide branching, before it meets a path disjunction.
bool isLtlGameScheduled(const DecisionProblem& problem, EngineInstances /*engines*/) {
  return problem.getOptions().isEnabled("ltl-game") && !problem.isSinglePath() &&
         (problem.hasPathDisjunctions() || problem.hasNestedTemporalOperators());
}

// Each variant of the game starts once the exact tableau shows that it is a different game.

bool isSinglePathScheduled(const DecisionProblem& problem, EngineInstances /*engines*/) {
  return problem.getOptions().isEnabled("single-path") &&
         problem.getExactSolver().getTableau().getObligations().getQuantifierCount() > 1;
}

bool isEagerScheduled(const DecisionProblem& problem, EngineInstances /*engines*/) {
  return problem.getOptions().isEnabled("eager") && problem.hasPathDisjunctions();
}

// The eager engine uses the same abstraction, and replaces this one.
bool isAbstractionScheduled(const DecisionProblem& problem, EngineInstances engines) {
  return problem.allowsAbstraction() &&
         problem.getExactSolver().getTableau().hasIncompatiblePair() &&
         !isEagerScheduled(problem, engines);
}

bool isLtlRelaxationScheduled(const DecisionProblem& problem, EngineInstances /*engines*/) {
  return problem.getOptions().isEnabled("ltl-relaxation") && problem.hasPathDisjunctions();
}

bool isLtlAbstractionScheduled(const DecisionProblem& problem, EngineInstances /*engines*/) {
  return problem.getOptions().isEnabled("ltl-abstraction") && problem.hasPathDisjunctions();
}

bool isAlwaysScheduled(const DecisionProblem& /*problem*/, EngineInstances /*engines*/) {
  return true;
}

template <class EngineType>
constexpr EngineInfo makeEngineInfo(EngineInfo::Group group, EngineInfo::Predicate isScheduled) {
  return {EngineType::kName, group, EngineType::kSharesTableau, isScheduled,
          [](DecisionProblem& problem) -> std::unique_ptr<Engine> {
            return std::make_unique<EngineType>(problem);
          }};
}

constexpr std::array kEngineTable{
    makeEngineInfo<LtlAbstractionEngine>(EngineInfo::Group::Direct, isLtlAbstractionScheduled),
    makeEngineInfo<BmcEngine>(EngineInfo::Group::Direct, isBmcScheduled),
    makeEngineInfo<SymbolicEngine>(EngineInfo::Group::Direct, isSymbolicScheduled),
    makeEngineInfo<LtlGameEngine>(EngineInfo::Group::Direct, isLtlGameScheduled),
    makeEngineInfo<SinglePathEngine>(EngineInfo::Group::Tableau, isSinglePathScheduled),
    makeEngineInfo<AbstractionEngine>(EngineInfo::Group::Tableau, isAbstractionScheduled),
    makeEngineInfo<EagerEngine>(EngineInfo::Group::Tableau, isEagerScheduled),
    makeEngineInfo<LtlRelaxation>(EngineInfo::Group::Tableau, isLtlRelaxationScheduled),
    makeEngineInfo<ExactTableauEngine>(EngineInfo::Group::Tableau, isAlwaysScheduled),
};

}  // namespace

std::span<const EngineInfo> getEngineTable() {
  return kEngineTable;
}

}  // namespace tactus::detail::sat
