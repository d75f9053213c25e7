#include "check/search/strategy_search.hpp"

#include <algorithm>
#include <limits>
#include <stdexcept>

#include "base/scc.hpp"

namespace tactus::detail::check {
namespace {

// A failed candidate is followed to find more failures: for twice as many nodes as it has visited
// or as were known before, and this many more.
constexpr std::size_t kExtraVisitCount = 64;
// The rounds of a search before its first probe, and of the search in each subgame.
constexpr std::size_t kProbeRoundCount = 8;

}  // namespace

ViolationAutomaton::Bounds ViolationAutomaton::getBounds(logic::FormulaId state) {
  const auto [entry, isNew] = bounds_.try_emplace(state);
  if (isNew) {
    entry->second = {formulas_.make(logic::Op::Strategic, {negate_(state)}, coalition_),
                     formulas_.make(logic::Op::SomePath, {state})};
  }
  return entry->second;
}

void StrategySearch::addStart(models::ModelState state) {
  if (!game_.holdsAt(automaton_.getBounds(automaton_.initialState).canLose, state)) return;
  starts_.push_back(internNode(state, automaton_.initialState));
  addClause({nodes_[starts_.back()].isReached});
}

bool StrategySearch::findStrategy() {
  for (std::size_t roundLimit = kProbeRoundCount;; roundLimit *= 2) {
    if (const std::optional<bool> isWinning = runRounds(roundLimit)) return *isWinning;
    probeSubgames();
  }
}

bool StrategySearch::tryExtension() {
  isExtension_ = true;
  return runRounds(kProbeRoundCount).value_or(false);
}

void StrategySearch::mergeInto(PartialStrategy& strategy) {
  for (const Visit& visit : visits_) {
    const Node& node = nodes_[visit.node];
    strategy.wonNodes.emplace(node.state, node.automatonState);
    for (const auto [observation, action] : getJointAction(node.state))
      strategy.actions.emplace(observation, action);
  }
}

std::optional<bool> StrategySearch::runRounds(std::size_t roundLimit) {
  for (std::size_t round = 0; round < roundLimit; ++round) {
    if (followCandidate()) return true;
    if (!selectNextCandidate()) return false;
  }
  return std::nullopt;
}

// It descends while the subgames shrink geometrically, so it costs a constant number of rounds.
void StrategySearch::probeSubgames() {
  std::size_t depth = base::toIndex(deepestExit_);
  for (std::optional<models::ModelState> start = findMidpoint(); start;) {
    StrategySearch subgame(game_, automaton_, budget_);
    subgame.addStart(*start);
    if (const std::optional<bool> isWinning = subgame.runRounds(kProbeRoundCount)) {
      if (!*isWinning)
        game_.excludeState(automaton_.getBounds(automaton_.initialState).canWin, *start);
      return;
    }
    if (base::toIndex(subgame.deepestExit_) >= depth - depth / 4) return;
    depth = base::toIndex(subgame.deepestExit_);
    start = subgame.findMidpoint();
  }
}

std::optional<models::ModelState> StrategySearch::findMidpoint() const {
  for (std::size_t index = base::toIndex(deepestExit_) / 2; index > 0; --index) {
    const Node& node = nodes_[base::toId<NodeId>(index)];
    if (node.automatonState == automaton_.initialState) return node.state;
  }
  return std::nullopt;
}

Decisions StrategySearch::listDecisions() const {
  Decisions decisions;
  decisions.reserve(choices_.size());
  for (const auto& [observation, choice] : choices_)
    decisions.push_back({observation, choice.action});
  base::makeSet(decisions);
  return decisions;
}

std::vector<models::ModelState> StrategySearch::listVisitedStates(bool isWinningOnly) const {
  std::vector<models::ModelState> states;
  base::HashSet<models::ModelState> listed;
  for (const Visit& visit : visits_) {
    const Node& node = nodes_[visit.node];
    if ((!isWinningOnly || node.automatonState == automaton_.initialState) &&
        listed.insert(node.state).second)
      states.push_back(node.state);
  }
  return states;
}

Decisions StrategySearch::getJointAction(models::ModelState state) {
  Decisions jointAction;
  for (const ObservationId observation : game_.listObservations(state)) {
    const auto [entry, isNew] = choices_.try_emplace(observation);
    if (isNew) entry->second = createChoice(state, observation);
    jointAction.push_back({observation, entry->second.action});
  }
  return jointAction;
}

// Decisions occur only negatively in all other clauses, so none says that they exclude each other.
StrategySearch::Choice StrategySearch::createChoice(models::ModelState state,
                                                    ObservationId observation) {
  const bool isInherited = earlier_ != nullptr && earlier_->actions.contains(observation);
  const Choice choice{variableCount_ + 1, isInherited
                                              ? earlier_->actions.at(observation)
                                              : game_.getPreferredAction(state, observation)};
  std::vector<Literal> clause;
  for (const ActionIndex action : game_.getActions(observation)) {
    const Literal literal{++variableCount_};
    if (action == choice.action) pendingPhases_.push_back(literal);
    if (action == choice.action || !isInherited || !isExtension_) clause.push_back(literal);
  }
  addClause(std::move(clause));
  return choice;
}

// With a negative phase, the solver would change decisions only to avoid known nodes.
sat_solver::Literal StrategySearch::createVariable() {
  return pendingPhases_.emplace_back(Literal{++variableCount_});
}

sat_solver::Literal StrategySearch::getLiteral(Decision decision) {
  const std::span<const ActionIndex> actions = game_.getActions(decision.observation);
  const auto offset = std::ranges::lower_bound(actions, decision.action) - actions.begin();
  return Literal{choices_.at(decision.observation).firstVariable +
                 static_cast<std::int32_t>(offset)};
}

void StrategySearch::addClause(std::vector<Literal> clause, const Decisions& guard) {
  for (const Decision decision : guard) clause.push_back(~getLiteral(decision));
  clauses_.intern(clause);
}

StrategySearch::NodeId StrategySearch::internNode(models::ModelState state,
                                                  logic::FormulaId automatonState) {
  const auto [entry, isNew] = nodeIds_.try_emplace(std::pair(state, automatonState));
  if (isNew) entry->second = nodes_.add({state, automatonState, createVariable()});
  return entry->second;
}

// One variable for all joint actions that enable a transition, so that one clause blocks a cycle.
sat_solver::Literal StrategySearch::internTransition(models::ModelState source,
                                                     const GuardedMove& move) {
  const auto [entry, isNew] = transitions_.try_emplace(std::pair(source, move.target));
  if (isNew) entry->second = createVariable();
  addClause({entry->second}, move.guard);
  return entry->second;
}

std::size_t StrategySearch::enqueueNode(NodeId node) {
  std::size_t& index = nodes_[node].visitIndex;
  if (index >= visits_.size() || visits_[index].node != node) {
    index = visits_.size();
    visits_.push_back({node});
  }
  return index;
}

bool StrategySearch::followCandidate() {
  const std::size_t knownCount = nodes_.size();
  visits_.clear();
  for (const NodeId start : starts_) enqueueNode(start);
  std::optional<std::size_t> visitLimit;
  for (std::size_t i = 0; i < visits_.size() && i != visitLimit; ++i) {
    budget_.poll();
    if (!expandVisit(i) && !visitLimit) visitLimit = 2 * std::max(i, knownCount) + kExtraVisitCount;
  }
  budget_.countExplored(visits_.size());
  return blockAcceptingCycles() && !visitLimit;
}

bool StrategySearch::expandVisit(std::size_t index) {
  const Node node = nodes_[visits_[index].node];
  const Decisions jointAction = getJointAction(node.state);
  const auto isTrue = [&](logic::FormulaId letter) { return game_.holdsAt(letter, node.state); };
  const auto steps = automaton_.transitions.getEdges(node.automatonState, isTrue);
  for (const automata::LazyAutomaton::Edge& step : steps) {
    if (const std::optional<Decisions> guard =
            game_.findExit(node.state, jointAction, automaton_.getBounds(step.target).canWin)) {
      addClause({~node.isReached}, *guard);
      deepestExit_ = std::max(deepestExit_, visits_[index].node);
      return false;
    }
  }
  bool hasFailure = false;
  for (const GuardedMove& move : game_.listMoves(node.state, jointAction)) {
    for (const automata::LazyAutomaton::Edge& step : steps) {
      if (!game_.holdsAt(automaton_.getBounds(step.target).canLose, move.target) ||
          isWonEarlier(move.target, step.target))
        continue;
      const Literal isEnabled = internTransition(node.state, move);
      const NodeId successor = internNode(move.target, step.target);
      if (successor == visits_[index].node && step.promises == automata::kNoPromises) {
        addClause({~node.isReached, ~isEnabled});
        hasFailure = true;
        continue;
      }
      addClause({~node.isReached, ~isEnabled, nodes_[successor].isReached});
      const std::size_t target = enqueueNode(successor);
      visits_[index].edges.push_back({target, isEnabled, step.promises});
    }
  }
  return !hasFailure;
}

bool StrategySearch::blockAcceptingCycles() {
  base::Digraph graph;
  for (const Visit& visit : visits_) {
    for (const Edge& edge : visit.edges) graph.addEdge(edge.target);
    graph.finishVertex();
  }
  if (graph.getEdgeCount() == 0) return true;
  const base::SccDecomposition components(graph);
  bool hasFailure = false;
  for (std::size_t component = 0; component < components.size(); ++component) {
    if (!components.isCyclic(component)) continue;
    const auto isInside = [&](const Edge& edge) {
      return components.getComponent(edge.target) == component;
    };
    std::optional<std::vector<logic::FormulaId>> pending;
    for (const std::size_t member : components.getMembers(component)) {
      for (const Edge& edge : visits_[member].edges) {
        if (isInside(edge)) intersectPromises(pending, edge);
      }
    }
    if (!pending || !pending->empty()) continue;
    blockCycleThrough(std::ranges::min(components.getMembers(component)), isInside);
    hasFailure = true;
  }
  return !hasFailure;
}

void StrategySearch::blockCycleThrough(std::size_t root, const EdgePredicate& isInside) {
  std::vector<Literal> clause{~nodes_[visits_[root].node].isReached};
  std::optional<std::vector<logic::FormulaId>> pending;
  while (!pending || !pending->empty()) {
    std::vector<Edge> cycle;
    if (pending) {
      const auto isFulfilling = [this, promise = pending->front()](const Edge& edge) {
        return !std::ranges::contains(automaton_.transitions.getPromises(edge.promises), promise);
      };
      appendShortestPath(root, isInside, isFulfilling, cycle);
    }
    if (cycle.empty() || cycle.back().target != root) {
      appendShortestPath(
          cycle.empty() ? root : cycle.back().target, isInside,
          [&](const Edge& edge) { return edge.target == root; }, cycle);
    }
    for (const Edge& edge : cycle) {
      clause.push_back(~edge.isEnabled);
      intersectPromises(pending, edge);
    }
  }
  base::makeSet(clause);
  addClause(std::move(clause));
}

void StrategySearch::appendShortestPath(std::size_t source, const EdgePredicate& isInside,
                                        const EdgePredicate& isGoal, std::vector<Edge>& path) {
  base::HashMap<std::size_t, std::pair<std::size_t, const Edge*>> parents{{source, {}}};
  std::vector<std::size_t> queue{source};
  for (std::size_t next = 0; next < queue.size(); ++next) {
    budget_.poll();
    for (const Edge& edge : visits_[queue[next]].edges) {
      if (!isInside(edge)) continue;
      if (isGoal(edge)) {
        std::vector<Edge> reversed{edge};
        for (std::size_t index = queue[next]; index != source; index = parents.at(index).first)
          reversed.push_back(*parents.at(index).second);
        path.insert(path.end(), reversed.rbegin(), reversed.rend());
        return;
      }
      if (parents.try_emplace(edge.target, queue[next], &edge).second) queue.push_back(edge.target);
    }
  }
  throw std::logic_error("an accepting SCC of a candidate strategy has no accepting cycle");
}

void StrategySearch::intersectPromises(std::optional<std::vector<logic::FormulaId>>& pending,
                                       const Edge& edge) const {
  const auto promises = automaton_.transitions.getPromises(edge.promises);
  if (!pending) pending.emplace(promises.begin(), promises.end());
  std::erase_if(*pending, [&](logic::FormulaId promise) {
    return !std::ranges::contains(promises, promise);
  });
}

bool StrategySearch::selectNextCandidate() {
  using Answer = sat_solver::SatSolver::Answer;
  if (!solver_) solver_ = std::make_unique<sat_solver::SatSolver>(budget_);
  while (std::cmp_less(solver_->getVariableCount(), variableCount_)) solver_->createVariable();
  for (const Literal phase : std::exchange(pendingPhases_, {})) solver_->setPhase(phase);
  for (; submittedClauseCount_ < clauses_.size(); ++submittedClauseCount_)
    solver_->addClause(clauses_[base::toId<ClauseId>(submittedClauseCount_)]);
  // Without an assumption, CaDiCaL first tries trivial assignments, which ignore the phases.
  const Literal assumption = nodes_[starts_.front()].isReached;
  Answer answer = Answer::Undecided;
  while (answer == Answer::Undecided)
    answer = solver_->solve({&assumption, 1}, std::numeric_limits<int>::max());
  if (answer == Answer::Unsatisfiable) return false;
  for (auto& [observation, choice] : choices_) {
    const auto isAllowed = [&](ActionIndex action) {
      return solver_->isTrue(getLiteral({observation, action}));
    };
    if (!isAllowed(choice.action))
      choice.action = *std::ranges::find_if(game_.getActions(observation), isAllowed);
  }
  return true;
}

}  // namespace tactus::detail::check
