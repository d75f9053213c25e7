#include "check/symbolic/checker.hpp"

#include <utility>

#include "check/symbolic/counter_moves.hpp"
#include "check/symbolic/hidden_dependency.hpp"

namespace tactus::detail::check {
namespace {

// A strategy's limit in BDD steps is this plus the steps so far over the divisor.
constexpr std::uint64_t kStrategyStepLimit = 300'000;
constexpr std::uint64_t kStrategyStepDivisor = 8;
constexpr std::uint64_t kShortestPathStepLimit = 10'000'000;

// If the verdicts relied on chaining, a shortest path may be too costly, so that search has a step
// limit.
SymbolicPath findPathToTarget(models::SymbolicModel& model, const bdd::Bdd& starts,
                              const bdd::Bdd& invariant, const bdd::Bdd& target) {
  SymbolicPath path;
  const auto search = [&] { path = findShortestSymbolicPath(model, starts, invariant, target); };
  if (!model.hasChained())
    search();
  else if (!model.getManager().runWithStepLimit(kShortestPathStepLimit, search))
    path = findChainedPath(model, starts, invariant, target);
  return path;
}

}  // namespace

models::ModelState StateTable::internState(const bdd::BddValuation& state) {
  const auto [entry, isNew] = ids_.try_emplace(state);
  if (isNew) entry->second = states_.add(&entry->first);
  return entry->second;
}

Path StateTable::internPath(const SymbolicPath& path) {
  Path idPath{.states = {}, .loopStart = path.loopStart};
  for (const bdd::BddValuation& state : path.states) idPath.states.push_back(internState(state));
  return minimizeLasso(std::move(idPath));
}

SymbolicChecker::SymbolicChecker(models::SymbolicModel& model,
                                 base::HashMap<logic::AtomId, bdd::Bdd> atoms,
                                 std::span<const logic::FormulaId> fairness,
                                 logic::FormulaManager& formulas, Strategies strategies)
    : Explainer(formulas),
      model_(model),
      formulas_(formulas),
      strategies_(strategies),
      arena_(model, std::move(atoms), formulas),
      evaluator_(arena_, formulas, fairness, model.getManager().getBudget()) {
  arena_.restrictWorlds(evaluator_.getFairStates());
  evaluator_.restrictStrategies(strategies, [this](logic::FormulaId formula, const bdd::Bdd& care) {
    return getUniformSolver(formula).computeWinningStates(care);
  });
}

bool SymbolicChecker::holdsAt(logic::FormulaId formula, models::ModelState state) {
  const bdd::Bdd care =
      strategies_ == Strategies::Perfect ? bdd::Bdd(true) : model_.encodeState(states[state]);
  return evaluateWithin(formula, care).evaluate(states[state]);
}

// One limit for a shortest path, and the same again for a chained path.
std::uint64_t SymbolicChecker::getExtraEvidenceSteps() const {
  return model_.hasChained() ? 2 * kShortestPathStepLimit : 0;
}

std::vector<EpistemicLink> SymbolicChecker::findEpistemicChain(logic::Op kind,
                                                               logic::Coalition group,
                                                               logic::FormulaId operand,
                                                               models::ModelState state) {
  std::vector<EpistemicLink> links;
  for (auto& [agents, linkedState] :
       arena_.buildEpistemicRelation(kind, group).findChain(states[state], ~evaluator_(operand)))
    links.push_back({std::move(agents), states.internState(linkedState)});
  return links;
}

Path SymbolicChecker::findWitnessPath(const Goal& goal, models::ModelState start) {
  const bdd::BddValuation& state = states[start];
  if (goal.shape == Goal::Shape::Automaton) {
    std::vector<PathFormula<bdd::Bdd>> disjuncts =
        splitDisjuncts(formulas_, evaluator_.buildPathFormula(goal));
    while (!arena_.getProduct(disjuncts.back()).getWinningStates()[0].evaluate(state))
      disjuncts.pop_back();
    return states.internPath(findAcceptedPath(model_, arena_.getProduct(disjuncts.back()), state));
  }
  const bdd::Bdd target = evaluator_.getTargetStates(goal);
  if (goal.shape == Goal::Shape::Next)
    return states.internPath(
        {{state,
          model_.pickState(model_.computeImage(model_.encodeState(state)) & target, state)}});
  const bdd::Bdd invariant = evaluator_(goal.invariant);
  if (const SymbolicPath path =
          findPathToTarget(model_, model_.encodeState(state), invariant, target);
      !path.states.empty())
    return states.internPath(path);
  SymbolicBuchiProduct invariantProduct(model_, RegionAutomaton(invariant));
  return states.internPath(findAcceptedPath(model_, invariantProduct, state));
}

StageProvider SymbolicChecker::buildStages(logic::FormulaId quantified, games::Player player,
                                           const bdd::Bdd& winning, const bdd::Bdd& starts) {
  const Goal goal = getGoal(quantified);
  const logic::Coalition coalition = formulas_.getCoalition(quantified);
  if (goal.shape == Goal::Shape::Automaton) {
    return [&game = arena_.getGame(coalition, evaluator_.buildPathFormula(goal)),
            player](std::size_t memory) { return game.getStages(player, memory); };
  }
  const bool isCoalition = player == games::Player::Even;
  const bdd::Bdd invariant = evaluator_(goal.invariant);
  const bdd::Bdd target = evaluator_.getTargetStates(goal);
  std::vector<StrategyStage> stages;
  if (goal.shape == Goal::Shape::Next) {
    stages.push_back({starts, isCoalition ? target : ~target, 1});
  } else if (goal.shape == Goal::Shape::WeakUntil && isCoalition) {
    stages.push_back({winning - target, winning});
  } else if (goal.shape == Goal::Shape::Until && !isCoalition) {
    stages.push_back({invariant - winning, ~winning});
  } else if (goal.shape != Goal::Shape::State) {
    const std::vector<bdd::Bdd> rings =
        isCoalition ? arena_.computeRingsUpTo(starts, coalition, invariant, target)
                    : arena_.computeLosingRingsUpTo(starts, coalition, invariant, target);
    for (std::size_t i = rings.size() - 1; i > 0; --i)
      stages.push_back({rings[i] - rings[i - 1], rings[i - 1]});
  }
  return
      [stages](std::size_t memory) { return memory == 0 ? stages : std::vector<StrategyStage>(); };
}

SymbolicUniformSolver& SymbolicChecker::getUniformSolver(logic::FormulaId quantified) {
  std::unique_ptr<SymbolicUniformSolver>& solver = uniformSolvers_[quantified];
  if (solver) return *solver;
  const Goal goal = getGoal(quantified);
  const logic::Coalition coalition = formulas_.getCoalition(quantified);
  solver = std::make_unique<SymbolicUniformSolver>(
      model_, arena_.getControllablePredecessor(coalition), formulas_, coalition, strategies_,
      evaluator_.buildSearchObjective(goal), [this, quantified](const bdd::Bdd& winning) {
        return buildStages(quantified, games::Player::Even, winning, winning)(0);
      });
  return *solver;
}

std::string SymbolicChecker::findHiddenDependency(const Explanation& explanation,
                                                  const ExtractedStrategy& strategy) {
  if (strategy.list.rules.empty()) return "";
  ControllablePredecessor& cpre =
      arena_.getControllablePredecessor(formulas_.getCoalition(explanation.formula));
  const bdd::BddValuation& start = states[explanation.state];
  const std::vector<CoalitionMember> members = listMembers(model_, cpre.getMembers(), false);
  if (!model_.hasReachableSet()) {
    if (std::string note = describeHiddenCondition(model_, members, strategy.list); !note.empty())
      return note;
  }
  bdd::Bdd indistinguishable;
  for (const CoalitionMember& member : members) {
    if (std::string note = describeDependencyOnPlays(model_, member, strategy); !note.empty())
      return note;
    if (model_.hasReachableSet()) {
      indistinguishable |=
          member.encodeObservation(model_.getEncoding(), start) & model_.getReachableStates();
    }
  }
  const bdd::Bdd winning = evaluator_.getPerfectWinningStates(explanation.formula);
  const bdd::Bdd others = (indistinguishable & winning) - model_.encodeState(start);
  if (others.isFalse()) return "";
  const std::vector<StrategyStage> stages =
      buildStages(explanation.formula, games::Player::Even, winning, others)(0);
  std::string note;
  for (std::size_t i = 0; i < members.size() && note.empty(); ++i)
    note =
        describeDependencyAtStart(model_, cpre, members[i], strategy.list.rules[0], start, stages);
  return note;
}

void SymbolicChecker::explainCoalition(logic::Coalition coalition, Explanation& explanation) {
  const Goal goal = getGoal(explanation.formula);
  const bdd::BddValuation& start = states[explanation.state];
  const bool isWinning = !explanation.isCounterStrategy;
  if (strategies_ != Strategies::Perfect && isWinning && goal.shape != Goal::Shape::State) {
    const bool endsAtTarget =
        goal.shape == Goal::Shape::Until || goal.shape == Goal::Shape::WeakUntil;
    explanation.witness =
        getUniformSolver(explanation.formula)
            .extractTable(start, endsAtTarget ? evaluator_.getTargetStates(goal) : bdd::Bdd(),
                          goal.shape == Goal::Shape::Next, listMoves);
    return;
  }
  const bdd::Bdd winning = uniformSolvers_.contains(explanation.formula)
                               ? getUniformSolver(explanation.formula).getPerfectWinningStates()
                               : evaluator_.getPerfectWinningStates(explanation.formula);
  if (!isWinning && winning.evaluate(start)) {
    auto relation = arena_.buildEpistemicRelation(logic::Op::EverybodyKnows, coalition);
    if (strategies_ == Strategies::UniformSubjective &&
        relation.computeEpistemicPreimage(~winning).evaluate(start)) {
      const auto [agents, losingState] = relation.findChain(start, ~winning)[0];
      explanation.witness = std::vector<EpistemicLink>{{agents, states.internState(losingState)}};
    } else {
      explanation.note = kNoCounterStrategyNote;
    }
    return;
  }
  const StageProvider getStages =
      buildStages(explanation.formula, isWinning ? games::Player::Even : games::Player::Odd,
                  winning, model_.encodeState(start));
  const std::uint64_t stepLimit =
      kStrategyStepLimit + model_.getJobStepCount() / kStrategyStepDivisor;
  ControllablePredecessor& cpre = arena_.getControllablePredecessor(coalition);
  const auto counterMoves = isWinning ? nullptr : std::make_shared<CounterMoves>(model_, cpre);
  MoveFinder& moves = isWinning ? static_cast<MoveFinder&>(cpre) : *counterMoves;
  const ExtractedStrategy strategy =
      extractDecisionList(model_, moves, getStages, start, stepLimit);
  explanation.witness = strategy.list;
  listMoves = [this, &moves, owner = counterMoves, strategy](const bdd::Bdd& state) {
    return listMovesAt(state, model_, moves, strategy);
  };
  if (!isWinning) return;
  model_.getManager().runWithStepLimit(
      stepLimit, [&] { explanation.note = findHiddenDependency(explanation, strategy); });
}

}  // namespace tactus::detail::check
