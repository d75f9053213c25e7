#include "logic/lowering/past_elimination.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <tuple>
#include <utility>
#include <vector>

#include "logic/formula_builder.hpp"

namespace tactus::detail::logic {
namespace {

FormulaId makeFoldedNext(FormulaManager& formulas, FormulaId f) {
  return isConstant(f) ? f : formulas.make(Op::Next, {f});
}

FormulaId makeFoldedUntil(FormulaManager& formulas, FormulaId invariant, FormulaId goal) {
  if (isConstant(goal) || invariant == kFalse) return goal;
  return invariant == kTrue ? formulas.make(Op::Eventually, {goal})
                            : formulas.make(Op::Until, {invariant, goal});
}

// Maps each subformula outside all past operators to `getLeafValue` of the outermost past operators
// below it, combined by their maximum.
template <class Value, class GetLeafValue>
base::HashMap<FormulaId, Value> computeMaxOverOutermostPast(const FormulaManager& formulas,
                                                            FormulaId root, base::Budget& budget,
                                                            GetLeafValue getLeafValue) {
  base::HashMap<FormulaId, Value> values;
  base::computeBottomUp(
      root, values, budget,
      [&](FormulaId f, std::vector<FormulaId>& dependencies) {
        if (formulas.getTraits(f).hasPast && !isPast(formulas.getOp(f)))
          base::append(dependencies, formulas.getOperands(f));
      },
      [&](FormulaId f) {
        if (isPast(formulas.getOp(f))) return getLeafValue(f);
        Value value{};
        if (!formulas.getTraits(f).hasPast) return value;
        for (const FormulaId operand : formulas.getOperands(f))
          value = std::max(value, values.at(operand));
        return value;
      });
  return values;
}

// Removes each Y and Z that is in no other kind of past operator.
class YesterdayEliminator {
 public:
  YesterdayEliminator(FormulaManager& formulas, base::Budget& budget)
      : formulas_(formulas), budget_(budget) {}

  FormulaId eliminate(FormulaId root) {
    return base::computeBottomUp(
        Key{root, 0}, results_, budget_,
        [&](Key key, std::vector<Key>& dependencies) { listParts(key, dependencies); },
        [&](Key key) { return build(key); });
  }

 private:
  // A formula at a step. From its depth on, the result is X^step of it at every step.
  using Key = std::pair<FormulaId, std::uint32_t>;

  // The greatest number of nested Y and Z that this pass removes from `root`.
  std::uint32_t getDepth(FormulaId root) {
    const auto isOpaque = [&](FormulaId f) {
      return !formulas_.getTraits(f).hasPast ||
             (isPast(formulas_.getOp(f)) && !isShift(formulas_.getOp(f)));
    };
    return base::computeBottomUp(
        root, depths_, budget_,
        [&](FormulaId f, std::vector<FormulaId>& dependencies) {
          if (!isOpaque(f)) base::append(dependencies, formulas_.getOperands(f));
        },
        [&](FormulaId f) {
          std::uint32_t depth = 0;
          if (isOpaque(f)) return depth;
          for (const FormulaId operand : formulas_.getOperands(f))
            depth = std::max(depth, depths_.at(operand));
          return isPast(formulas_.getOp(f)) ? depth + 1 : depth;
        });
  }

  [[nodiscard]] bool needsUnfolding(Key key) const {
    const Op op = formulas_.getOp(key.first);
    return (isLeastFixpoint(op) || isGreatestFixpoint(op)) && key.second < depths_.at(key.first);
  }

  void listParts(Key key, std::vector<Key>& parts) {
    const auto [f, step] = key;
    const Op op = formulas_.getOp(f);
    if (getDepth(f) == 0) {
      if (step > 0) parts.emplace_back(f, step - 1);
    } else if (isPast(op)) {
      if (step > 0) parts.emplace_back(formulas_.getFirstOperand(f), step - 1);
    } else {
      for (const FormulaId operand : formulas_.getOperands(f))
        parts.emplace_back(operand, isShift(op) ? step + 1 : step);
      if (needsUnfolding(key)) parts.emplace_back(f, step + 1);
    }
  }

