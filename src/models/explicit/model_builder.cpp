#include "models/explicit/model_builder.hpp"

#include <algorithm>
#include <format>

#include "logic/parser.hpp"
#include "models/explicit/choices.hpp"
#include "text/spelling.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::models {

namespace {

constexpr std::size_t kTargetBatchSize = 256;

}  // namespace

template <class Id>
void ModelBuilder::recordUse(Id id, Declarations<Id>& declarations,
                             const std::function<text::SourceLocation()>& location) {
  if (base::toIndex(id) < declarations.isDeclared.size()) return;
  declarations.isDeclared.push_back(false);
  declarations.forwardReferences.emplace_back(id, location());
}

// Returns false if `id` is already declared.
template <class Id>
bool ModelBuilder::recordDeclaration(Id id, Declarations<Id>& declarations) {
  if (base::toIndex(id) == declarations.isDeclared.size()) declarations.isDeclared.push_back(false);
  if (declarations.isDeclared[base::toIndex(id)]) return false;
  declarations.isDeclared[base::toIndex(id)] = true;
  declarations.order.push_back(id);
  return true;
}

template <class Id>
void ModelBuilder::requireDeclared(std::string_view kind, const base::NameTable<Id>& names,
                                   const Declarations<Id>& declarations) {
  for (const auto& [id, location] : declarations.forwardReferences) {
    if (declarations.isDeclared[base::toIndex(id)]) continue;
    const auto getDeclaredName = [&](std::size_t i) { return names[declarations.order[i]]; };
    throw text::InputError(
        text::formatUnknownName(kind, names[id], declarations.order.size(), getDeclaredName),
        location);
  }
}

void ModelBuilder::requireName(std::string_view name) const {
  if (name.empty()) throw text::InputError("a name cannot be empty", locate_(name));
}

ModelState ModelBuilder::internState(std::string_view name) {
  const ModelState id = model_.states.intern(name);
  recordUse(id, states_, [&] { return locate_(name); });
  return id;
}

logic::AgentId ModelBuilder::internAgent(std::string_view name) {
  const logic::AgentId id = model_.addAgent(text::normalizeUnicode(name));
  recordUse(id, agents_, [&] { return locate_(name); });
  return id;
}

void ModelBuilder::declareState(std::string_view name) {
  requireName(name);
  budget_.countExplored();
  stateLocations_.push_back(locate_(name));
  if (recordDeclaration(model_.states.intern(name), states_)) return;
  throw text::InputError(std::format("the state '{}' is listed twice", text::abbreviateText(name)),
                         locate_(name));
}

logic::AgentId ModelBuilder::declareAgent(std::string_view name) {
  requireName(name);
  const logic::AgentId id = model_.addAgent(text::normalizeUnicode(name));
  recordDeclaration(id, agents_);
  return id;
}

logic::AtomId ModelBuilder::internAtom(std::string_view name) {
  requireName(name);
  return model_.addAtom(text::normalizeUnicode(name));
}

ActionId ModelBuilder::internAction(std::string_view name) {
  requireName(name);
  return model_.actions.intern(name);
}

void ModelBuilder::addLabel(ModelState state, std::string_view name) {
  const logic::AtomId id = internAtom(name);
  model_.labels[id].push_back(state);
}

void ModelBuilder::expectInitialStates() {
  initialLocation_ = locate_("");
}

void ModelBuilder::beginTransition(ModelState from, std::string_view to) {
  if (pendingTargets_.size() == kTargetBatchSize) resolveTargets();
  transitions_.push_back({from, {}});
  pendingTargets_.emplace_back(to);
  pendingTargetLocations_.push_back(locate_(to));
}

void ModelBuilder::resolveTargets() {
  const std::vector<ModelState> targets = model_.states.internAll(pendingTargets_);
  const auto last = std::span(transitions_).last(targets.size());
  for (std::size_t i = 0; i < targets.size(); ++i) {
    last[i].to = targets[i];
    recordUse(targets[i], states_, [&] { return pendingTargetLocations_[i]; });
  }
  pendingTargets_.clear();
  pendingTargetLocations_.clear();
}

void ModelBuilder::setTransitionGuard(std::vector<AgentAction>& agentActions) {
  std::ranges::sort(agentActions);
  const auto duplicate = std::ranges::adjacent_find(
      agentActions, [](AgentAction a, AgentAction b) { return a.agent == b.agent; });
  if (duplicate != agentActions.end()) {
    throw text::InputError(std::format("this transition names the agent '{}' twice",
                                       text::abbreviateText(model_.names.agents[duplicate->agent])),
                           locate_(""));
  }
  Transition& transition = transitions_.back();
  if (text::SourceLocation& location = firstGuardLocations_.getOrGrow(transition.from);
      location.line == 0)
    location = pendingTargetLocations_.back();
  transition.guard = model_.guards.intern(agentActions);
}

