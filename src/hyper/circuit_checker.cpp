#include "hyper/circuit_checker.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>
#include <variant>

#include "aig/circuit_solver.hpp"
#include "aig/random_simulation.hpp"
#include "aig/safety_checker.hpp"
#include "hyper/circuit_product.hpp"
#include "hyper/goal_splitting.hpp"
#include "hyper/options.hpp"

namespace tactus::detail::hyper {
namespace {

// Returns nullopt if no bad step is reachable.
std::optional<aig::Trace> findBadTrace(aig::SafetyProblem problem, base::Budget& budget) {
  const HyperOptions options(budget);
  const std::uint64_t percent = options.getValue("hyper.simulation-percent");
  aig::SafetyChecker checker(std::move(problem), budget);
  std::optional<aig::RandomSimulation> simulation;
  for (std::uint64_t tickCount = 0;;) {
    tickCount += checker.run(options.getValue("hyper.turns.checker"));
    if (const auto* trace = std::get_if<aig::Trace>(&checker.getEvidence())) return *trace;
    if (std::holds_alternative<aig::Invariant>(checker.getEvidence())) return std::nullopt;
    if (!simulation) simulation.emplace(checker.getProblem(), budget);
    while (100 * simulation->getTickCount() < percent * tickCount) {
      if (std::optional<aig::Trace> trace = simulation->simulateRuns()) return trace;
    }
  }
}

// The values of the bits of all signals, of the fairness conditions, and of the latches in the
// cone, by copy and step.
class CircuitReplay {
 public:
  CircuitReplay(const NamedCircuit& circuit, const CircuitProduct& product, const aig::Trace& trace,
                const HyperFormula& formula, base::Budget& budget)
      : circuit_(circuit), product_(product), formula_(formula) {
    std::vector<aig::Literal> observed(circuit.literals.begin(), circuit.literals.end());
    for (const auto& [premise, response] : circuit.fairness) {
      observed.push_back(premise);
      observed.push_back(response);
    }
    firstLatchColumn_ = observed.size();
    for (const aig::Latch& latch : circuit.problem.circuit.latches) {
      if (base::setContains(product.cone, aig::getNode(latch.literal)))
        observed.push_back(latch.literal);
    }
    observed.push_back(circuit.problem.transition);
    aig::SafetyProblem anyRun = circuit.problem;
    anyRun.bad = aig::Literal::True;
    for (const CopyId copy : formula.copies.getIds())
      rows_.add(aig::replayTrace(anyRun, product.projectTrace(trace, copy), observed, budget));
  }

  // Returns nullopt if the runs so far need not lead to a violation.
  [[nodiscard]] std::optional<HyperPlay> findViolation(const FormulaMonitor& monitor) const {
    const std::size_t lastStep = rows_[CopyId{0}].size() - 1;
    MonitorRun run(monitor);
    std::vector<std::vector<bool>> configurations;
    HyperPlay play;
    for (std::size_t step = 0; !play.isSettled && !play.loopStart; ++step) {
      if (step > lastStep) return std::nullopt;
      configurations.push_back(getLatchValues(step));
      run.appendConfiguration(configurations.back());
      for (std::size_t first = 0; step == lastStep && first < step && !play.loopStart; ++first) {
        if (configurations[first] == configurations[step] && run.rejectsLoop(first) &&
            isFairLoop(first, step))
          play.loopStart = first;
      }
      if (play.loopStart) continue;
      run.readState([&](Signal signal) { return getValue(signal.copy, step, signal.bit); });
      play.isSettled = run.getKind() == FormulaMonitor::StateKind::RejectingSink &&
                       circuit_.isTotal && circuit_.fairness.empty() && hasTransition(step);
    }
    if (const std::optional<std::size_t> index = run.getViolationIndex()) play.wrongAt = *index + 1;
    for (const CopyId copy : formula_.copies.getIds())
      play.runs.push_back(
          describeRun(copy, configurations.size() - (play.isSettled ? 0 : 1), play.wrongAt));
    return play;
  }

 private:
  [[nodiscard]] bool getValue(CopyId copy, std::size_t step, BitId bit) const {
    return rows_[copy][step][base::toIndex(bit)];
  }

