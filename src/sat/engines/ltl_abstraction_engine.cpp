#include "sat/engines/ltl_abstraction_engine.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "logic/normal_form.hpp"

namespace tactus::detail::sat {

// The solvers do not split a prestate, since atoms in different components may conflict.
LtlAbstractionEngine::LtlAbstractionEngine(DecisionProblem& problem)
    : problem_(problem),
      budget_(problem.getBudget()),
      quantifiers_(problem.getFormulas(), {}, budget_),
      abstraction_(problem.getFormulas(), budget_),
      ltlSolver_(abstraction_.getFormulas(), {.eagerDisjunctions = true, .split = false}, budget_),
      rootFormula_(abstraction_.translate(problem.getFormula())) {
  startRound();
}

std::optional<EngineVerdict> LtlAbstractionEngine::run(std::size_t /*tickLimit*/) {
  budget_.poll();
  ++tickCount_;
  Query& query = stack_.back();
  if (query.compatibleSets) {
    queryNextCompatibleSet(*query.compatibleSets);
  } else if (!query.uncheckedStates.empty()) {
    startStateCheck(query);
  } else if (query.hasModel) {
    stack_.pop_back();
    // A round makes each query once, so a new lemma may refute a query that preceded it.
    if (stack_.empty() && (hasNewLemma_ || increasePrecision())) startRound();
  } else if (const std::optional<bool> hasModel = query.solver->getVerdict(); !hasModel) {
    query.solver->advance();
  } else if (*hasModel) {
    readModel(query);
  } else if (stack_.size() > 1) {
    learnLemma();
  } else {
    stack_.clear();
    return EngineVerdict{false};
  }
  return std::nullopt;
}

std::size_t LtlAbstractionEngine::getMinTickLimit() const {
  const bool startsStateCheck =
      !stack_.empty() && !stack_.back().compatibleSets && !stack_.back().uncheckedStates.empty();
  return getTickCount() + 1 +
         computeComparisonTicks(startsStateCheck ? stack_.back().uncheckedStates.back().size() : 0);
}

std::size_t LtlAbstractionEngine::computeComparisonTicks(std::size_t atomCount) const {
  return atomCount / problem_.getOptions().getValue("successors.comparisons-per-tick") * atomCount;
}

void LtlAbstractionEngine::startRound() {
  startedQueries_.clear();
  hasNewLemma_ = false;
  Query& root = stack_.emplace_back(skeletonSolver_ ? &*skeletonSolver_ : &ltlSolver_);
  addObligations(root, rootFormula_, logic::kTrue);
  restartQuery(root);
}

// Returns false if the last round was the most precise.
bool LtlAbstractionEngine::increasePrecision() {
  const SatOptions& options = problem_.getOptions();
  if (problem_.isSinglePath()) return false;
  if (!usesContext_ && options.isEnabled("ltl-abstraction.context")) {
    usesContext_ = true;
    abstraction_.enableUnfolding();
    rootFormula_ = abstraction_.translate(problem_.getFormula());
    return true;
  }
  maxOperatorCount_ = std::max<std::size_t>(1, 2 * maxOperatorCount_);
  if (maxOperatorCount_ > options.getValue("ltl-abstraction.max-skeleton-operators")) return false;
  const auto skeleton = abstraction_.buildSkeleton(problem_.getFormula(), maxOperatorCount_);
  if (!skeleton) return false;
  rootFormula_ = *skeleton;
  if (!skeletonSolver_)
    skeletonSolver_.emplace(abstraction_.getFormulas(), GameOptions{.split = false}, budget_);
  return true;
}

void LtlAbstractionEngine::addObligations(Query& query, logic::FormulaId f,
                                          logic::FormulaId reason) {
  Obligations& obligations = query.solver->getTableau().getObligations();
  for (const ObligationId part : obligations.getConjuncts(kAllPaths, f))
    query.reasons.try_emplace(part, reason);
}

PrestateId LtlAbstractionEngine::internQuery(const Query& query) {
  tickCount_ += query.reasons.size();
  return query.solver->getTableau().intern(
      std::ranges::to<std::vector>(std::views::keys(query.reasons)));
}

void LtlAbstractionEngine::restartQuery(Query& query) {
  query.hasModel = false;
  query.uncheckedStates.clear();
  query.compatibleSets.reset();
  query.solver->startSearch(internQuery(query));
}

void LtlAbstractionEngine::learnLemma() {
  const Tableau& tableau = ltlSolver_.getTableau();
  Cube lemma;
  for (const ObligationId part : tableau[tableau.getRefutation(ltlSolver_.getRoot()).core])
    lemma.push_back(stack_.back().reasons.at(part));
  std::erase(lemma, logic::kTrue);
  base::makeSet(lemma);
  stack_.pop_back();
  addLemma(stack_.back(), lemma);
  restartQuery(stack_.back());
  hasNewLemma_ = true;
  if (!lemma.empty()) lemmasByLastLiteral_[lemma.back()].push_back(lemma);
}

void LtlAbstractionEngine::readModel(Query& query) {
  const OnTheFlySolver& solver = *query.solver;
  const Positions& positions = solver.getPositions();
  std::vector<PositionId> reached{
      positions.findWinningPosition(solver.getRoot()).value_or(PositionId{})};
  base::HashSet<PositionId> isReached{reached.front()};
  bool isSpurious = false;
  for (std::size_t index = 0; index < reached.size(); ++index) {
    const Move& move = positions[reached[index]].moves.front();
    Cube& state = query.uncheckedStates.emplace_back();
    for (const logic::FormulaId f : solver.getTableau()[move.state].label) {
      if (abstraction_.getFormulas().getTraits(f).isPropositional) state.push_back(f);
    }
    isSpurious = addViolatedLemmas(query, state) || isSpurious;
    for (const PositionEdge& edge : move.edges) {
      if (isReached.insert(edge.target).second) reached.push_back(edge.target);
    }
  }
  query.hasModel = true;
  if (isSpurious) restartQuery(query);
}

// Returns whether some lemma excludes `state`. A formula with its negation needs no query.
bool LtlAbstractionEngine::addViolatedLemmas(Query& query, const Cube& state) {
  bool isViolated = false;
  const auto addIfViolated = [&](const Cube& lemma) {
    ++tickCount_;
    if (!base::isSubset(lemma, state)) return;
    addLemma(query, lemma);
    isViolated = true;
  };
  for (const logic::FormulaId literal : state) {
    budget_.poll();
    ++tickCount_;
    if (const auto entry = lemmasByLastLiteral_.find(literal); entry != lemmasByLastLiteral_.end())
      std::ranges::for_each(entry->second, addIfViolated);
    if (!abstraction_.findStrategic(literal)) continue;
    const std::optional<logic::FormulaId> opposite = abstraction_.findOpposite(literal);
    if (opposite && *opposite < literal) addIfViolated({*opposite, literal});
  }
  return isViolated;
}

void LtlAbstractionEngine::addLemma(Query& query, const Cube& lemma) {
  logic::FormulaManager& formulas = abstraction_.getFormulas();
  logic::Negator negation(formulas, budget_);
  const logic::FormulaId clause = negation(logic::makeJunction(formulas, logic::Op::And, lemma));
  addObligations(query, formulas.make(logic::Op::Always, {clause}), logic::kTrue);
}

void LtlAbstractionEngine::startStateCheck(Query& query) {
  query.state = std::move(query.uncheckedStates.back());
  query.uncheckedStates.pop_back();
  if (addViolatedLemmas(query, query.state)) return restartQuery(query);
  query.strategicAtoms.clear();
  std::vector<QuantifierId> quantifiers;
  for (const logic::FormulaId literal : query.state) {
    if (const std::optional<logic::FormulaId> strategic = abstraction_.findStrategic(literal)) {
      query.strategicAtoms.push_back(literal);
      quantifiers.push_back(quantifiers_.internQuantifier(*strategic));
    }
  }
  const std::size_t count = quantifiers.size();
  if (count == 0) return;
  std::vector<MaximalCliques::Vertices> neighbours;
  for (std::size_t row = 0; row < count; ++row) {
    MaximalCliques::Vertices& compatible = neighbours.emplace_back(count);
    for (std::size_t column = 0; column < count; ++column) {
      budget_.poll();
      compatible[column] =
          row != column && quantifiers_.areCompatible(quantifiers[row], quantifiers[column]);
    }
  }
  tickCount_ += computeComparisonTicks(count);
  query.compatibleSets.emplace(std::move(neighbours),
                               problem_.getOptions().getValue("successors.max-pivots"));
}

void LtlAbstractionEngine::queryNextCompatibleSet(MaximalCliques& compatibleSets) {
  Query& parent = stack_.back();
  const std::optional<MaximalCliques::Clique> members = compatibleSets.getNext(budget_);
  if (!members) return parent.compatibleSets.reset();
  Query query{&ltlSolver_};
  for (const std::size_t index : *members) {
    const logic::FormulaId atom = parent.strategicAtoms[index];
    addObligations(query, abstraction_.translateGoal(atom), atom);
  }
  if (usesContext_) {
    for (const logic::FormulaId literal : parent.state) addObligations(query, literal, literal);
  }
  if (!startedQueries_.insert(internQuery(query)).second) return;
  restartQuery(stack_.emplace_back(std::move(query)));
}

}  // namespace tactus::detail::sat
