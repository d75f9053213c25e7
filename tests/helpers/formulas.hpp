// A fixture for parsing and printing formulas, and generators of random and parameterised formulas.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "base/budget.hpp"
#include "logic/formula.hpp"

namespace tactus::detail::test {

struct FormulaFixture {
  logic::FormulaManager formulas;
  base::Budget budget;

  logic::FormulaId parse(std::string_view text);
  [[nodiscard]] std::string print(logic::FormulaId formula) const;
};

// Over the atoms p and q, and the agents a and b, with `size` operators.
std::string generateLtl(std::size_t size);
std::string generatePathFormula(std::size_t size);
std::string generateCoalition();
// A Boolean combination of safety, guarantees, G F s and F G s, in which each s is in square
// brackets.
std::string generateFairnessCombination(std::size_t size);
// A conjunction of compassion constraints G F s -> G F t, bracketed likewise, and one arbitrary LTL
// formula.
std::string generateCompassion();
// Replaces the square brackets by parentheses. If `isObfuscated`, each letter is also conjoined
// with a temporal tautology, so that it is not syntactically a state formula.
std::string expandLetters(std::string text, bool isObfuscated = false);
// A conjunction of a few strategic formulas, of which about a third are unsatisfiable.
std::string generateSpecification(std::size_t size);

// The text with each `$n` replaced by the nth of `parts`, in parentheses.
std::string instantiateScheme(std::string scheme, std::initializer_list<std::string> parts);

std::string repeatText(std::string_view text, std::size_t times);
// Joins `pattern` for each index {0} below `count`, where {1} is the index plus 1 and {2} is the
// reversed index.
std::string formatSequence(int count, std::string_view pattern, std::string_view separator);
// Like `formatSequence`, in parentheses.
std::string formatJunction(int count, std::string_view pattern, std::string_view separator = " & ");

}  // namespace tactus::detail::test
