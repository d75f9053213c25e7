// The labelling algorithm (Clarke, Emerson and Sistla, "Automatic verification of finite-state
// concurrent systems using temporal logic specifications"): computes the satisfying states of each
// state subformula, bottom-up. A `ModelArena` supplies the sets and the fixpoints, explicitly or
// with BDDs.
#pragma once

#include <concepts>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "base/bottom_up.hpp"
#include "check/goals.hpp"
#include "logic/formula.hpp"
#include "tactus/check.hpp"

namespace tactus::detail::check {

// An LTL formula in negation normal form, and the satisfying states of its propositional
// subformulas. Only that of the quantifier E may have past operators.
template <class Region>
struct PathFormula {
  logic::FormulaId formula;
  std::function<Region(logic::FormulaId)> evaluateProposition;
};

// The objective of a coalition, for the search for a memoryless or uniform strategy.
template <class Region>
struct SearchObjective {
  // The plays that the coalition loses. `evaluateProposition` also takes a quantifier on an LTL
  // formula over its letters, with perfect information and no further fairness.
  PathFormula<Region> violation;
  // Given a superset of the winning states, another that is no larger.
  std::function<Region(const Region&)> tightenBound;
};

template <class Arena>
concept ModelArena = requires(Arena arena, typename Arena::Region region, PathQuantifier quantifier,
                              logic::AtomId atom, logic::Op knowledge, logic::Coalition group,
                              PathFormula<typename Arena::Region> path) {
  { region & region } -> std::convertible_to<typename Arena::Region>;
  { region | region } -> std::convertible_to<typename Arena::Region>;
  { region - region } -> std::convertible_to<typename Arena::Region>;
  { arena.getAllStates() } -> std::convertible_to<typename Arena::Region>;
  { arena.getAtomStates(atom) } -> std::same_as<typename Arena::Region>;
  // The states in which the quantifier enforces X of a region, U or W of two, or a path
  // formula.
  { arena.computeNext(quantifier, region) } -> std::same_as<typename Arena::Region>;
  { arena.computeUntil(quantifier, region, region) } -> std::same_as<typename Arena::Region>;
  { arena.computeWeakUntil(quantifier, region, region) } -> std::same_as<typename Arena::Region>;
  { arena.solvePathFormula(quantifier, path) } -> std::same_as<typename Arena::Region>;
  // The states in which the group considers some state of the region possible.
  {
    arena.computeEpistemicPreimage(knowledge, group, region)
  } -> std::same_as<typename Arena::Region>;
};

template <ModelArena Arena>
class Evaluator {
 public:
  using Region = typename Arena::Region;
  // The states from which the goal of a quantified formula is enforced, exact within a care set.
  using CoalitionSolver = std::function<Region(logic::FormulaId, const Region&)>;

  // Quantifiers range over the paths on which each formula of `fairness` holds infinitely often.
  // Those state formulas are themselves evaluated without fairness. An LTL formula over atoms
  // restricts the paths as it is.
  Evaluator(Arena& arena, logic::FormulaManager& formulas,
            std::span<const logic::FormulaId> fairness, base::Budget& budget)
      : arena_(arena),
        formulas_(formulas),
        budget_(budget),
        goalBuilder_(formulas, budget),
        fairStates_(arena.getAllStates()) {
    if (fairness.empty()) return;
    base::HashMap<logic::FormulaId, Region> conditions;
    std::vector<logic::FormulaId> recurrences{logic::kTrue};
    for (const logic::FormulaId condition : fairness) {
      if (!formulas.getTraits(condition).isStateFormula) {
        recurrences.push_back(condition);
        continue;
      }
      const logic::FormulaId atom = goalBuilder_.makeFreshAtom();
      conditions.emplace(atom, (*this)(condition));
      recurrences.push_back(
          formulas.make(logic::Op::Always, {formulas.make(logic::Op::Eventually, {atom})}));
    }
    const logic::FormulaId fairPath = formulas.make(logic::Op::And, recurrences);
    regions_ = conditions;
    fairStates_ = (*this)(formulas.make(logic::Op::SomePath, {fairPath}));
    regions_ = std::move(conditions);
    goalCache_.clear();
    goalBuilder_.assumeFairness(fairPath);
  }

  // `formula` must be a state formula. The reference is valid until the next call.
  const Region& operator()(logic::FormulaId formula) {
    return base::computeBottomUp(
        formula, regions_, budget_,
        [&](logic::FormulaId f, std::vector<logic::FormulaId>& pending) {
          collectDependencies(f, pending);
        },
        [&](logic::FormulaId f) { return computeRegion(f, regions_); });
  }

