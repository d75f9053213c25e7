#include "check/explicit/checker.hpp"

#include <algorithm>
#include <format>

#include "check/explicit/buchi_product.hpp"
#include "check/explicit/game_product.hpp"
#include "check/explicit/strategy_check.hpp"
#include "logic/normal_form.hpp"
#include "logic/parser.hpp"
#include "text/input_error.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::check {
namespace {

// A shortest path of at least one step through `invariant` into `target`, without `start`. Empty if
// there is none.
std::vector<models::ModelState> findShortestPath(const models::ExplicitModel& model,
                                                 models::ModelState start,
                                                 const StateSet& invariant, const StateSet& target,
                                                 base::Budget& budget) {
  base::IdVector<models::ModelState, models::ModelState> parents(model.size());
  StateSet unvisited = invariant;
  unvisited.reset(base::toIndex(start));
  std::vector<models::ModelState> queue{start};
  for (std::size_t next = 0; next < queue.size(); ++next) {
    budget.poll();
    for (const models::ModelState successor : model.transitions.getTargets(queue[next])) {
      if (target[base::toIndex(successor)]) {
        std::vector<models::ModelState> pathStates{successor};
        for (models::ModelState state = queue[next]; state != start; state = parents[state])
          pathStates.push_back(state);
        return {pathStates.rbegin(), pathStates.rend()};
      }
      if (!unvisited.test_set(base::toIndex(successor), false)) continue;
      parents[successor] = queue[next];
      queue.push_back(successor);
    }
  }
  return {};
}

// Every state of `region` must have a successor in `region`.
Path findLassoWithin(const models::ExplicitModel& model, models::ModelState start,
                     const StateSet& region, base::Budget& budget) {
  StateSet visited(model.size());
  models::ModelState onCycle = start;
  while (!visited.test_set(base::toIndex(onCycle))) {
    const auto successors = model.transitions.getTargets(onCycle);
    const auto visitedSuccessor = std::ranges::find_if(
        successors, [&](models::ModelState s) { return visited[base::toIndex(s)]; });
    onCycle = visitedSuccessor != successors.end()
                  ? *visitedSuccessor
                  : *std::ranges::find_if(
                        successors, [&](models::ModelState s) { return region[base::toIndex(s)]; });
  }
  const StateSet entry = StateSet(model.size()).set(base::toIndex(onCycle));
  Path lasso{.states = {start}};
  if (start != onCycle)
    base::append(lasso.states, findShortestPath(model, start, region, entry, budget));
  lasso.loopStart = lasso.states.size() - 1;
  base::append(lasso.states, findShortestPath(model, onCycle, region, entry, budget));
  lasso.states.pop_back();
  return minimizeLasso(std::move(lasso));
}

}  // namespace

ExplicitChecker::ExplicitChecker(const models::ExplicitModel& model,
                                 logic::FormulaManager& formulas, base::Budget& budget,
                                 Strategies strategies)
    : Explainer(formulas),
      model_(model),
      formulas_(formulas),
      budget_(budget),
      strategies_(strategies),
      arena_(model, formulas, budget),
      evaluator_(arena_, formulas, parseFairness(), budget) {
  evaluator_.restrictStrategies(strategies, [this](logic::FormulaId formula, const StateSet& care) {
    return buildUniformSolver(formula).computeWinningStates(care);
  });
}

std::vector<logic::FormulaId> ExplicitChecker::parseFairness() {
  std::vector<logic::FormulaId> conditions;
  conditions.reserve(model_.fairness.size());
  for (const std::string& text : model_.fairness)
    conditions.push_back(parseWithOptions(text, {.vocabulary = &model_.names}));
  return conditions;
}

logic::FormulaId ExplicitChecker::parse(std::string_view text, Syntax syntax,
                                        const Parameters& parameters) {
  return parseWithOptions(text, {.vocabulary = &model_.names,
                                 .syntax = syntax,
                                 .prefersDeclaredAtoms = false,
                                 .parameters = parameters});
}

logic::FormulaId ExplicitChecker::parseWithOptions(std::string_view text,
                                                   const logic::ParseOptions& options) {
  const logic::FormulaId formula = logic::parseFormula(text, formulas_, budget_, options).formula;
  requireSuccessors(formula);
  return toStateFormula(formulas_, formula);
}

void ExplicitChecker::requireSuccessors(logic::FormulaId formula) const {
  const std::optional<models::ModelState> deadlock = model_.findDeadlock();
  if (!deadlock) return;
  base::HashSet<logic::FormulaId> visited;
  for (std::vector<logic::FormulaId> worklist{formula}; !worklist.empty();) {
    const logic::FormulaId f = worklist.back();
    worklist.pop_back();
    if (logic::isTemporal(formulas_.getOp(f))) {
      throw text::InputError(
          std::format("a temporal formula needs infinite paths, but the state '{}' has no "
                      "successor; add a transition, or set the deadlock handling to stutter",
                      text::abbreviateText(model_.states[*deadlock])))
          .withField("stutter");
    }
    if (visited.insert(f).second) base::append(worklist, formulas_.getOperands(f));
  }
}

std::vector<EpistemicLink> ExplicitChecker::findEpistemicChain(logic::Op kind,
                                                               logic::Coalition group,
                                                               logic::FormulaId operand,
                                                               models::ModelState state) {
  return arena_.buildEpistemicRelation(kind, group).findChain(state, ~evaluator_(operand));
}

