#include "check/emerson_lei_objective.hpp"

#include <cstddef>
#include <vector>

#include "logic/normal_form.hpp"

namespace tactus::detail::check {
namespace {

// Five conditions G F s or F G s.
constexpr std::size_t kMinEmersonLeiFixpoints = 10;
// The parity automaton of an explicit model is built on the fly, so it may succeed beyond this.
constexpr std::size_t kMaxEmersonLeiSteps = 2'000'000;

std::size_t countFixpoints(const logic::FormulaManager& formulas, logic::FormulaId path,
                           base::Budget& budget) {
  std::size_t count = 0;
  base::HashSet<logic::FormulaId> visited;
  for (std::vector worklist{path}; !worklist.empty();) {
    budget.poll();
    const logic::FormulaId f = worklist.back();
    worklist.pop_back();
    if (formulas.getTraits(f).isStateFormula || !visited.insert(f).second) continue;
    const logic::Op op = formulas.getOp(f);
    if (logic::isLeastFixpoint(op) || logic::isGreatestFixpoint(op)) ++count;
    base::append(worklist, formulas.getOperands(f));
  }
  return count;
}

}  // namespace

std::optional<automata::EmersonLeiAutomaton> tryBuildEmersonLeiObjective(
    logic::FormulaManager& formulas, logic::FormulaId path, base::Budget& budget) {
  if (formulas.getTraits(path).isRecurrence ||
      countFixpoints(formulas, path, budget) < kMinEmersonLeiFixpoints ||
      formulas.getTraits(logic::Negator(formulas, budget)(path)).isRecurrence)
    return std::nullopt;
  return automata::buildEmersonLeiAutomaton(formulas, path, kMaxEmersonLeiSteps, budget);
}

}  // namespace tactus::detail::check