  // Applies to the formulas that are evaluated later, and so not to the fairness conditions.
  void restrictStrategies(Strategies strategies, CoalitionSolver solver) {
    strategies_ = strategies;
    solveRestricted_ = std::move(solver);
  }
  [[nodiscard]] bool hasPerfectStrategies() const { return strategies_ == Strategies::Perfect; }

  // Like `operator()`, but exact only within `care`. An outermost coalition then needs a search
  // for a strategy only in those states.
  Region evaluateWithin(logic::FormulaId formula, const Region& care) {
    if (hasPerfectStrategies() || regions_.contains(formula)) return (*this)(formula);
    const auto isConnective = [&](logic::FormulaId f) {
      return !logic::isQuantifier(formulas_.getOp(f)) && !logic::isEpistemic(formulas_.getOp(f));
    };
    RegionMap partialRegions;
    return base::computeBottomUp(
        formula, partialRegions, budget_,
        [&](logic::FormulaId f, std::vector<logic::FormulaId>& pending) {
          if (isConnective(f)) base::append(pending, formulas_.getOperands(f));
        },
        [&](logic::FormulaId f) -> Region {
          if (isConnective(f)) return computeRegion(f, partialRegions);
          if (logic::isEpistemic(formulas_.getOp(f)) || !needsSearch(getGoal(f))) return (*this)(f);
          evaluateDependencies(getGoal(f));
          return solveQuantifier(f, care);
        });
  }

  const Goal& getGoal(logic::FormulaId quantified) {
    if (!goalCache_.contains(quantified))
      goalCache_.emplace(quantified, goalBuilder_.buildGoal(quantified));
    return goalCache_.at(quantified);
  }

  [[nodiscard]] const Region& getFairStates() const { return fairStates_; }

  // These require that the state subformulas of `goal` have been evaluated.
  [[nodiscard]] Region getTargetStates(const Goal& goal) const {
    const Region& target = regions_.at(goal.target);
    return goal.needsFairTarget ? target & fairStates_ : target;
  }

  PathFormula<Region> buildPathFormula(const Goal& goal) {
    for (const auto& [atom, formula] : goal.freshAtoms)
      regions_.try_emplace(atom, Region(regions_.at(formula)));
    return {goal.target, [this](logic::FormulaId letter) { return (*this)(letter); }};
  }

  SearchObjective<Region> buildSearchObjective(const Goal& goal) {
    const auto evaluate = [this](logic::FormulaId f) -> Region {
      if (!logic::isQuantifier(formulas_.getOp(f))) return (*this)(f);
      const Goal bound = goalBuilder_.buildGoal(f, true);
      evaluateDependencies(bound);
      return solveGoal(bound);
    };
    const auto tightenBound = [this, goal](const Region& bound) -> Region {
      if (goal.shape == Goal::Shape::Until)
        return arena_.computeUntil(goal.quantifier, bound, getTargetStates(goal));
      if (goal.shape == Goal::Shape::WeakUntil)
        return arena_.computeWeakUntil(goal.quantifier, bound, getTargetStates(goal));
      return bound;
    };
    return {{buildPathFormula(goalBuilder_.buildViolation(goal)).formula, evaluate}, tightenBound};
  }

  // The states from which the coalition of `quantified` enforces its goal with perfect information.
  Region getPerfectWinningStates(logic::FormulaId quantified) {
    const Goal goal = getGoal(quantified);
    if (needsSearch(goal)) return solveGoal(goal);
    return goal.isNegated ? complementRegion((*this)(quantified)) : (*this)(quantified);
  }

 private:
  using RegionMap = base::HashMap<logic::FormulaId, Region>;

  // With perfect information, the fixpoints have memoryless strategies.
  [[nodiscard]] bool needsSearch(const Goal& goal) const {
    return goal.quantifier && !hasPerfectStrategies() &&
           (strategies_ != Strategies::Memoryless || goal.shape == Goal::Shape::Automaton);
  }

  static void collectDependencies(const Goal& goal, std::vector<logic::FormulaId>& dependencies) {
    for (const auto& [atom, formula] : goal.freshAtoms) dependencies.push_back(formula);
    if (goal.shape != Goal::Shape::Automaton)
      dependencies.insert(dependencies.end(), {goal.invariant, goal.target});
  }