  FormulaId build(Key key) {
    const FormulaId f = key.first;
    const Op op = formulas_.getOp(f);
    std::vector<Key> keys;
    listParts(key, keys);
    std::vector<FormulaId> parts;
    parts.reserve(keys.size());
    for (const Key& part : keys) parts.push_back(results_.at(part));
    if (getDepth(f) == 0) return parts.empty() ? f : makeFoldedNext(formulas_, parts[0]);
    if (isShift(op)) return parts.empty() ? makeConstant(!isStrong(op)) : parts[0];
    if (!needsUnfolding(key)) return rebuildFormula(formulas_, f, std::move(parts));
    const Op outer = hasDisjunctiveUnfolding(op) ? Op::Or : Op::And;
    if (!isInfix(op)) return makeJunction(formulas_, outer, std::move(parts));
    return makeJunction(formulas_, outer,
                        {parts[1], makeJunction(formulas_, getDual(outer), {parts[0], parts[2]})});
  }

  FormulaManager& formulas_;
  base::Budget& budget_;
  base::HashMap<FormulaId, std::uint32_t> depths_;
  base::HashMap<Key, FormulaId> results_;
};

// Removes one S, T, O or H where it is in no other past operator. T and H are a negated S.
class SinceEliminator {
 public:
  SinceEliminator(FormulaManager& formulas, FormulaId target, base::Budget& budget)
      : formulas_(formulas), budget_(budget), target_(target) {
    const Op op = formulas.getOp(target);
    const auto applyPolarity = [&](FormulaId f) { return isStrong(op) ? f : makeNot(formulas, f); };
    const FormulaId invariant =
        isInfix(op) ? applyPolarity(formulas.getFirstOperand(target)) : kTrue;
    const FormulaId goal = applyPolarity(formulas.getLastOperand(target));
    exits_ = {goal, makeAnd(formulas, makeNot(formulas, invariant), makeNot(formulas, goal))};
    results_.emplace(target,
                     Versions{applyPolarity(goal), applyPolarity(makeNot(formulas, exits_[1]))});
  }

  FormulaId eliminate(FormulaId root) {
    const auto contains = computeMaxOverOutermostPast<bool>(
        formulas_, root, budget_, [&](FormulaId f) { return f == target_; });
    return base::computeBottomUp(
        root, results_, budget_,
        [&](FormulaId f, std::vector<FormulaId>& dependencies) {
          if (contains.at(f)) base::append(dependencies, formulas_.getOperands(f));
        },
        [&](FormulaId f) { return contains.at(f) ? build(f) : Versions{f, f}; })[0];
  }

 private:
  // By the state of the automaton, which is the value of the S at the previous step.
  using Versions = std::array<FormulaId, 2>;

  template <class MakeVersion>
  static Versions makeVersions(MakeVersion makeVersion) {
    return {makeVersion(0), makeVersion(1)};
  }

  Versions negate(const Versions& f) {
    return makeVersions([&](std::size_t state) { return makeNot(formulas_, f[state]); });
  }

  Versions conjoin(const Versions& a, const Versions& b) {
    return makeVersions([&](std::size_t state) { return makeAnd(formulas_, a[state], b[state]); });
  }

  Versions build(FormulaId f) {
    const Op op = formulas_.getOp(f);
    if (!isTemporal(op)) {
      return makeVersions([&](std::size_t state) {
        std::vector<FormulaId> operands;
        for (const FormulaId operand : formulas_.getOperands(f))
          operands.push_back(results_.at(operand)[state]);
        return rebuildFormula(formulas_, f, std::move(operands));
      });
    }
    Versions right = results_.at(formulas_.getLastOperand(f));
    if (isShift(op)) return buildNext(right);
    // Each is an until or a negated one: a M b is b U (a & b), and R, W and G are their duals.
    const bool isNegated = isGreatestFixpoint(op);
    Versions left = results_.at(formulas_.getFirstOperand(f));
    if (isNegated) std::tie(left, right) = std::pair(negate(left), negate(right));
    if (!isInfix(op)) left = {kTrue, kTrue};
    const Versions until = op == Op::StrongRelease || op == Op::WeakUntil
                               ? buildUntil(right, conjoin(left, right))
                               : buildUntil(left, right);
    return isNegated ? negate(until) : until;
  }