Path ExplicitChecker::findWitnessPath(const Goal& goal, models::ModelState start) {
  if (goal.shape == Goal::Shape::Automaton) {
    std::vector<PathFormula<StateSet>> disjuncts =
        splitDisjuncts(formulas_, evaluator_.buildPathFormula(goal));
    while (!arena_.getProduct(disjuncts.back()).hasAcceptingPath(start)) disjuncts.pop_back();
    return arena_.getProduct(disjuncts.back()).extractPath(start);
  }
  const StateSet target = evaluator_.getTargetStates(goal);
  Path path{.states = {start}};
  if (goal.shape != Goal::Shape::Next && target[base::toIndex(start)]) return path;
  const StateSet invariant = evaluator_(goal.invariant);
  base::append(path.states, findShortestPath(model_, start, invariant, target, budget_));
  if (path.states.size() > 1) return path;
  return findLassoWithin(model_, start, arena_.computeWeakUntil(goal.quantifier, invariant, target),
                         budget_);
}

StrategyTable ExplicitChecker::extractRules(const Goal& goal, logic::Coalition coalition,
                                            const StrategyRequest& request) {
  if (goal.shape == Goal::Shape::State || request.starts.none()) return {};
  if (goal.shape == Goal::Shape::Automaton) {
    models::ChoiceTable choices(model_, arena_.getMembers(coalition), budget_);
    return GameProduct(model_, choices, formulas_, evaluator_.buildPathFormula(goal),
                       request.starts, budget_)
        .extractStrategy(request);
  }
  const StateSet target = evaluator_.getTargetStates(goal);
  TurnBasedGame& game = arena_.getGame(coalition);
  if (goal.shape == Goal::Shape::Next) return game.extractNextStrategy(request, target);
  return game.extractUntilStrategy(request, evaluator_(goal.invariant), target,
                                   goal.shape == Goal::Shape::WeakUntil);
}

ExplicitUniformSolver ExplicitChecker::buildUniformSolver(logic::FormulaId quantified) {
  const Goal goal = getGoal(quantified);
  const logic::Coalition coalition = formulas_.getCoalition(quantified);
  const auto listPerfectRules = [&](const StateSet& winning) {
    return extractRules(goal, coalition, {games::Player::Even, winning, true});
  };
  return {model_,           formulas_,
          coalition,        arena_.getMembers(coalition),
          strategies_,      evaluator_.buildSearchObjective(goal),
          listPerfectRules, budget_};
}

// The strategy is extended by its first moves in the states that a member confuses with the start.
std::string ExplicitChecker::findHiddenDependency(logic::Coalition coalition,
                                                  const Explanation& explanation,
                                                  StrategyTable& rules) {
  if (rules.empty()) return "";
  const std::vector<logic::AgentId> members = arena_.getMembers(coalition);
  StateSet others(model_.size());
  for (const logic::AgentId member : members) {
    for (const models::ExplicitModel::StateList& states : model_.indistinguishable[member]) {
      if (!std::ranges::contains(states, explanation.state)) continue;
      for (const models::ModelState state : states) others.set(base::toIndex(state));
    }
  }
  others.reset(base::toIndex(explanation.state));
  others &= evaluator_.getPerfectWinningStates(explanation.formula);
  const std::size_t ruleCount = rules.size();
  const Goal goal = getGoal(explanation.formula);
  for (StrategyRule& rule : extractRules(goal, coalition, {games::Player::Even, others, true})) {
    rule.nextMemory = rules[0].nextMemory;
    rules.push_back(std::move(rule));
  }
  std::string note;
  for (std::size_t i = 0; i < members.size() && note.empty(); ++i)
    note = describeHiddenDependency(model_, members[i], rules, budget_);
  rules.resize(ruleCount);
  return note;
}

void ExplicitChecker::explainCoalition(logic::Coalition coalition, Explanation& explanation) {
  const Goal goal = getGoal(explanation.formula);
  const StateSet start = StateSet(model_.size()).set(base::toIndex(explanation.state));
  if (!explanation.isCounterStrategy) {
    if (strategies_ != Strategies::Perfect && goal.shape != Goal::Shape::State) {
      explanation.witness = buildUniformSolver(explanation.formula).extractTable(explanation.state);
      return;
    }
    StrategyTable rules = extractRules(goal, coalition, {games::Player::Even, start});
    explanation.note = findHiddenDependency(coalition, explanation, rules);
    explanation.witness = std::move(rules);
    return;
  }
  if (const StateSet losing = ~evaluator_.getPerfectWinningStates(explanation.formula);
      !losing.intersects(start)) {
    auto relation = arena_.buildEpistemicRelation(logic::Op::EverybodyKnows, coalition);
    if (strategies_ == Strategies::UniformSubjective &&
        relation.computeEpistemicPreimage(losing).intersects(start))
      explanation.witness = relation.findChain(explanation.state, losing);
    else
      explanation.note = kNoCounterStrategyNote;
    return;
  }
  StrategyTable rules = extractRules(goal, coalition, {games::Player::Odd, start});
  if (!rules.empty()) {
    PathFormula<StateSet> objective = evaluator_.buildSearchObjective(goal).violation;
    objective.formula = logic::Negator(formulas_, budget_)(objective.formula);
    requireNoPlay(model_, rules, {&explanation.state, 1}, formulas_, objective, budget_);
  }
  explanation.witness = std::move(rules);
}

}  // namespace tactus::detail::check