  void collectDependencies(logic::FormulaId f, std::vector<logic::FormulaId>& dependencies) {
    if (logic::isQuantifier(formulas_.getOp(f)))
      return collectDependencies(getGoal(f), dependencies);
    for (const logic::FormulaId operand : formulas_.getOperands(f))
      dependencies.push_back(toStateFormula(formulas_, operand));
  }

  void evaluateDependencies(const Goal& goal) {
    std::vector<logic::FormulaId> dependencies;
    collectDependencies(goal, dependencies);
    for (const logic::FormulaId dependency : dependencies) (*this)(dependency);
  }

  Region solveQuantifier(logic::FormulaId f, const Region& care) {
    const Goal goal = getGoal(f);
    Region winning = needsSearch(goal) ? solveRestricted_(f, care) : solveGoal(goal);
    if (goal.isNegated) return complementRegion(winning);
    return winning;
  }

  Region computeRegion(logic::FormulaId f, const RegionMap& operandRegions) {
    const logic::Op op = formulas_.getOp(f);
    const auto operands = formulas_.getOperands(f);
    const auto getOperandRegion = [&](std::size_t i) -> const Region& {
      return operandRegions.at(toStateFormula(formulas_, operands[i]));
    };
    switch (op) {
      case logic::Op::True: return arena_.getAllStates();
      case logic::Op::False: return complementRegion(arena_.getAllStates());
      case logic::Op::Atom: return arena_.getAtomStates(formulas_.getAtom(f));
      case logic::Op::Not: return complementRegion(getOperandRegion(0));
      case logic::Op::Implies: return complementRegion(getOperandRegion(0) - getOperandRegion(1));
      case logic::Op::Xor:
        return (getOperandRegion(0) - getOperandRegion(1)) |
               (getOperandRegion(1) - getOperandRegion(0));
      case logic::Op::Iff:
        return complementRegion((getOperandRegion(0) - getOperandRegion(1)) |
                                (getOperandRegion(1) - getOperandRegion(0)));
      case logic::Op::And:
      case logic::Op::Or: {
        Region result = getOperandRegion(0);
        for (std::size_t i = 1; i < operands.size(); ++i) {
          budget_.poll();
          result =
              op == logic::Op::And ? result & getOperandRegion(i) : result | getOperandRegion(i);
        }
        return result;
      }
      case logic::Op::Strategic:
      case logic::Op::DualStrategic:
      case logic::Op::AllPaths:
      case logic::Op::SomePath:
      case logic::Op::Box:
      case logic::Op::Diamond: return solveQuantifier(f, arena_.getAllStates());
      case logic::Op::Knows:
      case logic::Op::EverybodyKnows:
      case logic::Op::DistributedKnowledge:
      case logic::Op::CommonKnowledge:
      case logic::Op::Deontic:
        return complementRegion(arena_.computeEpistemicPreimage(
            op, formulas_.getCoalition(f), complementRegion(getOperandRegion(0))));
      case logic::Op::Next:
      case logic::Op::Eventually:
      case logic::Op::Always:
      case logic::Op::Until:
      case logic::Op::Release:
      case logic::Op::WeakUntil:
      case logic::Op::StrongRelease:
      case logic::Op::WeakNext:
      case logic::Op::Yesterday:
      case logic::Op::WeakYesterday:
      case logic::Op::Once:
      case logic::Op::Historically:
      case logic::Op::Since:
      case logic::Op::Triggered:
      case logic::Op::Postpone: break;  // `f` is a state formula
    }
    std::unreachable();
  }

  Region solveGoal(const Goal& goal) {
    if (goal.shape == Goal::Shape::Automaton)
      return arena_.solvePathFormula(goal.quantifier, buildPathFormula(goal));
    Region target = getTargetStates(goal);
    if (goal.shape == Goal::Shape::State) return target;
    if (goal.shape == Goal::Shape::Next) return arena_.computeNext(goal.quantifier, target);
    const Region& invariant = regions_.at(goal.invariant);
    return goal.shape == Goal::Shape::Until
               ? arena_.computeUntil(goal.quantifier, invariant, target)
               : arena_.computeWeakUntil(goal.quantifier, invariant, target);
  }

  Region complementRegion(const Region& region) { return arena_.getAllStates() - region; }

  Arena& arena_;
  logic::FormulaManager& formulas_;
  base::Budget& budget_;
  GoalBuilder goalBuilder_;
  Region fairStates_;
  base::HashMap<logic::FormulaId, Goal> goalCache_;
  RegionMap regions_;
  Strategies strategies_ = Strategies::Perfect;
  CoalitionSolver solveRestricted_;
};

}  // namespace tactus::detail::check