  [[nodiscard]] bool hasTransition(std::size_t step) const {
    return std::ranges::all_of(rows_, [&](const auto& rows) -> bool { return rows[step].back(); });
  }

  [[nodiscard]] std::vector<bool> getLatchValues(std::size_t step) const {
    std::vector<bool> values;
    for (const auto& rows : rows_)
      values.insert(values.end(),
                    rows[step].begin() + static_cast<std::ptrdiff_t>(firstLatchColumn_),
                    rows[step].end() - 1);
    return values;
  }

  [[nodiscard]] bool isFairLoop(std::size_t first, std::size_t end) const {
    for (const auto& rows : rows_) {
      const auto recurs = [&](std::size_t column) {
        return std::ranges::any_of(std::span(rows).subspan(first, end - first),
                                   [&](const std::vector<bool>& row) { return row[column]; });
      };
      for (std::size_t column = circuit_.literals.size(); column < firstLatchColumn_; column += 2) {
        if (recurs(column) && !recurs(column + 1)) return false;
      }
    }
    return true;
  }

  [[nodiscard]] HyperPlay::SignalValue describeSignal(CopyId copy, std::size_t step,
                                                      VariableId id) const {
    const NamedCircuit::Variable& variable = circuit_.variables[id];
    HyperPlay::SignalValue value{circuit_.sourceNames[id], Bits(variable.width)};
    for (std::size_t i = 0; i < variable.width; ++i)
      value.bits[i] = getValue(copy, step, variable.getBit(i));
    if (!variable.isInteger || variable.width > 64) return value;
    std::uint64_t code = value.bits.back() ? ~std::uint64_t{0} : 0;
    for (std::size_t i = variable.width; i-- > 0;) code = 2 * code + (value.bits[i] ? 1 : 0);
    const std::uint64_t symbol = code - static_cast<std::uint64_t>(kFirstSymbolCode);
    value.text =
        symbol < circuit_.symbols.size()
            ? std::string(circuit_.symbols[base::toId<SymbolId>(static_cast<std::size_t>(symbol))])
            : std::to_string(static_cast<std::int64_t>(code));
    return value;
  }

  [[nodiscard]] bool differsBetweenCopies(std::size_t step, VariableId id) const {
    const Bits first = describeSignal(CopyId{0}, step, id).bits;
    for (std::size_t copy = 1; copy < formula_.copies.size(); ++copy) {
      if (describeSignal(base::toId<CopyId>(copy), step, id).bits != first) return true;
    }
    return false;
  }

  [[nodiscard]] bool hasRoleInCone(VariableId id, NamedCircuit::Role role) const {
    const NamedCircuit::Variable& variable = circuit_.variables[id];
    for (std::size_t i = 0; i < variable.width; ++i) {
      const aig::NodeId node = aig::getNode(circuit_.literals[variable.getBit(i)]);
      if (circuit_.roles[variable.getBit(i)] == role &&
          (circuit_.problem.circuit.graph.isGate(node) || base::setContains(product_.cone, node)))
        return true;
    }
    return false;
  }

  // A step shows the inputs, the formula's signals, and the registers that start with different
  // values. Of the other registers it shows only those that differ at the violation.
  [[nodiscard]] HyperPlay::Run describeRun(CopyId copy, std::size_t stepCount,
                                           std::optional<std::size_t> wrongAt) const {
    using enum NamedCircuit::Role;
    HyperPlay::Run run{formula_.copies[copy].path,
                       std::vector(stepCount, HyperPlay::Step{HyperPlay::Step::Kind::Cycle})};
    const std::vector<VariableId> observed =
        listObservedVariables(circuit_, formula_.signals, copy);
    std::vector<VariableId> differing = observed;
    std::erase_if(differing, [&](VariableId id) {
      return !wrongAt || !differsBetweenCopies(*wrongAt - 1, id);
    });
    for (const VariableId id : circuit_.variables.getIds()) {
      const bool isObserved =
          base::setContains(differing, id) ||
          (base::setContains(observed, id) && (differing.empty() || !hasRoleInCone(id, Register)));
      const bool isFree = hasRoleInCone(id, Input) ||
                          ((hasRoleInCone(id, Register) || hasRoleInCone(id, StateVariable)) &&
                           differsBetweenCopies(0, id));
      for (std::size_t step = 0; step < stepCount && (isObserved || isFree); ++step)
        run.steps[step].signals.push_back(describeSignal(copy, step, id));
    }
    for (const VariableId id : differing.empty() ? observed : differing) {
      if (wrongAt)
        run.observed.emplace_back(circuit_.sourceNames[id],
                                  describeSignal(copy, *wrongAt - 1, id).bits);
    }
    return run;
  }

