#include "models/smv/statement_compiler.hpp"

#include <algorithm>
#include <format>
#include <map>
#include <set>
#include <span>
#include <tuple>

namespace tactus::detail::models::smv {
namespace {

class StatementCompiler {
 public:
  StatementCompiler(SmvModel& model, ExpressionCompiler& compiler)
      : model_(model),
        graph_(model.netlist.graph),
        compiler_(compiler),
        operators_(compiler.getOperators()) {}

  void compileAll() {
    for (const InstanceId instance : model_.table.instances.getIds()) {
      for (const Module* module : model_.table.instances[instance].modules) {
        for (const Statement& statement : module->statements) compileStatement(statement, instance);
      }
    }
    for (const auto& [variable, updates] : processUpdates_)
      addInterleavedUpdates(variable, updates);
  }

 private:
  using Kind = Statement::Kind;
  // When a constraint applies.
  enum class Phase : std::uint8_t { Initial, Transition, NextState };
  struct ProcessUpdate {
    Update update;
    aig::Literal constraint;
  };

  void compileStatement(const Statement& statement, InstanceId instance) {
    const auto compileIn = [&](Phase phase) {
      if (statement.kind <= Kind::InvariantAssignment) {
        compileAssignment(statement, instance, phase);
      } else {
        compileConstraint(statement, instance, phase);
      }
    };
    if (statement.kind == Kind::InitialAssignment || statement.kind == Kind::Initial) {
      compileIn(Phase::Initial);
    } else if (statement.kind == Kind::NextAssignment || statement.kind == Kind::Transition) {
      compileIn(Phase::Transition);
    } else if (statement.kind == Kind::InvariantAssignment || statement.kind == Kind::Invariant) {
      compileIn(Phase::Initial);
      compileIn(Phase::NextState);
    }
  }

  static ExpressionCompiler::Context makeContext(InstanceId instance, Phase phase) {
    return {instance, phase == Phase::NextState ? TimeFrame::Next : TimeFrame::Current};
  }

  // Returns `constraint`, relaxed to hold where one of `failures` occurs. An invariant's failures
  // are recorded in its initial phase, for all states.
  aig::Literal recordFailures(aig::Literal constraint, const std::vector<Failure>& failures,
                              const Statement& statement, Phase phase) {
    const aig::Literal relaxed = graph_.makeOr(constraint, compiler_.disjoinConditions(failures));
    if (phase == Phase::Initial && compiler_.dependsOnTransition(relaxed))
      compiler_.fail("a condition on one state cannot use an input or next", statement.text);
    if (phase == Phase::NextState) return relaxed;
    const bool isInitial =
        statement.kind == Kind::InitialAssignment || statement.kind == Kind::Initial;
    for (const Failure& failure : failures) model_.failures.push_back({failure, isInitial});
    return relaxed;
  }

  void addConstraint(Constraint constraint, Phase phase) {
    (phase == Phase::Initial ? model_.initialConstraints : model_.transitionConstraints)
        .push_back(std::move(constraint));
  }

  void compileConstraint(const Statement& statement, InstanceId instance, Phase phase) {
    const aig::Literal holds =
        compiler_.compileCondition(statement.expressions[0], makeContext(instance, phase));
    model_.isTotal &= phase == Phase::Initial;
    // Each conjunct can then be a part of the transition relation.
    base::HashSet<aig::Literal> visited;
    for (std::vector pending{recordFailures(holds, compiler_.takeFailures(), statement, phase)};
         !pending.empty();) {
      const aig::Literal literal = pending.back();
      pending.pop_back();
      if (!visited.insert(literal).second) continue;
      if (aig::isComplemented(literal) || !graph_.isGate(aig::getNode(literal))) {
        addConstraint({literal}, phase);
      } else {
        base::append(pending, graph_.getFanins(aig::getNode(literal)));
      }
    }
  }

  void compileAssignment(const Statement& statement, InstanceId instance, Phase phase) {
    const std::string name = compiler_.resolveName(statement.expressions[0], instance);
    Value value = compiler_.compileValue(statement.expressions[1], makeContext(instance, phase));
    const std::vector<Failure> failures = compiler_.takeFailures();
    try {
      for (std::vector<std::pair<std::string, const Value*>> pending{{name, &value}};
           !pending.empty();) {
        const auto [target, assigned] = pending.back();
        pending.pop_back();
        const Entity* entity = model_.table.findEntity(target);
        const auto* bounds = std::get_if<ArrayBounds>(entity);
        if (bounds == nullptr) {
          assignVariable(getAssignable(entity, target, statement), *assigned, failures,
                         {statement, instance, phase});
          continue;
        }
        if (bounds->last - bounds->first + 1 != std::ssize(assigned->elements))
          throw TypeError{std::format("the array '{}' needs an array of the same length", target)};
        for (std::int64_t index = bounds->first; const Value& element : assigned->elements)
          pending.emplace_back(formatElementName(target, index++), &element);
      }
    } catch (TypeError& error) {
      compiler_.fail(std::move(error.message), statement.text);
    }
  }

