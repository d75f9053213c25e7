// Parses the formula grammar of docs/syntax.md by operator precedence, with explicit stacks.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/budget.hpp"
#include "logic/ambiguous_words.hpp"
#include "logic/formula.hpp"
#include "logic/syntax.hpp"

namespace tactus::detail::logic {

inline constexpr std::size_t kMaxNesting = 100'000;
inline constexpr std::size_t kMaxFormulaBytes = std::size_t{64} << 20U;

// The definition or the iteration that gave a conjunct, with its indices, as in "mutex(1, 2)".
// Empty if the conjunct was written out.
using DescribeOrigin = std::function<std::string(FormulaId)>;

struct ParsedFormula {
  FormulaId formula = kTrue;
  // Without a quantifier the formula is LTL; with one it is a state formula.
  bool hasQuantifier = false;
  // A, E, Box and Diamond imply branching even where no agent is named.
  bool assumesBranching = false;
  // Box or Diamond occurs, and no other modality does.
  bool isBasicModal = false;
  // For the caller to check against atoms from elsewhere. It refers to the formula's text.
  AmbiguousWords ambiguousWords = {};
  // In LTL, the view into the text of one temporal operator, if there is any.
  std::string_view unquantifiedOperator = {};
  // It refers to the `FormulaManager`.
  DescribeOrigin describeOrigin = [](FormulaId) { return std::string(); };
  // Views into the text of the first operator of each kind, if there is any.
  std::string_view knowledgeOperator = {};
  std::string_view temporalOperator = {};  // or a quantifier over paths or strategies
};

// Throws `InputError`.
ParsedFormula parseFormula(std::string_view text, FormulaManager& formulas, base::Budget& budget,
                           const ParseOptions& options = {});

// The definitions of `text`, in a form that can be appended to another text.
std::string extractDefinitions(std::string_view text);

// Throws `InputError` if `parsed`, which was read from `text`, could not be in one formula with
// `other`, which has the same `FormulaManager`.
void validateCombination(std::string_view text, const ParsedFormula& parsed,
                         const ParsedFormula& other, const FormulaManager& formulas);

// The names in a list such as `a, "b c"`, read as in a coalition. Throws `InputError`.
std::vector<std::string> parseAgentList(std::string_view text, Syntax syntax);

}  // namespace tactus::detail::logic
