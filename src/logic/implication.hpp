// A sound and incomplete syntactic implication check. It has the rules of Somenzi and Bloem,
// "Efficient Büchi automata from LTL formulae", and the monotonicity of <<A>> in the coalition A.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "logic/formula.hpp"

namespace tactus::detail::logic {

class ImplicationChecker {
 public:
  // `Thorough` has limits high enough for a thousand nested X operators.
  enum class Precision : std::uint8_t { Quick, Thorough };

  explicit ImplicationChecker(const FormulaManager& formulas,
                              Precision precision = Precision::Quick);

  // Both must be in negation normal form. False means "not proved". The total work is linear in the
  // number of queries.
  bool operator()(FormulaId premise, FormulaId conclusion);

 private:
  // `operand` at one of `length` consecutive steps if `op` is Or, or at all of them if it is And:
  // `p | X(p | X p)` has length 3.
  struct Window {
    Op op;
    FormulaId operand;
    std::size_t length;
  };

  Window getWindow(FormulaId f);
  bool implies(FormulaId f, FormulaId g);
  bool impliesByJunctions(FormulaId f, FormulaId g);
  bool impliesByQuantifiers(FormulaId f, FormulaId g);
  bool impliesByTemporalOperators(FormulaId f, FormulaId g);

  const FormulaManager& formulas_;
  base::HashMap<std::pair<FormulaId, FormulaId>, bool> cache_;
  base::HashMap<FormulaId, Window> windows_;
  std::size_t remainingSteps_;
  std::size_t maxDepth_;
  std::size_t depth_ = 0;
};

}  // namespace tactus::detail::logic
