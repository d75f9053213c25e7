#include "monitor/next_steps.hpp"

#include <utility>
#include <vector>

#include "automata/public_automaton.hpp"
#include "monitor/restrictions.hpp"

namespace tactus::detail::monitor {
namespace {

constexpr std::size_t kMaxConditionAtoms = 12;
constexpr std::size_t kMaxConditionLength = 80;

}  // namespace

NextSteps computeNextSteps(const ActiveStates& activeStates, logic::FormulaManager& formulas,
                           PrefixClassifier& classifier, const ConditionFormatter& formatCondition,
                           base::Budget& budget) {
  bdd::Manager manager(budget);
  automata::BddDictionary alphabet(formulas, manager, budget);
  const Restrictions restrictions =
      computeRestrictions(activeStates, formulas, alphabet, classifier, budget);
  const auto formatSteps = [&](const bdd::Bdd& steps, const bdd::Bdd& dontCare) {
    return formatCondition(automata::buildCondition(steps, alphabet, dontCare));
  };
  NextSteps next{.restrictions = {}, .isComplete = restrictions.isComplete, .allowed = {}};
  std::vector<bdd::BddVariable> restrictedVariables;
  for (const auto& [forbidden, requirements, forbiddenAlone] : restrictions.list) {
    next.restrictions.push_back({formatSteps(forbidden, forbiddenAlone), requirements});
    base::append(restrictedVariables, forbidden.computeSupport());
  }
  base::makeSet(restrictedVariables);
  if (next.isComplete && restrictedVariables.size() <= kMaxConditionAtoms) {
    bdd::Bdd allowed(true);
    for (const auto& restriction : restrictions.list) allowed -= restriction.forbidden;
    if (std::string text = formatSteps(allowed, {}); text.size() <= kMaxConditionLength)
      next.allowed = std::move(text);
  }
  return next;
}

}  // namespace tactus::detail::monitor
