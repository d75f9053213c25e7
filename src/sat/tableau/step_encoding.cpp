#include "sat/tableau/step_encoding.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "automata/unfolding.hpp"
#include "base/bottom_up.hpp"
#include "sat/tableau/expansion_rule.hpp"

namespace tactus::detail::sat {

StepEncoding::StepEncoding(Obligations& obligations, DisjunctionAutomaton& disjunctions,
                           base::Budget& budget)
    : obligations_(obligations),
      formulas_(obligations.getFormulas()),
      disjunctions_(disjunctions),
      budget_(budget),
      solver_(budget),
      true_(addActivationLiteral()),
      fulfilmentLiteral_(addActivationLiteral()) {
  solver_.addClause({true_});
}

sat_solver::Literal StepEncoding::addActivationLiteral() {
  return addGate({});
}

sat_solver::Literal StepEncoding::addGate(Gate gate) {
  const sat_solver::Literal literal = solver_.createVariable();
  if (gate.kind != Gate::Kind::Atom) solver_.setPhase(~literal);
  gates_.push_back(gate);
  return literal;
}

sat_solver::Literal StepEncoding::encodeCurrent(ObligationId obligation) {
  const auto known = obligationLiterals_.find(obligation);
  if (known != obligationLiterals_.end()) return known->second;
  const Obligation o = obligations_[obligation];
  return obligationLiterals_[obligation] = encode(makeKey(o.formula, {o.quantifier}, false));
}

sat_solver::Literal StepEncoding::encodeNext(const NextObligation& nextObligation) {
  const auto [entry, isNew] = nextLiterals_.try_emplace(
      std::pair(nextObligation.strategy.assertedFormula, nextObligation.obligation));
  if (isNew) {
    entry->second = addGate({.kind = Gate::Kind::NextObligation,
                             .strategy = nextObligation.strategy,
                             .traceEdge = {nextObligation.obligation, nextObligation.obligation,
                                           automata::kNoPromises}});
  }
  return entry->second;
}

sat_solver::Literal StepEncoding::encodeTraceEdge(const TraceEdge& traceEdge) {
  const std::tuple key(traceEdge.from, traceEdge.to, traceEdge.promises);
  if (const auto known = traceEdgeLiterals_.find(key); known != traceEdgeLiterals_.end())
    return known->second;
  const sat_solver::Literal nextObligation =
      encodeNext({{obligations_[traceEdge.to].quantifier}, traceEdge.to});
  const sat_solver::Literal literal =
      addGate({.kind = Gate::Kind::TraceEdge,
               .inputs = inputPool_.store(std::span(&nextObligation, 1)),
               .traceEdge = traceEdge});
  solver_.addClause({~literal, nextObligation});
  if (traceEdge.defersEventuality())
    solver_.addClause(
        {~getFocusLiteral(traceEdge.from), ~literal, getDeferredLiteral(traceEdge.to)});
  return traceEdgeLiterals_[key] = literal;
}

StepEncoding::FocusLiterals StepEncoding::getFocusLiterals(ObligationId obligation) {
  const auto [entry, isNew] = focusLiterals_.try_emplace(obligation);
  if (isNew) {
    entry->second = {.focused = addActivationLiteral(), .deferred = addActivationLiteral()};
    solver_.addClause({~fulfilmentLiteral_, ~entry->second.deferred});
  }
  return entry->second;
}

StepEncoding::Key StepEncoding::makeKey(logic::FormulaId f, StrategyKey strategy,
                                        bool ignoreFuture) const {
  const bool isState = formulas_.getTraits(f).isStateFormula;
  if (isState || ignoreFuture) strategy = {};
  return {f, strategy.quantifier, strategy.assertedFormula, ignoreFuture && !isState};
}

sat_solver::Literal StepEncoding::encode(const Key& root) {
  return base::computeBottomUp(
      root, literals_, budget_,
      [&](const Key& key, std::vector<Key>& parts) { listParts(key, parts); },
      [&](const Key& key) { return buildGate(key); });
}

void StepEncoding::listParts(const Key& key, std::vector<Key>& parts) {
  const auto [f, quantifier, assertedFormula, ignoreFuture] = key;
  const StrategyKey strategy{quantifier, assertedFormula};
  if (!ignoreFuture && obligations_.isPathDisjunction(quantifier, f)) {
    parts.push_back(makeKey(f, strategy, true));
    for (const logic::FormulaId letter :
         disjunctions_.automaton.getLetters(disjunctions_.negation(f))) {
      parts.push_back(makeKey(disjunctions_.negation(letter), strategy, false));
    }
    return;
  }
  switch (getExpansionRule(formulas_.getOp(f))) {
    case ExpansionRule::Strategic:
      parts.push_back(makeKey(formulas_.getFirstOperand(f),
                              StrategyKey::fromAssertion(f, obligations_), false));
      break;
    case ExpansionRule::Until:
    case ExpansionRule::Release:
    case ExpansionRule::Always:
      parts.push_back(makeKey(automata::unfoldFixpoint(formulas_, f), strategy, ignoreFuture));
      break;
    case ExpansionRule::Not:
    case ExpansionRule::And:
    case ExpansionRule::Or:
      for (const logic::FormulaId operand : formulas_.getOperands(f))
        parts.push_back(makeKey(operand, strategy, ignoreFuture));
      break;
    case ExpansionRule::True:
    case ExpansionRule::False:
    case ExpansionRule::Atom:
    case ExpansionRule::Next:
    case ExpansionRule::Postpone: break;
  }
}

sat_solver::Literal StepEncoding::buildGate(const Key& key) {
  const auto [f, quantifier, assertedFormula, ignoreFuture] = key;
  const StrategyKey strategy{quantifier, assertedFormula};
  std::vector<Key> parts;
  listParts(key, parts);
  std::vector<sat_solver::Literal> inputs;
  inputs.reserve(parts.size());
  for (const Key& part : parts) inputs.push_back(literals_.at(part));

  const logic::Op op = formulas_.getOp(f);
  if (!ignoreFuture && obligations_.isPathDisjunction(quantifier, f))
    return addDisjunctionGate(f, strategy, parts, inputs);
  switch (getExpansionRule(op)) {
    case ExpansionRule::True: return true_;
    case ExpansionRule::False: return ~true_;
    case ExpansionRule::Atom: return addGate({.kind = Gate::Kind::Atom, .formula = f});
    case ExpansionRule::Not: return ~inputs[0];
    case ExpansionRule::And:
    case ExpansionRule::Or:
      return addJunctionGate(op, std::move(inputs), formulas_.getTraits(f).isPropositional);
    case ExpansionRule::Next:
    case ExpansionRule::Postpone: {
      if (ignoreFuture) return true_;
      if (op == logic::Op::Next || !strategy.isFromPrestate())
        return encodeNextFormula(strategy, formulas_.getFirstOperand(f));
      const ObligationId eventuality =
          obligations_.intern(quantifier, formulas_.getFirstOperand(f));
      return encodeTraceEdge({eventuality, eventuality, automata::kNoPromises});
    }
    case ExpansionRule::Until:
    case ExpansionRule::Release:
    case ExpansionRule::Always: return inputs[0];
    case ExpansionRule::Strategic: return addStrategicGate(f, inputs[0]);
  }
  std::unreachable();
}

// A path disjunction implies its current-state part, `inputs[0]`. Its letters, which are the other
// inputs, are read and not implied.
sat_solver::Literal StepEncoding::addDisjunctionGate(logic::FormulaId f, StrategyKey strategy,
                                                     std::span<const Key> parts,
                                                     std::span<const sat_solver::Literal> inputs) {
  const sat_solver::Literal literal = addGate({.kind = Gate::Kind::PathDisjunction,
                                               .inputs = inputPool_.store(inputs.subspan(1)),
                                               .strategy = strategy,
                                               .formula = f});
  solver_.addClause({~literal, inputs[0]});
  if (!options_.isEnabled("encoding.phase-hints")) return literal;
  // The more letters are true, the fewer next obligations there are.
  for (std::size_t i = 1; i < parts.size(); ++i) {
    if (formulas_.getTraits(std::get<0>(parts[i])).isPropositional) solver_.setPhase(inputs[i]);
  }
  return literal;
}

sat_solver::Literal StepEncoding::addStrategicGate(logic::FormulaId strategic,
                                                   sat_solver::Literal path) {
  const sat_solver::Literal literal = addGate({.kind = Gate::Kind::Strategic,
                                               .inputs = inputPool_.store(std::span(&path, 1)),
                                               .formula = strategic});
  solver_.addClause({~literal, path});
  const auto opposite = literals_.find(makeKey(disjunctions_.negation(strategic), {}, false));
  if (opposite != literals_.end() && options_.isEnabled("encoding.exclude-opposites"))
    solver_.addClause({~literal, ~opposite->second});
  return literal;
}

// Propositional gates are encoded in both polarities, so that `traverseGates` sees each true one.
sat_solver::Literal StepEncoding::addJunctionGate(logic::Op op,
                                                  std::vector<sat_solver::Literal> inputs,
                                                  bool definesBothWays) {
  const sat_solver::Literal neutral = op == logic::Op::And ? true_ : ~true_;
  std::erase(inputs, neutral);
  if (std::find(inputs.begin(), inputs.end(), ~neutral) != inputs.end()) return ~neutral;
  if (inputs.size() <= 1) return inputs.empty() ? neutral : inputs[0];
  std::ranges::sort(inputs, {}, [](sat_solver::Literal input) {
    return std::pair(sat_solver::getVariable(input), input);
  });
  const sat_solver::Literal literal =
      addGate({.kind = op == logic::Op::And ? Gate::Kind::And : Gate::Kind::Or,
               .inputs = inputPool_.store(inputs)});
  if (op == logic::Op::Or && !definesBothWays && options_.isEnabled("encoding.phase-hints"))
    preferAtoms(inputs);
  // With every literal negated, an And is an Or.
  const auto toOrPolarity = [op](sat_solver::Literal l) { return op == logic::Op::Or ? l : ~l; };
  if (op == logic::Op::And || definesBothWays) {
    for (const sat_solver::Literal input : inputs)
      solver_.addClause({toOrPolarity(literal), ~toOrPolarity(input)});
  }
  if (op == logic::Op::Or || definesBothWays) {
    for (sat_solver::Literal& input : inputs) input = toOrPolarity(input);
    inputs.push_back(~toOrPolarity(literal));
    solver_.addClause(inputs);
  }
  return literal;
}

// Otherwise phase saving keeps an atom's earlier value, which can trigger needless obligations.
void StepEncoding::preferAtoms(std::span<const sat_solver::Literal> disjuncts) {
  for (const sat_solver::Literal disjunct : disjuncts) {
    if (getGate(disjunct).kind == Gate::Kind::Atom) solver_.setPhase(disjunct);
  }
}

sat_solver::Literal StepEncoding::encodeNextFormula(StrategyKey strategy, logic::FormulaId f) {
  if (f == logic::kFalse) return ~true_;
  std::vector<sat_solver::Literal> nextObligations;
  for (const ObligationId obligation : obligations_.getConjuncts(strategy.quantifier, f)) {
    nextObligations.push_back(encodeNext({strategy, obligation}));
  }
  return addJunctionGate(logic::Op::And, std::move(nextObligations), false);
}

// An edge that changes `maxDisjunct` or ends the path disjunction occurs finitely often on a trace,
// so it needs no trace edge.
std::optional<TraceEdge> StepEncoding::buildTraceEdge(const Gate& disjunction,
                                                      const automata::LazyAutomaton::Edge& edge) {
  if (!disjunction.strategy.isFromPrestate()) return std::nullopt;
  const ObligationId from =
      obligations_.intern(disjunction.strategy.quantifier, disjunction.formula);
  const ObligationId to =
      obligations_.intern(disjunction.strategy.quantifier, disjunctions_.negation(edge.target));
  const Obligation source = obligations_[from];
  const Obligation target = obligations_[to];
  const bool recurs =
      source.isEventuality && target.isPathDisjunction && source.maxDisjunct == target.maxDisjunct;
  if (!recurs || (edge.promises != automata::kNoPromises && !target.needsSafra))
    return std::nullopt;
  return TraceEdge{from, to, edge.promises};
}

StepEncoding::DecodeStatus StepEncoding::decodeStep(std::span<const ObligationId> prestate,
                                                    std::size_t stepLimit, Step& step) {
  ++traversalId_;
  step.label.clear();
  step.nextObligations.clear();
  step.traceEdges.clear();
  for (const ObligationId obligation : prestate) worklist_.push_back(encodeCurrent(obligation));
  pendingEdges_.clear();
  if (!traverseGates(stepLimit, step)) return DecodeStatus::StepLimitExceeded;

  // New clauses invalidate the model, but an edge's obligations are a conjunction and need no
  // model.
  for (const PendingEdge& edge : pendingEdges_) worklist_.push_back(encodeEdge(edge));
  const bool isBlocked = std::find(worklist_.begin(), worklist_.end(), ~true_) != worklist_.end();
  traverseGates(stepLimit, step);
  std::erase_if(step.traceEdges, [&](const TraceEdge& traceEdge) {
    return !base::setContains(prestate, traceEdge.from);
  });
  base::makeSet(step.label);
  base::makeSet(step.nextObligations);
  base::makeSet(step.traceEdges);
  return isBlocked ? DecodeStatus::Blocked : DecodeStatus::Complete;
}

bool StepEncoding::traverseGates(std::size_t stepLimit, Step& step) {
  while (!worklist_.empty()) {
    budget_.poll();
    const sat_solver::Literal literal = worklist_.back();
    worklist_.pop_back();
    Gate& gate = getGate(literal);
    if (std::exchange(gate.lastTraversalId, traversalId_) == traversalId_) continue;
    switch (gate.kind) {
      case Gate::Kind::Auxiliary: break;
      case Gate::Kind::Atom:
        step.label.push_back(sat_solver::isNegative(literal) ? disjunctions_.negation(gate.formula)
                                                             : gate.formula);
        break;
      case Gate::Kind::Strategic: step.label.push_back(gate.formula); [[fallthrough]];
      case Gate::Kind::And: base::append(worklist_, gate.inputs); break;
      case Gate::Kind::Or: {
        const auto lightest =
            std::find_if(gate.inputs.begin(), gate.inputs.end(),
                         [&](sat_solver::Literal input) { return solver_.isTrue(input); });
        assert(lightest != gate.inputs.end());
        worklist_.push_back(*lightest);
        break;
      }
      case Gate::Kind::PathDisjunction:
        if (decodeDisjunction(literal, stepLimit)) break;
        worklist_.clear();
        return false;
      case Gate::Kind::NextObligation:
        step.nextObligations.push_back({gate.strategy, gate.traceEdge.to});
        break;
      case Gate::Kind::TraceEdge:
        step.traceEdges.push_back(gate.traceEdge);
        base::append(worklist_, gate.inputs);
        break;
    }
  }
  return true;
}

bool StepEncoding::decodeDisjunction(sat_solver::Literal disjunction, std::size_t stepLimit) {
  const Gate& gate = getGate(disjunction);
  const logic::FormulaId negated = disjunctions_.negation(gate.formula);
  const auto letters = disjunctions_.automaton.getLetters(negated);
  std::vector<logic::FormulaId> trueLetters;
  for (std::size_t i = 0; i < letters.size(); ++i) {
    if (solver_.isTrue(gate.inputs[i])) {
      worklist_.push_back(gate.inputs[i]);
    } else {
      trueLetters.push_back(letters[i]);
    }
  }
  const auto edges = disjunctions_.automaton.getEdges(negated, trueLetters, stepLimit);
  if (!edges) return false;
  for (const automata::LazyAutomaton::Edge& edge : *edges) {
    const auto known = edges_.find(std::tuple(disjunction, edge.target, edge.promises));
    if (known != edges_.end() && solver_.isTrue(known->second)) {
      worklist_.push_back(known->second);
    } else {
      pendingEdges_.push_back({disjunction, &edge});
    }
  }
  return true;
}

sat_solver::Literal StepEncoding::encodeEdge(const PendingEdge& pending) {
  const Gate gate = getGate(pending.disjunction);
  const automata::LazyAutomaton::Edge& edge = *pending.edge;
  const sat_solver::Literal nextObligations =
      encodeNextFormula(gate.strategy, disjunctions_.negation(edge.target));
  const std::optional<TraceEdge> traceEdge = buildTraceEdge(gate, edge);
  const sat_solver::Literal consequent = traceEdge ? encodeTraceEdge(*traceEdge) : nextObligations;
  std::vector<sat_solver::Literal> implication{~pending.disjunction, consequent};
  for (const logic::FormulaId letter : edge.guard)
    implication.push_back(encodeCurrent(disjunctions_.negation(letter)));
  solver_.addClause(implication);
  return edges_[std::tuple(pending.disjunction, edge.target, edge.promises)] = consequent;
}

}  // namespace tactus::detail::sat
