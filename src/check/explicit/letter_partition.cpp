#include "check/explicit/letter_partition.hpp"

#include <utility>

#include "logic/substitution.hpp"

namespace tactus::detail::check {

LetterPartition::LetterPartition(std::size_t stateCount, const logic::FormulaManager& formulas,
                                 PathFormula<StateSet> path, base::Budget& budget)
    : path_(std::move(path)), classes_(stateCount) {
  std::uint32_t classCount = 1;
  for (const logic::FormulaId literal :
       logic::collectLiterals(formulas, path_.formula, budget).literals) {
    budget.check();
    const StateSet region = path_.evaluateProposition(literal);
    std::vector<std::uint32_t> refinedClasses(
        2 * std::size_t{std::exchange(classCount, 0)});  // 1-based
    for (const models::ModelState state : base::makeIdRange<models::ModelState>(stateCount)) {
      std::uint32_t& refinedClass = refinedClasses[2 * base::toIndex(classes_[state]) +
                                                   (region[base::toIndex(state)] ? 1 : 0)];
      if (refinedClass == 0) refinedClass = ++classCount;
      classes_[state] = LetterClass{refinedClass - 1};
    }
  }
}

automata::Valuation LetterPartition::getValuation(models::ModelState state) {
  return [this, state](logic::FormulaId letter) {
    if (!regions_.contains(letter)) regions_.emplace(letter, path_.evaluateProposition(letter));
    return regions_.at(letter).test(base::toIndex(state));
  };
}

}  // namespace tactus::detail::check
