#include "sat/tableau/obligations.hpp"

#include <algorithm>
#include <utility>

#include "logic/normal_form.hpp"
#include "sat/tableau/expansion_rule.hpp"

namespace tactus::detail::sat {

Obligations::Obligations(logic::FormulaManager& formulas, GameOptions gameOptions,
                         base::Budget& budget)
    : formulas_(formulas),
      gameOptions_(gameOptions),
      budget_(budget),
      independence_(formulas, budget) {
  quantifierIds_.emplace(std::pair(false, logic::kEmptyCoalition), quantifiers_.add({}));
}

QuantifierId Obligations::internQuantifier(logic::FormulaId strategic) {
  Quantifier quantifier{.isDual = formulas_.getOp(strategic) == logic::Op::DualStrategic,
                        .coalition = formulas_.getCoalition(strategic)};
  if (formulas_.getMembers(quantifier.coalition).size() == formulas_.getAgentCount()) {
    quantifier = {.isDual = !quantifier.isDual, .coalition = logic::kEmptyCoalition};
  }
  const auto [entry, isNew] =
      quantifierIds_.try_emplace(std::pair(quantifier.isDual, quantifier.coalition));
  quantifier.firstOccurrence = strategic;
  if (isNew) entry->second = quantifiers_.add(quantifier);
  return entry->second;
}

bool Obligations::areCompatible(QuantifierId a, QuantifierId b) const {
  Quantifier inner = quantifiers_[a];
  Quantifier outer = quantifiers_[b];
  if (inner.isDual) std::swap(inner, outer);
  if (inner.isDual) return false;
  const auto innerMembers = formulas_.getMembers(inner.coalition);
  const auto outerMembers = formulas_.getMembers(outer.coalition);
  return outer.isDual ? base::isSubset(innerMembers, outerMembers)
                      : base::areDisjoint(innerMembers, outerMembers);
}

ObligationId Obligations::intern(QuantifierId quantifier, logic::FormulaId formula) {
  const auto [entry, isNew] = ids_.try_emplace(Key(quantifier, formula));
  if (!isNew) return entry->second;
  const logic::FormulaId maxDisjunct =
      logic::getJunctionOperands(formulas_, logic::Op::Or, formula).back();
  const logic::Traits traits = formulas_.getTraits(formula);
  const bool isDisjunction = isPathDisjunction(quantifier, formula);
  const bool isEventuality = logic::isLeastFixpoint(formulas_.getOp(maxDisjunct)) &&
                             (isDisjunction || maxDisjunct == formula);
  const bool exceedsBuchi = allowsSeveralPaths(quantifier) && !traits.isRecurrence;
  hasPathDisjunctions_ = hasPathDisjunctions_ || isDisjunction;
  entry->second = obligations_.add(
      {.quantifier = quantifier,
       .formula = formula,
       .maxDisjunct = maxDisjunct,
       .isPathDisjunction = isDisjunction,
       .isEventuality = isEventuality,
       .needsSafra = isEventuality && isDisjunction && exceedsBuchi,
       .isSafraFree = gameOptions_.eagerDisjunctions || !(exceedsBuchi || traits.needsParity)});
  return entry->second;
}

std::span<const ObligationId> Obligations::getConjuncts(QuantifierId quantifier,
                                                        logic::FormulaId formula) {
  const Key key(quantifier, formula);
  if (const auto known = conjuncts_.find(key); known != conjuncts_.end()) return known->second;
  std::vector<ObligationId> found;
  base::HashSet<logic::FormulaId> expanded;
  for (std::vector<logic::FormulaId> worklist{formula}; !worklist.empty();) {
    budget_.poll();
    const logic::FormulaId f = worklist.back();
    worklist.pop_back();
    const logic::Op op = formulas_.getOp(f);
    if (op == logic::Op::And ||
        (quantifier == kAllPaths && logic::isStrategic(op) && internQuantifier(f) == kAllPaths)) {
      const auto operands = formulas_.getOperands(f);
      if (expanded.insert(f).second)
        worklist.insert(worklist.end(), operands.rbegin(), operands.rend());
    } else if (op == logic::Op::Always && gameOptions_.split &&
               options_.isEnabled("split.invariants")) {
      splitInvariant(f, quantifier, found);
    } else if (f != logic::kTrue) {
      found.push_back(intern(quantifier, f));
    }
  }
  base::makeSet(found);
  return conjuncts_[key] = pool_.store(found);
}

// Conjuncts of one G that share atoms are never in different components, so they stay one
// obligation.
void Obligations::splitInvariant(logic::FormulaId always, QuantifierId quantifier,
                                 std::vector<ObligationId>& out) {
  const logic::FormulaId body = formulas_.getFirstOperand(always);
  const auto parts = logic::getJunctionOperands(formulas_, logic::Op::And, body);
  for (const Independence::Group& group : independence_.computeGroups(parts)) {
    std::vector<logic::FormulaId> members;
    members.reserve(group.size());
    for (const std::size_t index : group) members.push_back(parts[index]);
    const logic::FormulaId part =
        logic::makeJunction(formulas_, logic::Op::And, std::move(members));
    out.push_back(intern(quantifier, formulas_.make(logic::Op::Always, {part})));
  }
}

bool Obligations::allowsSeveralPaths(QuantifierId quantifier) const {
  const Quantifier q = quantifiers_[quantifier];
  const bool isSomePath = q.isDual && q.coalition == logic::kEmptyCoalition;
  return !gameOptions_.eagerDisjunctions && !isSomePath;
}

bool Obligations::isPathDisjunction(QuantifierId quantifier, logic::FormulaId formula) const {
  return allowsSeveralPaths(quantifier) && hasTemporalChoice(formula);
}

// A choice between a state formula and anything else is resolved by the current state.
bool Obligations::hasTemporalChoice(logic::FormulaId formula) const {
  const auto isPath = [&](logic::FormulaId f) { return !formulas_.getTraits(f).isStateFormula; };
  if (formulas_.getOp(formula) == logic::Op::Or) {
    const auto disjuncts = formulas_.getOperands(formula);
    const auto paths = std::count_if(disjuncts.begin(), disjuncts.end(), isPath);
    if (paths != 1) return paths > 1;
    formula = *std::find_if(disjuncts.begin(), disjuncts.end(), isPath);
    // A path disjunction remains one as it loses disjuncts, so that its trace continues.
    if (formulas_.getOp(formula) == logic::Op::Or) return true;
  }
  switch (getExpansionRule(formulas_.getOp(formula))) {
    case ExpansionRule::Until: return isPath(formulas_.getLastOperand(formula));
    case ExpansionRule::Release: return isPath(formulas_.getFirstOperand(formula));
    case ExpansionRule::True:
    case ExpansionRule::False:
    case ExpansionRule::Atom:
    case ExpansionRule::Not:
    case ExpansionRule::And:
    case ExpansionRule::Or:
    case ExpansionRule::Next:
    case ExpansionRule::Postpone:
    case ExpansionRule::Always:
    case ExpansionRule::Strategic: return false;
  }
  std::unreachable();
}

std::vector<Independence::Group> Obligations::computeIndependentGroups(
    std::span<const ObligationId> items, const Independence::CanCooccur& canCooccur) {
  if (!gameOptions_.split || items.size() == 1) return {Independence::makeIndexRange(items.size())};
  std::vector<logic::FormulaId> formulas;
  formulas.reserve(items.size());
  for (const ObligationId item : items) formulas.push_back(obligations_[item].formula);
  return independence_.computeGroups(formulas, canCooccur);
}

}  // namespace tactus::detail::sat
