#include "sat/engines/symbolic_strategy.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <stdexcept>
#include <utility>
#include <vector>

#include "base/interning.hpp"
#include "logic/normal_form.hpp"

namespace tactus::detail::sat {
namespace {

class SymbolicStrategy final : public WinningStrategy {
 public:
  SymbolicStrategy(std::unique_ptr<SymbolicGame> game, logic::FormulaManager& formulas)
      : game_(std::move(game)),
        circuit_(game_->getCircuit()),
        manager_(game_->getManager()),
        formulas_(formulas) {}

  StrategyNode findRoot() override {
    manager_.setNodeLimit(std::numeric_limits<std::size_t>::max());
    rings_.resize(circuit_.eventualities.size());
    buildStages();
    return internNode(circuit_.root, 0);
  }

  StrategyStep enterNode(StrategyNode node) override {
    const auto [prestate, focus] = nodes_[node];
    focus_ = focus;
    chooseStep(prestates_[prestate]);
    StrategyStep step;
    for (const auto& [variable, atom] : circuit_.atoms) {
      if (isTrue(variable)) step.atoms.push_back(atom);
    }
    base::HashMap<Variable, std::vector<const StepCircuit::CurrentStateVariable*>> obligations;
    universalObligations_.clear();
    for (const StepCircuit::CurrentStateVariable& current : circuit_.currentVariables) {
      for (const auto& [next, strategy] : current.nextVariables) {
        if (!isTrue(next)) continue;
        if (strategy) obligations[*strategy].push_back(&current);
        if (!strategy) universalObligations_.push_back(current.variable);
      }
    }
    goals_.clear();
    for (const StepCircuit::StrategyVariable& strategy : circuit_.strategyVariables) {
      if (const auto entry = obligations.find(strategy.variable); entry != obligations.end())
        step.goals.push_back(addGoal(strategy, entry->second));
    }
    return step;
  }

  StrategyEdge findEdge(std::span<const std::size_t> goals) override {
    std::vector<Variable> successor = universalObligations_;
    for (const std::size_t goal : goals) base::append(successor, goals_[goal].obligations);
    base::makeSet(successor);
    const bool keepsFocus =
        defersFocus(std::nullopt) || std::ranges::any_of(goals, [&](std::size_t goal) {
          return defersFocus(goals_[goal].strategy);
        });
    StrategyEdge edge{internNode(successor, keepsFocus ? focus_ : focus_ + 1)};
    for (std::size_t goal = 0; goal < goals_.size(); ++goal) {
      if (base::isSubset(goals_[goal].obligations, successor) &&
          !defersFocus(goals_[goal].strategy))
        edge.extraGoals.push_back(goal);
    }
    return edge;
  }

 private:
  using Variable = StepCircuit::Variable;
  enum class PrestateKey : std::uint32_t {};
  struct Goal {
    Variable strategy;
    std::vector<Variable> obligations;  // a set of current-state variables
  };
  // A conjunct of the step relation, and the variables that no later one depends on.
  struct Stage {
    bdd::Bdd conjunct;
    std::vector<bdd::BddVariable> variables = {};
    bdd::Bdd variableSet = {};
  };

  [[nodiscard]] bool isTrue(Variable variable) const {
    return values_[base::toIndex(game_->getBddVariable(variable))];
  }

  // Whether the current step defers the focus under `strategy`.
  [[nodiscard]] bool defersFocus(std::optional<Variable> strategy) const {
    return focus_ < rings_.size() && isTrue(circuit_.eventualities[focus_].deferral) &&
           circuit_.eventualities[focus_].strategyVariable == strategy;
  }

  // The focus is the first eventuality of `prestate` from the index `firstFocus` on, cyclically.
  StrategyNode internNode(std::vector<Variable> prestate, std::size_t firstFocus) {
    base::makeSet(prestate);
    const std::size_t count = circuit_.eventualities.size();
    std::size_t focus = count;
    for (std::size_t i = firstFocus; i < firstFocus + count && focus == count; ++i) {
      if (base::setContains(prestate, circuit_.eventualities[i % count].current)) focus = i % count;
    }
    const auto [entry, isNew] = nodeIds_.try_emplace(std::pair(prestates_.intern(prestate), focus));
    if (isNew) entry->second = nodes_.add(entry->first);
    return entry->second;
  }

  NextGoal addGoal(const StepCircuit::StrategyVariable& strategy,
                   std::span<const StepCircuit::CurrentStateVariable* const> obligations) {
    Goal& goal = goals_.emplace_back(strategy.variable);
    std::vector<logic::FormulaId> conjuncts;
    for (const StepCircuit::CurrentStateVariable* obligation : obligations) {
      goal.obligations.push_back(obligation->variable);
      conjuncts.push_back(obligation->formula);
    }
    base::makeSet(goal.obligations);
    const Quantifier quantifier = circuit_.getQuantifier(strategy);
    return {quantifier.isDual, quantifier.coalition,
            logic::makeJunction(formulas_, logic::Op::And, std::move(conjuncts))};
  }