void ModelBuilder::addToClass(logic::AgentId agent, std::string_view name) {
  const ModelState member = internState(name);
  auto isClassified = classified_[{agent, base::toIndex(member) / kStatesPerBlock}]
                                 [base::toIndex(member) % kStatesPerBlock];
  if (isClassified) {
    throw text::InputError(
        std::format("the state '{}' is already in a class of the agent '{}'",
                    text::abbreviateText(name), text::abbreviateText(model_.names.agents[agent])),
        locate_(name));
  }
  isClassified = true;
  model_.indistinguishable[agent].back().push_back(member);
}

void ModelBuilder::addFairness(std::string_view formula) {
  model_.fairness.emplace_back(formula);
  fairnessLocations_.push_back(locate_(formula));
}

ExplicitModel ModelBuilder::build(bool stutter) {
  resolveTargets();
  if (states_.order.empty()) throw text::InputError("the model has no states", locate_(""));
  requireDeclared("state", model_.states, states_);
  requireDeclared("agent", model_.names.agents, agents_);
  if (initialLocation_ && model_.initial.empty()) {
    throw text::InputError("\"initial\" is empty; omit it to make all states initial",
                           *initialLocation_);
  }
  if (!std::ranges::is_sorted(states_.order)) renumberStates();
  if (!initialLocation_) model_.initial = std::move(states_.order);
  base::makeSet(model_.initial);
  if (stutter) {
    std::vector<bool> hasSuccessor(model_.size());
    for (const Transition& transition : transitions_)
      hasSuccessor[base::toIndex(transition.from)] = true;
    for (const ModelState state : base::makeIdRange<ModelState>(model_.size())) {
      if (!hasSuccessor[base::toIndex(state)]) transitions_.push_back({state, state});
    }
  }
  model_.transitions = TransitionRelation(model_.size(), std::exchange(transitions_, {}), budget_);
  if (const std::optional<ModelState> deadlock = model_.findDeadlock())
    model_.deadlockLocation = stateLocations_[base::toIndex(*deadlock)];
  checkActions();
  checkFairness();
  return std::move(model_);
}

// Results list states in the order of their declaration.
void ModelBuilder::renumberStates() {
  base::NameTable<ModelState> names;
  base::IdVector<ModelState, ModelState> newIds(model_.size());
  base::IdVector<ModelState, text::SourceLocation> firstGuardLocations;
  for (ModelState& state : states_.order) {
    budget_.poll();
    firstGuardLocations.add(firstGuardLocations_.getOrGrow(state));
    newIds[state] = names.intern(model_.states[state]);
    state = newIds[state];
  }
  model_.states = std::move(names);
  firstGuardLocations_ = std::move(firstGuardLocations);
  const auto renumber = [&](ExplicitModel::StateList& states) {
    for (ModelState& state : states) state = newIds[state];
  };
  renumber(model_.initial);
  for (const logic::AtomId atom : base::makeIdRange<logic::AtomId>(model_.labels.size()))
    renumber(model_.labels[atom]);
  for (const logic::AgentId agent :
       base::makeIdRange<logic::AgentId>(model_.indistinguishable.size())) {
    for (ExplicitModel::StateList& states : model_.indistinguishable[agent]) renumber(states);
  }
  for (Transition& transition : transitions_) {
    transition = {newIds[transition.from], newIds[transition.to], transition.guard};
  }
}

void ModelBuilder::checkActions() const {
  const std::optional<MissingTransition> missingTransition = findMissingTransition(model_, budget_);
  if (!missingTransition) return;
  std::vector<std::string> agentActions;
  for (const AgentAction agentAction : missingTransition->agentActions) {
    agentActions.push_back(std::format("{} plays '{}'",
                                       text::abbreviateText(model_.names.agents[agentAction.agent]),
                                       text::abbreviateText(model_.actions[agentAction.action])));
  }
  throw text::InputError(
      std::format("the state '{}' has no transition for the joint action in which {}",
                  text::abbreviateText(model_.states[missingTransition->state]),
                  text::joinStrings(agentActions, " and ")),
      firstGuardLocations_[missingTransition->state]);
}

void ModelBuilder::checkFairness() const {
  for (std::size_t i = 0; i < model_.fairness.size(); ++i) {
    const auto fail = [&](std::string_view problem) {
      throw text::InputError(std::format("in the fairness formula '{}': {}",
                                         text::abbreviateText(model_.fairness[i]), problem),
                             fairnessLocations_[i]);
    };
    logic::FormulaManager formulas;
    logic::FormulaId formula = logic::kTrue;
    try {
      formula =
          logic::parseFormula(model_.fairness[i], formulas, budget_, {.vocabulary = &model_.names})
              .formula;
    } catch (const text::InputError& error) {
      fail(error.what());
    }
    if (!formulas.getTraits(formula).isStateFormula) {
      fail("expected a state formula, which must then hold infinitely often");
    }
  }
}

}  // namespace tactus::detail::models
