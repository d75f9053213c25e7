#include "check/symbolic/evidence_builder.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "logic/printer.hpp"
#include "models/model.hpp"

namespace tactus::detail::check {
namespace {

bool hasNamedAgents(const models::FrontEnd& source) {
  return source.names.agents.size() > 0;
}

Assignments formatValues(const models::FrontEnd& source,
                         std::span<const models::VariableValue> variableValues) {
  Assignments assignments;
  assignments.reserve(variableValues.size());
  for (const auto [id, value] : variableValues) {
    const models::Variable& variable = source.variables[id];
    assignments.emplace_back(variable.isAction && hasNamedAgents(source)
                                 ? source.names.agents[variable.owner]
                                 : variable.name,
                             variable.formatValue(value));
  }
  return assignments;
}

}  // namespace

Assignments formatState(const models::FrontEnd& source,
                        std::span<const models::VariableValue> state) {
  Assignments assignments = formatValues(source, state);
  source.appendDerivedValues(state, assignments);
  return assignments;
}

void appendActions(const models::FrontEnd& source, std::span<const models::VariableValue> actions,
                   Evidence& path) {
  (hasNamedAgents(source) ? path.actions : path.inputs).push_back(formatValues(source, actions));
}

std::vector<models::ModelState> SymbolicEvidenceBuilder::internAllStates(bdd::Bdd set) {
  const models::Encoding& encoding = model_.getEncoding();
  std::vector<models::ModelState> found;
  while (!set.isFalse()) {
    const bdd::BddValuation state = model_.clearAuxiliaryVariables(model_.pickState(set));
    found.push_back(visibleStates_.internState(state));
    set -= encoding.encodeValues(encoding.decodeValues(state, model_.getVisibleVariables()));
  }
  return found;
}

void SymbolicEvidenceBuilder::enumerateReachableStates() {
  isEnumerated_ = true;
  internAllStates(model_.getInitialStates());
  for (std::size_t next = 0; next < visibleStates_.size(); ++next) {
    const auto state = base::toId<models::ModelState>(next);
    for (const models::ModelState successor :
         internAllStates(model_.computeImage(model_.encodeState(visibleStates_[state]))))
      transitions_.push_back({state, successor});
  }
}

models::ModelState SymbolicEvidenceBuilder::internVisible(models::ModelState state) {
  return visibleStates_.internState(model_.clearAuxiliaryVariables(states_[state]));
}

std::string SymbolicEvidenceBuilder::registerState(models::ModelState state) {
  return registerVisible(internVisible(state));
}

std::string SymbolicEvidenceBuilder::registerVisible(models::ModelState state) {
  std::string name = "s" + std::to_string(base::toIndex(state));
  if (const auto [entry, isNew] = result_.valuations.try_emplace(name); isNew) {
    entry->second = formatState(
        model_.getSource(),
        model_.getEncoding().decodeValues(visibleStates_[state], model_.getVisibleVariables()));
  }
  return name;
}

void SymbolicEvidenceBuilder::addExplanation(const Explanation& explanation,
                                             const logic::FormulaManager& formulas) {
  if (!explanation.note.empty()) result_.notes.push_back(explanation.note);
  if (std::holds_alternative<std::monostate>(explanation.witness)) return;
  Evidence evidence;
  evidence.formula = logic::printFormula(formulas, explanation.formula);
  evidence.holds = explanation.holds;
  evidence.states = {registerState(explanation.state)};
  if (const auto* path = std::get_if<Path>(&explanation.witness)) fillEvidence(*path, evidence);
  if (const auto* list = std::get_if<DecisionList>(&explanation.witness))
    fillEvidence(*list, evidence);
  if (const auto* links = std::get_if<std::vector<EpistemicLink>>(&explanation.witness)) {
    fillEvidence(*links, evidence);
    if (formulas.getOp(explanation.formula) == logic::Op::Deontic)
      evidence.kind = Evidence::Kind::GreenState;
  }
  if (const auto* table = std::get_if<ObservationTable>(&explanation.witness))
    fillEvidence(*table, evidence);
  if (explanation.isCounterStrategy) evidence.kind = Evidence::Kind::CounterStrategy;
  result_.evidence.push_back(std::move(evidence));
}

void SymbolicEvidenceBuilder::fillEvidence(const Path& path, Evidence& evidence) {
  evidence.kind = path.loopStart ? Evidence::Kind::Lasso : Evidence::Kind::Path;
  evidence.loopStart = path.loopStart.value_or(0);
  evidence.states.clear();
  for (std::size_t i = 0; i < path.states.size(); ++i) {
    evidence.states.push_back(registerState(path.states[i]));
    const bool isLast = i + 1 == path.states.size();
    if (isLast && !path.loopStart) break;
    const models::ModelState next = path.states[isLast ? evidence.loopStart : i + 1];
    if (model_.getSystem().agents.size() > 0) {
      appendActions(model_.getSource(),
                    model_.findJointAction(states_[path.states[i]], states_[next]), evidence);
    }
    if (!isEnumerated_)
      transitions_.push_back({internVisible(path.states[i]), internVisible(next)});
  }
}

void SymbolicEvidenceBuilder::fillEvidence(const std::vector<EpistemicLink>& links,
                                           Evidence& evidence) {
  evidence.kind = Evidence::Kind::Doubt;
  for (const EpistemicLink& link : links) {
    evidence.states.push_back(registerState(link.state));
    std::vector<std::string>& names = evidence.doubters.emplace_back();
    for (const logic::AgentId agent : link.agents)
      names.emplace_back(model_.getSource().names.agents[agent]);
  }
}

void SymbolicEvidenceBuilder::fillEvidence(const DecisionList& list, Evidence& evidence) const {
  evidence.kind = Evidence::Kind::Strategy;
  evidence.isComplete = list.isComplete;
  for (const DecisionList::Rule& rule : list.rules) {
    evidence.rules.push_back({.state = {},
                              .memory = rule.memory,
                              .actions = formatPart(rule.agentActions, true),
                              .nextMemory = rule.nextMemory,
                              .outcomes = {},
                              .condition = formatPart(rule.condition, false),
                              .against = formatPart(rule.condition, true),
                              .nextValues = formatPart(rule.agentActions, false)});
  }
}

void SymbolicEvidenceBuilder::fillEvidence(const ObservationTable& table,
                                           Evidence& evidence) const {
  evidence.kind = Evidence::Kind::Strategy;
  evidence.isComplete = table.isComplete;
  for (const ObservationTable::Row& row : table.rows) {
    const auto [agent, action] = formatValues(model_.getSource(), {&row.action, 1})[0];
    evidence.table.push_back({.agent = agent,
                              .action = action,
                              .condition = formatValues(model_.getSource(), row.condition)});
  }
}

void SymbolicEvidenceBuilder::addMoves(const MoveLister& listMoves) {
  std::vector<Evidence::Rule> moves;
  for (const auto state : base::makeIdRange<models::ModelState>(visibleStates_.size())) {
    for (const StrategyMove& move : listMoves(model_.encodeState(visibleStates_[state]))) {
      moves.push_back({.state = registerVisible(state),
                       .actions = formatPart(move.agentActions, true),
                       .outcomes = {},
                       .against = formatPart(move.against, true)});
      for (const models::ModelState outcome : internAllStates(move.outcomes))
        moves.back().outcomes.push_back(registerVisible(outcome));
    }
  }
  result_.evidence.back().moves = std::move(moves);
}

Assignments SymbolicEvidenceBuilder::formatPart(std::vector<models::VariableValue> values,
                                                bool isAction) const {
  std::erase_if(values, [&](models::VariableValue value) {
    return model_.getSource().variables[value.variable].isAction != isAction;
  });
  return formatValues(model_.getSource(), values);
}

bdd::Bdd SymbolicEvidenceBuilder::encodeInternedStates() const {
  bdd::Bdd set;
  for (const auto state : base::makeIdRange<models::ModelState>(visibleStates_.size()))
    set |= model_.encodeState(visibleStates_[state]);
  return set;
}

void SymbolicEvidenceBuilder::addExcerpt(const bdd::Bdd& satisfying) {
  const models::FrontEnd& source = model_.getSource();
  std::vector<models::ErrorCondition> ignoredErrors;
  models::ExplicitModel excerpt;
  for (const logic::AtomId atom : base::makeIdRange<logic::AtomId>(source.names.atoms.size())) {
    const bdd::Bdd atomStates =
        source.compileCondition(source.names.atoms[atom], model_.getSystem(), ignoredErrors);
    models::ExplicitModel::StateList& labelled =
        excerpt.labels[excerpt.addAtom(source.names.atoms[atom])];
    for (const models::ModelState state :
         base::makeIdRange<models::ModelState>(visibleStates_.size())) {
      if (atomStates.evaluate(visibleStates_[state])) labelled.push_back(state);
    }
  }
  for (const models::ModelState state :
       base::makeIdRange<models::ModelState>(visibleStates_.size())) {
    excerpt.states.intern(registerVisible(state));
    if (model_.getInitialStates().evaluate(visibleStates_[state])) excerpt.initial.push_back(state);
    if (satisfying.evaluate(visibleStates_[state]))
      result_.states.push_back(registerVisible(state));
  }
  base::Budget budget;
  excerpt.transitions = models::TransitionRelation(visibleStates_.size(), transitions_, budget);
  result_.excerpt = std::make_shared<const Model>(std::move(excerpt));
  result_.isExcerptWhole = isEnumerated_;
}

}  // namespace tactus::detail::check
