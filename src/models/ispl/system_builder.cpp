#include "models/ispl/system_builder.hpp"

#include <format>
#include <map>
#include <utility>

#include "bdd/reduction.hpp"
#include "models/ispl/expression_encoder.hpp"
#include "models/ispl/static_order.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::models {
namespace {

constexpr std::uint64_t kProtocolStepLimit = 200'000;
constexpr std::size_t kMaxProtocolNodes = 5000;

std::string formatRangeError(const Variable& variable, const IsplExpression& assignment) {
  const std::string start = std::format("'{}' can assign {} a value",
                                        text::formatOnOneLine(assignment.text, 60), variable.name);
  if (variable.type != VariableType::Integer) return start + " that is not in its type";
  return std::format("{} that is not {}in {} .. {}", start,
                     assignment.text.contains('/') ? "an integer " : "", variable.minValue,
                     variable.formatValue(variable.domainSize - 1));
}

void addErrorCondition(const TransitionSystem& system, ErrorCondition error,
                       std::vector<ErrorCondition>& errors) {
  error.states = system.quantifyEnabledActions(error.states);
  if (!error.states.isFalse()) errors.push_back(std::move(error));
}

class SystemBuilder {
 public:
  SystemBuilder(const IsplModel& model, TransitionSystem& system)
      : model_(model), system_(system), encoding_(system.encoding) {}

  void build();

 private:
  // An evolution line.
  struct GuardedUpdate {
    bdd::Bdd guard;
    bdd::Bdd update{true};
    std::vector<VariableId> changed = {};
  };

  bdd::Bdd compileCondition(const IsplExpression& condition) {
    return compileIsplCondition(condition, system_, system_.errorConditions);
  }
  void addAgent(logic::AgentId id);
  void addEvolution(const IsplAgent& agent);
  GuardedUpdate encodeEvolutionLine(const IsplAgent::EvolutionLine& line);
  void addEvolutionRelation(const std::vector<GuardedUpdate>& guardedUpdates);
  bdd::Bdd conjoinRelevantProtocols(const std::vector<GuardedUpdate>& guardedUpdates);