  VariableId getAssignable(const Entity* entity, const std::string& name,
                           const Statement& statement) const {
    const auto* variable = std::get_if<VariableId>(entity);
    if (variable == nullptr) throw TypeError{std::format("'{}' is not a variable", name)};
    const VariableRole role = model_.table.domains[*variable].role;
    if (role == VariableRole::Input)
      throw TypeError{std::format("the input '{}' cannot be assigned", name)};
    if (role == VariableRole::Frozen && statement.kind != Kind::InitialAssignment)
      throw TypeError{std::format("only init can assign the frozen variable '{}'", name)};
    return *variable;
  }

  struct Site {
    const Statement& statement;
    InstanceId instance;
    Phase phase;
  };

  // Each process may have a `next` of its own.
  void requireSingleAssignment(VariableId variable, const Site& site) {
    const Kind kind = site.statement.kind;
    const std::size_t process =
        kind == Kind::NextAssignment ? model_.table.instances[site.instance].process : 0;
    std::set<std::pair<Kind, std::size_t>>& earlier = assignments_[variable];
    const bool isNew = earlier.emplace(kind, process).second;
    if (!isNew || (earlier.size() > 1 && earlier.contains({Kind::InvariantAssignment, 0})))
      throw TypeError{std::format("'{}' is assigned twice", model_.variables[variable].name)};
  }

  aig::Literal isOutsideDomain(VariableId id, const Value& value) {
    const Variable& variable = model_.variables[id];
    Value domain;
    if (variable.type == VariableType::Integer) {
      domain = ValueOperators::makeRange(
          variable.minValue,
          variable.minValue + static_cast<std::int64_t>(variable.domainSize) - 1);
    }
    for (const Scalar& constant : model_.table.domains[id].constants)
      domain.alternatives.push_back({aig::Literal::True, constant});
    return domain.alternatives.empty() ? aig::Literal::False
                                       : ~operators_.isSubset(":=", value, domain);
  }

  void assignVariable(VariableId variable, const Value& value, std::vector<Failure> failures,
                      const Site& site) {
    const auto& [statement, instance, phase] = site;
    if (phase != Phase::NextState) requireSingleAssignment(variable, site);
    const Value target(compiler_.getVariable(
        variable, phase == Phase::Initial ? TimeFrame::Current : TimeFrame::Next));
    const aig::Literal holds = operators_.isSubset(":=", target, value);
    if (const aig::Literal isOutside = isOutsideDomain(variable, value);
        isOutside != aig::Literal::False)
      failures.push_back(
          {isOutside, "can assign a value that is not in the variable's type", statement.text});
    // Such assignments may form a cycle without a solution.
    model_.isTotal &=
        phase == Phase::Initial || (phase == Phase::Transition && !compiler_.hasUsedNext());
    if (phase != Phase::Transition || !model_.table.processSelector) {
      Constraint constraint{recordFailures(holds, failures, statement, phase), variable};
      // A failure in the next state must be reachable whatever the variable's value there.
      if (phase == Phase::Transition || (phase == Phase::NextState && failures.empty()))
        constraint.updates = {{aig::Literal::True, value}};
      addConstraint(std::move(constraint), phase);
      return;
    }
    const aig::Literal isRunning = compiler_.isRunning(model_.table.instances[instance].process);
    for (Failure& failure : failures)
      failure.condition = graph_.makeAnd(failure.condition, isRunning);
    processUpdates_[variable].push_back(
        {{isRunning, value}, recordFailures(holds, failures, statement, phase)});
  }

  // The variable keeps its value while a process runs that does not assign it.
  void addInterleavedUpdates(VariableId variable, std::span<const ProcessUpdate> updates) {
    const Scalar current = compiler_.getVariable(variable, TimeFrame::Current);
    Constraint all{
        operators_.compare("=", current, compiler_.getVariable(variable, TimeFrame::Next)),
        variable};
    for (const auto& [update, constraint] : updates) {
      all.literal = graph_.makeIte(update.isRunning, constraint, all.literal);
      all.updates.push_back(update);
    }
    addConstraint(std::move(all), Phase::Transition);
  }

  SmvModel& model_;
  aig::Graph& graph_;
  ExpressionCompiler& compiler_;
  ValueOperators& operators_;
  std::map<VariableId, std::set<std::pair<Kind, std::size_t>>> assignments_;  // with the process
  std::map<VariableId, std::vector<ProcessUpdate>> processUpdates_;
};

}  // namespace

void compileConstraints(SmvModel& model, ExpressionCompiler& compiler) {
  StatementCompiler(model, compiler).compileAll();
}

}  // namespace tactus::detail::models::smv