  // The automaton leaves `state` at this step, and the other version of `f` holds at the next.
  FormulaId makeExit(std::size_t state, const Versions& f) {
    return makeAnd(formulas_, exits_[state], makeFoldedNext(formulas_, f[1 - state]));
  }

  FormulaId makeStay(std::size_t state, FormulaId f) {
    return makeAnd(formulas_, makeNot(formulas_, exits_[state]), f);
  }

  Versions buildNext(const Versions& operand) {
    return makeVersions([&](std::size_t state) {
      return makeOr(formulas_, makeExit(state, operand),
                    makeStay(state, makeFoldedNext(formulas_, operand[state])));
    });
  }

  Versions buildUntil(const Versions& invariant, const Versions& goal) {
    const auto reachInSegment = [&](std::size_t state, FormulaId target) {
      return makeFoldedUntil(formulas_, makeStay(state, invariant[state]), target);
    };
    const Versions fulfilled =
        makeVersions([&](std::size_t state) { return reachInSegment(state, goal[state]); });
    if (exits_[1] == kFalse) {
      const FormulaId later = makeAnd(formulas_, invariant[0], makeExit(0, fulfilled));
      return {reachInSegment(0, makeOr(formulas_, goal[0], later)), fulfilled[1]};
    }
    const Versions violated = makeVersions([&](std::size_t state) {
      return makeFoldedUntil(formulas_, makeStay(state, kTrue),
                             makeNot(formulas_, invariant[state]));
    });
    const auto makeAnyExit = [&](const Versions& f) {
      return makeOr(formulas_, makeExit(0, f), makeExit(1, f));
    };
    const FormulaId later = makeFoldedUntil(formulas_, makeNot(formulas_, makeAnyExit(violated)),
                                            makeAnyExit(fulfilled));
    return makeVersions([&](std::size_t state) {
      return makeOr(formulas_, fulfilled[state],
                    makeAnd(formulas_, makeNot(formulas_, violated[state]), later));
    });
  }

  FormulaManager& formulas_;
  base::Budget& budget_;
  FormulaId target_;
  Versions exits_{};  // the steps after which the automaton is in the other state
  base::HashMap<FormulaId, Versions> results_;
};

// The greatest operator goes first, so that one which also occurs inside it is removed only once.
FormulaId eliminateOutermostFirst(FormulaManager& formulas, FormulaId f, base::Budget& budget) {
  while (formulas.getTraits(f).hasPast) {
    const FormulaId target =
        computeMaxOverOutermostPast<FormulaId>(formulas, f, budget, [](FormulaId past) {
          return past;
        }).at(f);
    f = isShift(formulas.getOp(target)) ? YesterdayEliminator(formulas, budget).eliminate(f)
                                        : SinceEliminator(formulas, target, budget).eliminate(f);
  }
  return f;
}

// The operands of the outermost junctions are independent, so each is rewritten alone.
FormulaId eliminateInPath(FormulaManager& formulas, FormulaId path, base::Budget& budget) {
  FormulaMap results;
  const auto isSplit = [&](FormulaId f) {
    return formulas.getTraits(f).hasPast && isJunction(formulas.getOp(f));
  };
  return base::computeBottomUp(
      path, results, budget,
      [&](FormulaId f, std::vector<FormulaId>& dependencies) {
        if (isSplit(f)) base::append(dependencies, formulas.getOperands(f));
      },
      [&](FormulaId f) {
        if (!isSplit(f)) return eliminateOutermostFirst(formulas, f, budget);
        std::vector<FormulaId> operands;
        for (const FormulaId operand : formulas.getOperands(f))
          operands.push_back(results.at(operand));
        return rebuildFormula(formulas, f, std::move(operands));
      });
}

}  // namespace

FormulaId eliminatePast(FormulaManager& formulas, FormulaId f, base::Budget& budget) {
  FormulaMap results;
  const FormulaId distributed = rewriteBottomUp(
      formulas, f, results, budget, [&](FormulaId g) { return formulas.getTraits(g).hasPast; },
      [&](FormulaId g, std::vector<FormulaId> operands) {
        if (isQuantifier(formulas.getOp(g)))
          operands[0] = eliminateInPath(formulas, operands[0], budget);
        return distributeOverJunction(formulas, g, operands);
      });
  return eliminateInPath(formulas, distributed, budget);
}

}  // namespace tactus::detail::logic