  const IsplModel& model_;
  TransitionSystem& system_;
  const Encoding& encoding_;
};

void SystemBuilder::build() {
  for (const logic::AgentId agent : model_.agents.getIds()) addAgent(agent);
  for (const IsplAgent& agent : model_.agents) addEvolution(agent);
  base::makeSet(system_.mutableVariables);
  system_.initialCondition = compileCondition(model_.initial);
  for (const logic::AgentId agent : model_.agents.getIds())
    system_.agents[agent].redStates = compileCondition(model_.agents[agent].redCondition);
}

void SystemBuilder::addAgent(logic::AgentId id) {
  const IsplAgent& agent = model_.agents[id];
  const auto encodeActions = [&](const std::vector<std::uint64_t>& actions) {
    std::vector<bdd::Bdd> actionCubes;
    actionCubes.reserve(actions.size());
    for (const std::uint64_t action : actions)
      actionCubes.push_back(encoding_.encodeValues({{{agent.action, action}}}));
    return bdd::disjoinAll(std::move(actionCubes));
  };
  std::vector<bdd::Bdd> lines;
  lines.reserve(agent.protocol.size());
  for (const IsplAgent::ProtocolLine& line : agent.protocol)
    lines.push_back(compileCondition(line.condition) & encodeActions(line.actions));
  const bdd::Bdd enabledByLines = bdd::disjoinAll(std::move(lines));
  const bdd::Bdd uncoveredStates =
      ~enabledByLines.exists(encoding_.buildVariableCube({&agent.action, 1}));
  const bool isUnconstrained = agent.protocol.empty() && agent.otherActions.empty();
  system_.agents.add({agent.action,
                      isUnconstrained
                          ? encoding_.encodeDomain(agent.action)
                          : enabledByLines | (uncoveredStates & encodeActions(agent.otherActions)),
                      agent.observableVariables});
  if (isUnconstrained || !agent.otherActions.empty() || uncoveredStates.isFalse()) return;
  system_.deadlocks.push_back(
      {uncoveredStates,
       std::format("the model can deadlock: this protocol enables no action of {}; add a line such "
                   "as Other, or set the deadlock handling to stutter",
                   model_.names.agents[id]),
       agent.protocolSpan, "stutter"});
}

void SystemBuilder::addEvolution(const IsplAgent& agent) {
  std::map<VariableId, std::vector<GuardedUpdate>> updateGroups;
  for (const IsplAgent::EvolutionLine& line : agent.evolution)
    updateGroups[model_.isSingleAssignment ? line.assignments[0].operands[0].variable
                                           : agent.action]
        .push_back(encodeEvolutionLine(line));
  for (const auto& [variable, guardedUpdates] : updateGroups) addEvolutionRelation(guardedUpdates);
}

SystemBuilder::GuardedUpdate SystemBuilder::encodeEvolutionLine(
    const IsplAgent::EvolutionLine& line) {
  GuardedUpdate guardedUpdate{compileCondition(line.condition)};
  for (const IsplExpression& assignment : line.assignments) {
    const VariableId variable = assignment.operands[0].variable;
    const auto [relation, isOutOfRange] =
        IsplExpressionEncoder(encoding_).encodeAssignment(assignment);
    addErrorCondition(system_,
                      {guardedUpdate.guard & isOutOfRange,
                       formatRangeError(model_.variables[variable], assignment), assignment.text},
                      system_.errorConditions);
    // Models write `x = true if x = true` as a substitute for an empty section.
    if (!guardedUpdate.guard.intersects((relation - encoding_.encodeUnchanged(variable)) |
                                        isOutOfRange))
      continue;
    guardedUpdate.update &= relation;
    guardedUpdate.changed.push_back(variable);
  }
  return guardedUpdate;
}

// One enabled update fires. If none is enabled, the variables keep their values.
void SystemBuilder::addEvolutionRelation(const std::vector<GuardedUpdate>& guardedUpdates) {
  std::vector<VariableId> variables;
  for (const GuardedUpdate& guardedUpdate : guardedUpdates)
    base::append(variables, guardedUpdate.changed);
  base::makeSet(variables);
  if (variables.empty()) return;
  base::append(system_.mutableVariables, variables);
  std::vector<bdd::Bdd> unchanged;
  unchanged.reserve(variables.size());
  for (const VariableId variable : variables)
    unchanged.push_back(encoding_.encodeUnchanged(variable));
  const bdd::Bdd frame = bdd::conjoinAll(std::move(unchanged));
  const bdd::Bdd allowed =
      variables.size() > 1 ? conjoinRelevantProtocols(guardedUpdates) : bdd::Bdd(true);
  std::vector<bdd::Bdd> moves;
  std::vector<bdd::Bdd> guards;
  for (const GuardedUpdate& guardedUpdate : guardedUpdates) {
    guards.push_back(guardedUpdate.guard & allowed);
    moves.push_back(
        guards.back() & guardedUpdate.update &
        frame.exists(encoding_.buildVariableCube(guardedUpdate.changed, TimeFrame::Next)));
  }
  moves.push_back((allowed - bdd::disjoinAll(guards)) & frame);
  system_.evolutions.push_back({bdd::disjoinAll(std::move(moves)), variables, guards});
}

// The conjunction of the protocols of the agents whose actions the guards read, or true if its BDD
// is large. In a turn-based model it excludes simultaneous moves, which would blow up the relation.
bdd::Bdd SystemBuilder::conjoinRelevantProtocols(const std::vector<GuardedUpdate>& guardedUpdates) {
  std::vector<VariableId> support;
  for (const GuardedUpdate& guardedUpdate : guardedUpdates)
    base::append(support, encoding_.getSupport(guardedUpdate.guard));
  base::makeSet(support);
  std::vector<bdd::Bdd> parts;
  for (const VariableId variable : support) {
    if (model_.variables[variable].isAction)
      parts.push_back(system_.agents[model_.variables[variable].owner].protocol);
  }
  bdd::Bdd conjunction(true);
  if (parts.size() > 1)
    encoding_.getManager().runWithStepLimit(kProtocolStepLimit,
                                            [&] { conjunction = bdd::conjoinAll(parts); });
  return conjunction.countNodes() <= kMaxProtocolNodes ? conjunction : bdd::Bdd(true);
}

}  // namespace

TransitionSystem buildIsplSystem(const IsplModel& model, bdd::Manager& manager) {
  TransitionSystem system{
      Encoding(model.variables, computeStaticOrder(model, manager.getBudget()), manager)};
  SystemBuilder(model, system).build();
  return system;
}

bdd::Bdd compileIsplCondition(const IsplExpression& condition, const TransitionSystem& system,
                              std::vector<ErrorCondition>& errors) {
  const auto [holds, isUndefined] =
      IsplExpressionEncoder(system.encoding).encodeCondition(condition);
  addErrorCondition(system, {isUndefined, "this condition can divide by zero", condition.text},
                    errors);
  return holds;
}

}  // namespace tactus::detail::models
