#include "logic/simplifier.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/bottom_up.hpp"

namespace tactus::detail::logic {
namespace {

// These limits bound the recursion depth and keep the pass linear.
constexpr std::size_t kMaxDepth = 48;
constexpr std::size_t kMaxFlattened = 1024;
constexpr std::size_t kMaxCompared = 16;

class DepthGuard {
 public:
  explicit DepthGuard(std::size_t& depth) : depth_(++depth) {}
  DepthGuard(const DepthGuard&) = delete;
  DepthGuard& operator=(const DepthGuard&) = delete;
  ~DepthGuard() { --depth_; }
  [[nodiscard]] bool exceedsLimit() const { return depth_ > kMaxDepth; }

 private:
  std::size_t& depth_;
};

}  // namespace

Simplifier::Simplifier(FormulaManager& formulas, base::Budget& budget)
    : formulas_(formulas), budget_(budget), negation_(formulas, budget), implies_(formulas) {}

FormulaId Simplifier::operator()(FormulaId f) {
  return base::computeBottomUp(
      f, results_, budget_,
      [&](FormulaId g, std::vector<FormulaId>& dependencies) {
        base::append(dependencies, formulas_.getOperands(g));
      },
      [&](FormulaId g) { return simplifyNode(g); });
}

FormulaId Simplifier::simplifyNode(FormulaId f) {
  const Op op = formulas_.getOp(f);
  std::vector<FormulaId> operands;
  for (const FormulaId operand : formulas_.getOperands(f)) operands.push_back(results_.at(operand));
  switch (op) {
    case Op::True:
    case Op::False:
    case Op::Atom:
    case Op::Not: return f;
    case Op::And:
    case Op::Or: return simplifyJunction(op, operands);
    case Op::Strategic:
    case Op::DualStrategic: return simplifyQuantifier(op, formulas_.getCoalition(f), operands[0]);
    case Op::Next: return simplifyNext(operands[0]);
    case Op::Eventually:
    case Op::Always: return simplifyUnary(op, operands[0]);
    case Op::Until:
    case Op::Release:
    case Op::WeakUntil:
    case Op::StrongRelease: return simplifyBinary(op, operands[0], operands[1]);
    case Op::Xor:
    case Op::Implies:
    case Op::Iff:
    case Op::Postpone:
    case Op::AllPaths:
    case Op::SomePath:
    case Op::Box:
    case Op::Diamond:
    case Op::WeakNext:
    case Op::Yesterday:
    case Op::WeakYesterday:
    case Op::Once:
    case Op::Historically:
    case Op::Since:
    case Op::Triggered:
    case Op::Knows:
    case Op::EverybodyKnows:
    case Op::DistributedKnowledge:
    case Op::CommonKnowledge:
    case Op::Deontic: break;
  }
  std::unreachable();
}

// NOLINTBEGIN(misc-no-recursion): kMaxDepth bounds it

FormulaId Simplifier::simplifyJunction(Op op, const std::vector<FormulaId>& operands) {
  const DepthGuard depthGuard(depth_);
  std::vector<FormulaId> flat;
  for (const FormulaId& operand : operands) {
    budget_.poll();
    const auto parts = getJunctionOperands(formulas_, op, operand);
    base::append(flat, parts.size() <= kMaxFlattened ? parts : std::span(&operand, 1));
  }
  base::makeSet(flat);
  if (!depthGuard.exceedsLimit()) {
    const FormulaId absorbing = op == Op::And ? kFalse : kTrue;
    if (!removeImpliedOperands(op, flat)) return absorbing;
    const std::size_t before = flat.size();
    mergeWeakFixpoints(op, flat);
    factorCommonOperators(op, flat);
    if (flat.size() < before && !removeImpliedOperands(op, flat)) return absorbing;
  }
  return makeJunction(formulas_, op, std::move(flat));
}

// Returns false if two operands make an And unsatisfiable, or an Or valid.
bool Simplifier::removeImpliedOperands(Op op, std::vector<FormulaId>& operands) {
  if (operands.size() > kMaxCompared) return true;
  const auto subsumes = [&](FormulaId f, FormulaId g) {
    return op == Op::And ? implies_(f, g) : implies_(g, f);
  };
  for (std::size_t i = operands.size(); i-- > 0;) {
    const FormulaId candidate = operands[i];
    for (const FormulaId other : operands) {
      // Propositional reasoning is left to the SAT solver.
      if (other == candidate || (formulas_.getTraits(other).isPropositional &&
                                 formulas_.getTraits(candidate).isPropositional)) {
        continue;
      }
      if (other < candidate && subsumes(other, negation_(candidate))) return false;
      if (subsumes(other, candidate)) {
        operands.erase(operands.begin() + static_cast<std::ptrdiff_t>(i));
        break;
      }
    }
  }
  return true;
}

// G a | a U b is a W b, which is a safety formula if a and b are. The dual is F a & a R b = a M b.
void Simplifier::mergeWeakFixpoints(Op op, std::vector<FormulaId>& operands) {
  const Op unaryOp = op == Op::Or ? Op::Always : Op::Eventually;
  base::HashMap<FormulaId, bool> isMerged;  // by the operand of a unary fixpoint
  for (const FormulaId f : operands) {
    if (formulas_.getOp(f) == unaryOp) isMerged.emplace(formulas_.getFirstOperand(f), false);
  }
  if (isMerged.empty()) return;
  for (FormulaId& f : operands) {
    if (formulas_.getOp(f) != (op == Op::Or ? Op::Until : Op::Release)) continue;
    const auto entry = isMerged.find(formulas_.getFirstOperand(f));
    if (entry == isMerged.end()) continue;
    entry->second = true;
    f = simplifyBinary(op == Op::Or ? Op::WeakUntil : Op::StrongRelease, entry->first,
                       formulas_.getLastOperand(f));
  }
  std::erase_if(operands, [&](FormulaId f) {
    if (formulas_.getOp(f) != unaryOp) return false;
    const auto entry = isMerged.find(formulas_.getFirstOperand(f));
    return entry != isMerged.end() && entry->second;
  });
}

// X, G, F G and <<>> distribute over &, as X, F, G F and [[]] do over |.
void Simplifier::factorCommonOperators(Op op, std::vector<FormulaId>& operands) {
  const Op inner = op == Op::And ? Op::Always : Op::Eventually;
  const Op pathQuantifier = op == Op::And ? Op::Strategic : Op::DualStrategic;
  const auto factorOut = [&](auto matches, std::size_t operatorCount, auto wrap) {
    if (std::ranges::count_if(operands, matches) < 2) return;
    const auto firstMatch =
        std::stable_partition(operands.begin(), operands.end(), std::not_fn(matches));
    std::vector<FormulaId> bodies(firstMatch, operands.end());
    operands.erase(firstMatch, operands.end());
    for (FormulaId& body : bodies) {
      for (std::size_t i = 0; i < operatorCount; ++i) body = formulas_.getFirstOperand(body);
    }
    const FormulaId joined = wrap(simplifyJunction(op, bodies));
    base::append(operands, getJunctionOperands(formulas_, op, joined));
  };
  factorOut(
      [&](FormulaId f) { return formulas_.isPathQuantifier(f, pathQuantifier); }, 1,
      [&](FormulaId body) { return simplifyQuantifier(pathQuantifier, kEmptyCoalition, body); });
  factorOut([&](FormulaId f) { return formulas_.getOp(f) == Op::Next; }, 1,
            [&](FormulaId body) { return simplifyNext(body); });
  factorOut(
      [&](FormulaId f) {
        return formulas_.getOp(f) == inner && !formulas_.getTraits(f).isPrefixIndependent();
      },
      1, [&](FormulaId body) { return simplifyUnary(inner, body); });
  factorOut(
      [&](FormulaId f) { return formulas_.startsWithDualPair(f, getDual(inner)); }, 2,
      [&](FormulaId body) { return simplifyUnary(getDual(inner), simplifyUnary(inner, body)); });
}

// If `f` is a junction, moves the operands that satisfy `canHoist` out of the operator that `wrap`
// applies.
template <class CanHoist, class Wrap>
std::optional<FormulaId> Simplifier::hoistOperands(Op op, FormulaId f, CanHoist canHoist,
                                                   Wrap wrap) {
  const DepthGuard depthGuard(depth_);
  if (!isJunction(op) || depthGuard.exceedsLimit()) return std::nullopt;
  std::vector<FormulaId> outside;
  std::vector<FormulaId> inside;
  for (const FormulaId part : formulas_.getOperands(f)) {
    (canHoist(part) ? outside : inside).push_back(part);
  }
  if (outside.empty()) return std::nullopt;
  outside.push_back(wrap(makeJunction(formulas_, op, std::move(inside))));
  return simplifyJunction(op, outside);
}

FormulaId Simplifier::simplifyNext(FormulaId operand) {
  return formulas_.getTraits(operand).isPrefixIndependent() ? operand
                                                            : formulas_.make(Op::Next, {operand});
}

FormulaId Simplifier::simplifyUnary(Op op, FormulaId operand) {
  const DepthGuard depthGuard(depth_);
  if (absorbs(op, operand)) return operand;
  const Op inner = formulas_.getOp(operand);
  if (depthGuard.exceedsLimit()) return formulas_.make(op, {operand});
  if (inner == Op::Next) return simplifyNext(simplifyUnary(op, formulas_.getFirstOperand(operand)));
  if (inner == (op == Op::Eventually ? Op::Until : Op::Release)) {
    return simplifyUnary(op, formulas_.getLastOperand(operand));
  }
  if (inner == (op == Op::Eventually ? Op::StrongRelease : Op::WeakUntil)) {
    return simplifyUnary(op, simplifyJunction(op == Op::Eventually ? Op::And : Op::Or,
                                              {formulas_.getFirstOperand(operand),
                                               formulas_.getLastOperand(operand)}));
  }
  if (const FormulaId body = simplifyRecurrenceBody(op, operand); body != operand)
    return simplifyUnary(op, body);
  const auto hoisted = hoistOperands(
      inner, operand,
      [&](FormulaId part) { return formulas_.getTraits(part).isPrefixIndependent(); },
      [&](FormulaId rest) { return simplifyUnary(op, rest); });
  return hoisted ? *hoisted : formulas_.make(op, {operand});
}

// Described for `op` = G; F is dual. A goal that must hold infinitely often can be shifted in time,
// so G(a & X F(b & F c)) is G(a & F b & F c), and G F(X a | b U c) is G F(a | c).
FormulaId Simplifier::simplifyRecurrenceBody(Op op, FormulaId body) {
  const Op eventuallyOp = getDual(op);
  const Op conjunctionOp = op == Op::Always ? Op::And : Op::Or;
  std::vector<FormulaId> worklist;
  base::append(worklist, getJunctionOperands(formulas_, conjunctionOp, body));
  std::vector<FormulaId> parts;
  bool hasChanged = false;
  while (!worklist.empty()) {
    budget_.poll();
    const FormulaId part = worklist.back();
    worklist.pop_back();
    const std::size_t previousSize = worklist.size();
    if (formulas_.getOp(part) == Op::Next && absorbs(eventuallyOp, part)) {
      const FormulaId later = formulas_.getFirstOperand(part);
      base::append(worklist, getJunctionOperands(formulas_, conjunctionOp, later));
    } else if (formulas_.getOp(part) == eventuallyOp) {
      const FormulaId goal = simplifyRecurringGoal(eventuallyOp, formulas_.getFirstOperand(part));
      std::vector<FormulaId> remainingConjuncts;
      for (const FormulaId conjunct : getJunctionOperands(formulas_, conjunctionOp, goal))
        (absorbs(eventuallyOp, conjunct) ? worklist : remainingConjuncts).push_back(conjunct);
      if (worklist.size() > previousSize || goal != formulas_.getFirstOperand(part))
        worklist.push_back(simplifyUnary(
            eventuallyOp, makeJunction(formulas_, conjunctionOp, std::move(remainingConjuncts))));
    }
    if (worklist.size() == previousSize) parts.push_back(part);
    hasChanged = hasChanged || worklist.size() > previousSize;
  }
  return hasChanged ? simplifyJunction(conjunctionOp, parts) : body;
}

// If `eventuallyOp` is F, a simpler formula that holds infinitely often iff `goal` does.
FormulaId Simplifier::simplifyRecurringGoal(Op eventuallyOp, FormulaId goal) {
  const Op disjunctionOp = eventuallyOp == Op::Eventually ? Op::Or : Op::And;
  const Op until = eventuallyOp == Op::Eventually ? Op::Until : Op::Release;
  std::vector<FormulaId> disjuncts;
  bool hasChanged = false;
  for (FormulaId disjunct : getJunctionOperands(formulas_, disjunctionOp, goal)) {
    for (Op op{};
         op = formulas_.getOp(disjunct), op == Op::Next || op == eventuallyOp || op == until;) {
      disjunct = formulas_.getLastOperand(disjunct);
      hasChanged = true;
    }
    disjuncts.push_back(disjunct);
  }
  return hasChanged ? simplifyJunction(disjunctionOp, disjuncts) : goal;
}

FormulaId Simplifier::simplifyBinary(Op op, FormulaId left, FormulaId right) {
  const DepthGuard depthGuard(depth_);
  // The names are those for U and W; R and M are dual.
  const bool isUntilLike = hasDisjunctiveUnfolding(op);
  const bool weak = op == Op::WeakUntil || op == Op::StrongRelease;
  const FormulaId top = isUntilLike ? kTrue : kFalse;
  const FormulaId bottom = isUntilLike ? kFalse : kTrue;
  const Op eventually = isUntilLike ? Op::Eventually : Op::Always;
  if (isUntilLike ? implies_(left, right) : implies_(right, left)) return right;
  if (left == top) return weak ? top : simplifyUnary(eventually, right);
  if (weak && right == bottom) return simplifyUnary(getDual(eventually), left);
  if (!weak && absorbs(eventually, right)) return right;  // a U F b is F b
  if (formulas_.getOp(right) == op && formulas_.getFirstOperand(right) == left) return right;
  if (!depthGuard.exceedsLimit() && formulas_.getOp(left) == Op::Next &&
      formulas_.getOp(right) == Op::Next) {
    return simplifyNext(
        simplifyBinary(op, formulas_.getFirstOperand(left), formulas_.getFirstOperand(right)));
  }
  return formulas_.make(op, {left, right});
}

FormulaId Simplifier::simplifyQuantifier(Op op, Coalition coalition, FormulaId path) {
  if (formulas_.getTraits(path).isStateFormula) return path;
  if (coalition != kEmptyCoalition &&
      formulas_.getMembers(coalition).size() == formulas_.getAgentCount()) {
    op = getDual(op);
    coalition = kEmptyCoalition;
  }
  if (const auto absorbed = findAbsorbingQuantifier(op, coalition, path)) return *absorbed;
  const auto hoisted = hoistOperands(
      formulas_.getOp(path), path,
      [&](FormulaId part) { return formulas_.getTraits(part).isStateFormula; },
      [&](FormulaId rest) { return simplifyQuantifier(op, coalition, rest); });
  return hoisted ? *hoisted : formulas_.make(op, {path}, coalition);
}

// NOLINTEND(misc-no-recursion)

// <<A>>F <<A>>f is <<A>>f if f is a pure eventuality, since A can concatenate the two strategies.
// <<A>>G <<A>>f is <<A>>f if f is purely universal, since each suffix of a winning strategy wins.
std::optional<FormulaId> Simplifier::findAbsorbingQuantifier(Op op, Coalition coalition,
                                                             FormulaId path) const {
  std::array<Op, 2> prefix{};
  std::size_t length = 0;
  for (; length < prefix.size(); ++length, path = formulas_.getFirstOperand(path)) {
    prefix.at(length) = formulas_.getOp(path);
    if (formulas_.getOp(path) != Op::Eventually && formulas_.getOp(path) != Op::Always) break;
  }
  if (formulas_.getOp(path) != op || formulas_.getCoalition(path) != coalition) return std::nullopt;
  const bool absorbed =
      std::all_of(prefix.begin(), prefix.begin() + static_cast<std::ptrdiff_t>(length),
                  [&](Op unaryOp) { return absorbs(unaryOp, formulas_.getFirstOperand(path)); });
  return absorbed ? std::optional(path) : std::nullopt;
}

bool Simplifier::absorbs(Op unaryOp, FormulaId f) const {
  return unaryOp == Op::Eventually ? formulas_.getTraits(f).isPureEventuality
                                   : formulas_.getTraits(f).isPureUniversality;
}

}  // namespace tactus::detail::logic
