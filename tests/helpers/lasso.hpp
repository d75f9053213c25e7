// The reference semantics of LTL on ultimately periodic words.
#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <vector>

#include "logic/formula.hpp"

namespace tactus::detail::test {

struct Lasso {
  std::vector<std::set<std::string>> letters;  // the atoms that are true at each step
  std::size_t loopStart = 0;

  [[nodiscard]] std::size_t getNextStep(std::size_t step) const {
    return step + 1 < letters.size() ? step + 1 : loopStart;
  }
};

Lasso generateLasso();

// A lasso is a model with one path, so a strategic quantifier is equivalent to its operand.
bool evaluateOnLasso(const Lasso& lasso, const logic::FormulaManager& formulas,
                     logic::FormulaId formula, std::size_t step = 0);

}  // namespace tactus::detail::test
