#include "check/explainer.hpp"

#include <utility>

namespace tactus::detail::check {
namespace {

constexpr std::size_t kMaxExplanations = 16;

// Whether operand `index` of the connective `op` contributes to its `value`.
bool contributesToValue(logic::Op op, bool value, std::size_t index, bool operandValue) {
  switch (op) {
    case logic::Op::And:
    case logic::Op::Or: return operandValue == value;
    case logic::Op::Implies: return index == 0 ? operandValue != value : operandValue == value;
    case logic::Op::Not:
    case logic::Op::Xor:
    case logic::Op::Iff: return true;
    case logic::Op::True:
    case logic::Op::False:
    case logic::Op::Atom:
    case logic::Op::Next:
    case logic::Op::Eventually:
    case logic::Op::Always:
    case logic::Op::Until:
    case logic::Op::Release:
    case logic::Op::WeakUntil:
    case logic::Op::StrongRelease:
    case logic::Op::Postpone:
    case logic::Op::Strategic:
    case logic::Op::DualStrategic:
    case logic::Op::AllPaths:
    case logic::Op::SomePath:
    case logic::Op::Box:
    case logic::Op::Diamond:
    case logic::Op::WeakNext:
    case logic::Op::Yesterday:
    case logic::Op::WeakYesterday:
    case logic::Op::Once:
    case logic::Op::Historically:
    case logic::Op::Since:
    case logic::Op::Triggered:
    case logic::Op::Knows:
    case logic::Op::EverybodyKnows:
    case logic::Op::DistributedKnowledge:
    case logic::Op::CommonKnowledge:
    case logic::Op::Deontic: break;
  }
  std::unreachable();
}

}  // namespace

std::vector<Explanation> Explainer::explain(logic::FormulaId formula, models::ModelState state) {
  std::vector<Explanation> chain;
  while (chain.size() < kMaxExplanations) {
    const std::optional<logic::FormulaId> found = findWitnessedSubformula(formula, state);
    if (!found) break;
    Explanation& explanation =
        chain.emplace_back(Explanation{*found, holdsAt(*found, state), state, {}});
    if (const logic::Op op = formulas_.getOp(*found); logic::isEpistemic(op)) {
      formula = toStateFormula(formulas_, formulas_.getFirstOperand(*found));
      auto links = findEpistemicChain(op, formulas_.getCoalition(*found), formula, state);
      state = links.back().state;
      explanation.witness = std::move(links);
      continue;
    }
    const Goal goal = getGoal(*found);
    if (goal.quantifier) {
      explanation.isCounterStrategy = explanation.holds == goal.isNegated;
      explainCoalition(*goal.quantifier, explanation);
      const auto* links = std::get_if<std::vector<EpistemicLink>>(&explanation.witness);
      if (links == nullptr) break;
      explanation.isCounterStrategy = false;
      formula = *found;
      state = links->back().state;
      continue;
    }
    const Path& path = explanation.witness.emplace<Path>(findWitnessPath(goal, state));
    if (path.loopStart || goal.shape == Goal::Shape::Automaton) break;
    formula = goal.target;
    state = path.states.back();
  }
  return chain;
}

// The first subformula that has a witness and supports the value of each connective above it.
std::optional<logic::FormulaId> Explainer::findWitnessedSubformula(logic::FormulaId formula,
                                                                   models::ModelState state) {
  base::HashSet<logic::FormulaId> visited;
  for (std::vector<logic::FormulaId> worklist{formula}; !worklist.empty();) {
    const logic::FormulaId f = worklist.back();
    worklist.pop_back();
    if (formulas_.getTraits(f).isPropositional || !visited.insert(f).second) continue;
    const logic::Op op = formulas_.getOp(f);
    const bool value = holdsAt(f, state);
    if (logic::isEpistemic(op) || logic::isQuantifier(op)) {
      if (logic::isEpistemic(op) ? !value
                                 : (getGoal(f).quantifier || value != getGoal(f).isNegated))
        return f;
      continue;
    }
    const auto operands = formulas_.getOperands(f);
    for (std::size_t i = operands.size(); i-- > 0;) {
      if (contributesToValue(op, value, i, holdsAt(operands[i], state)))
        worklist.push_back(operands[i]);
    }
  }
  return std::nullopt;
}

}  // namespace tactus::detail::check