  // The first stage has the variables that occur in no conjunct.
  void buildStages() {
    stages_.push_back({bdd::Bdd(true)});
    for (const bdd::Bdd& conjunct : game_->getStepConjuncts()) stages_.push_back({conjunct});
    std::ranges::stable_sort(stages_, {}, [](const Stage& stage) {
      return stage.conjunct.isConstant() ? bdd::BddVariable{} : stage.conjunct.getTopVariable();
    });
    base::IdVector<bdd::BddVariable, std::size_t> lastStages(circuit_.roles.size());
    for (std::size_t index = 0; index < stages_.size(); ++index) {
      for (const bdd::BddVariable variable : stages_[index].conjunct.computeSupport())
        lastStages[variable] = index;
    }
    for (const Variable variable : circuit_.roles.getIds()) {
      if (circuit_.roles[variable] == StepCircuit::Role::Current) continue;
      const bdd::BddVariable bddVariable = game_->getBddVariable(variable);
      stages_[lastStages[bddVariable]].variables.push_back(bddVariable);
    }
    for (Stage& stage : stages_) stage.variableSet = manager_.makeVariableSet(stage.variables);
  }

  // The steps that make progress from the prestate in `values_`.
  bdd::Bdd findProgressingSteps() {
    if (focus_ == rings_.size()) return game_->getSafeSteps();
    std::vector<SymbolicGame::Ring>& rings = rings_[focus_];
    if (rings.empty()) rings = game_->computeRings(circuit_.eventualities[focus_]);
    const auto ring = std::ranges::partition_point(
        rings, [&](const SymbolicGame::Ring& r) { return !r.prestates.evaluate(values_); });
    return ring == rings.end() ? bdd::Bdd(false) : ring->steps;
  }

  [[nodiscard]] bdd::Bdd makeAssignment(std::span<const bdd::BddVariable> variables) {
    std::vector<bdd::BddLiteral> literals;
    literals.reserve(variables.size());
    for (const bdd::BddVariable variable : variables)
      literals.push_back({variable, values_[base::toIndex(variable)]});
    return manager_.makeCube(std::move(literals));
  }

  // Sets `values_` to `prestate` and one of its steps, preferring false. The conjunction of the
  // stages may be large, so variables are quantified early, and then assigned in reverse order.
  void chooseStep(std::span<const Variable> prestate) {
    values_.assign(circuit_.roles.size(), false);
    for (const Variable variable : prestate)
      values_[base::toIndex(game_->getBddVariable(variable))] = true;
    std::vector<bdd::BddVariable> currentVariables;
    currentVariables.reserve(circuit_.currentVariables.size());
    for (const StepCircuit::CurrentStateVariable& current : circuit_.currentVariables)
      currentVariables.push_back(game_->getBddVariable(current.variable));
    bdd::Bdd assignment = makeAssignment(currentVariables);
    bdd::Bdd remainder = findProgressingSteps();
    std::vector<bdd::Bdd> products;
    for (const Stage& stage : stages_) {
      products.push_back(remainder & stage.conjunct.cofactor(assignment));
      remainder = products.back().exists(stage.variableSet);
    }
    if (!remainder.isTrue()) throw std::logic_error("chooseStep: `prestate` has no winning step");
    assignment = bdd::Bdd(true);
    for (std::size_t index = stages_.size(); index-- > 0;) {
      products[index].cofactor(assignment).repairValuation(values_);
      assignment &= makeAssignment(stages_[index].variables);
    }
  }

  std::unique_ptr<SymbolicGame> game_;
  const StepCircuit& circuit_;
  bdd::Manager& manager_;
  logic::FormulaManager& formulas_;
  std::vector<Stage> stages_;
  std::vector<std::vector<SymbolicGame::Ring>> rings_;  // by eventuality; computed on demand
  base::SequenceTable<PrestateKey, Variable> prestates_;
  base::IdVector<StrategyNode, std::pair<PrestateKey, std::size_t>> nodes_;
  base::HashMap<std::pair<PrestateKey, std::size_t>, StrategyNode> nodeIds_;

  // Of the current node.
  std::size_t focus_ = 0;  // the number of eventualities if there is none
  bdd::BddValuation values_;
  std::vector<Variable> universalObligations_;  // under <<>>
  std::vector<Goal> goals_;
};

}  // namespace

std::unique_ptr<WinningStrategy> createSymbolicStrategy(std::unique_ptr<SymbolicGame> game,
                                                        logic::FormulaManager& formulas) {
  return std::make_unique<SymbolicStrategy>(std::move(game), formulas);
}

}  // namespace tactus::detail::sat