  const NamedCircuit& circuit_;
  const CircuitProduct& product_;
  const HyperFormula& formula_;
  std::size_t firstLatchColumn_ = 0;  // the last column is the transition constraint
  base::IdVector<CopyId, std::vector<std::vector<bool>>> rows_;
};

std::optional<HyperPlay> findGoalViolation(const NamedCircuit& circuit, HyperFormula& formula,
                                           logic::FormulaId goal, base::Budget& budget) {
  const FormulaMonitor monitor(formula, goal, budget);
  for (const bool seeksLassos : {false, true}) {
    CircuitProduct product(circuit, monitor, formula.copies.size(), seeksLassos, budget);
    const std::optional<aig::Trace> trace = findBadTrace(std::move(product.problem), budget);
    if (!trace) return std::nullopt;
    if (std::optional<HyperPlay> play =
            CircuitReplay(circuit, product, *trace, formula, budget).findViolation(monitor))
      return play;
  }
  throw std::logic_error("the circuit does not confirm a counterexample of the SAT engines");
}

}  // namespace

void validateCircuit(const NamedCircuit& circuit, base::Budget& budget) {
  if (circuit.problem.initial != aig::Literal::True &&
      !aig::CircuitSolver(circuit.problem.circuit.graph, budget)
           .isSatisfiable({&circuit.problem.initial, 1}))
    throw text::InputError("no state satisfies the initial constraints");
  if (circuit.errors.empty()) return;
  aig::SafetyProblem problem = circuit.problem;
  std::vector<aig::Literal> conditions;
  conditions.reserve(circuit.errors.size());
  for (const auto& error : circuit.errors)
    problem.bad = problem.circuit.graph.makeOr(problem.bad, conditions.emplace_back(error.first));
  const std::optional<aig::Trace> trace = findBadTrace(problem, budget);
  if (!trace) return;
  for (const std::vector<bool>& row : aig::replayTrace(problem, *trace, conditions, budget)) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      if (row[i]) throw circuit.errors[i].second();
    }
  }
}

std::optional<bool> searchInfiniteRun(const NamedCircuit& circuit, base::Budget& budget) {
  if (circuit.problem.transition == aig::Literal::True && circuit.fairness.empty()) return true;
  aig::SafetyProblem problem = circuit.problem;
  problem.bad = aig::Literal::True;
  std::vector<aig::Literal> conditions;
  for (const auto& [premise, response] : circuit.fairness) {
    conditions.push_back(premise);
    conditions.push_back(response);
  }
  const std::vector<aig::Literal> recurs = aig::requireLasso(problem, conditions);
  aig::Graph& graph = problem.circuit.graph;
  for (std::size_t i = 0; i < recurs.size(); i += 2)
    problem.bad = graph.makeAnd(problem.bad, graph.makeOr(~recurs[i], recurs[i + 1]));
  aig::SafetyChecker checker(std::move(problem), budget);
  checker.run(HyperOptions(budget).getValue("hyper.vacuity-ticks"));
  if (std::holds_alternative<std::monostate>(checker.getEvidence())) return std::nullopt;
  return std::holds_alternative<aig::Trace>(checker.getEvidence());
}

std::optional<HyperPlay> findCircuitViolation(const NamedCircuit& circuit, HyperFormula& formula,
                                              base::Budget& budget) {
  if (!formula.isUniversal() || std::ranges::any_of(formula.copies, [](const Copy& copy) {
        return copy.mode != Copy::Mode::Plain;
      }))
    throw text::InputError(
        "on a circuit, each quantifier must be universal and have no mode, as in <<{}>>p.");
  for (const HyperGoal& goal : splitIntoGoals(formula, budget)) {
    if (std::optional<HyperPlay> play = findGoalViolation(circuit, formula, goal.whole, budget))
      return play;
  }
  return std::nullopt;
}

}  // namespace tactus::detail::hyper
