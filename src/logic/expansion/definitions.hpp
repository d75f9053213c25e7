// The definitions, iterations and indices of a formula file, as docs/syntax.md describes them.
//
// This parser reads only those constructs and integer arithmetic. A formula within them stays text,
// a fragment, which the formula parser reads each time that it is expanded. The lexer in turn calls
// this class at each reference. So there is one grammar of formulas, with the same checks, and
// errors point into the user's text.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "logic/comparison_parser.hpp"
#include "logic/expansion/expander.hpp"
#include "logic/expansion/expression_parser.hpp"

namespace tactus::detail::logic {

struct Statements {
  std::vector<std::string_view> definitions;
  std::vector<std::string_view> formulas;
};

// Splits `text` at its top-level semicolons. Both lists are empty if it has no definition.
Statements splitStatements(std::string_view text);

// Those of `parameters` that `text` defines.
Parameters selectDefinedParameters(std::string_view text, const Parameters& parameters);

// The functions that take `rest` read a construct from its start, and advance it. Failures throw
// `InputError`.
class Definitions final : private ExpressionParser {
 public:
  // `tree` must outlive this.
  Definitions(SyntaxTree& tree, FormulaManager& formulas, base::Budget& budget,
              FragmentReader& reader);

  void addDefinitions(std::span<const std::string_view> statements, const Parameters& parameters);
  Expander& getExpander() { return expander_; }

  // Whether `text` starts with a variable, a defined name, an iteration or a conditional.
  [[nodiscard]] bool isConstructNext(std::string_view text) const;
  // Whether `text` starts with a step bound that is more than digits.
  [[nodiscard]] bool isComputedBoundNext(std::string_view text) const;

  FormulaId takeFormula(std::string_view& rest);
  std::vector<std::string> takeAgents(std::string_view& rest);
  std::int64_t takeNumber(std::string_view& rest);
  // Returns nullopt unless `rest` starts with a defined name, a variable or an indexed name.
  std::optional<NumberOrName> takeNumberOrName(std::string_view& rest);

 private:
  const Expression* parseOperand() override;
  const Expression* parseArgument() override;
  NameId takeName(std::string_view description) override;
  NameId takePlainName(std::string_view description);
  const Expression* tryParseValue(std::string_view span);
  const Expression* parseIteration();
  const Expression* parseConditional();
  const Expression* parseCall();
  const Expression& takeExpression(std::string_view& rest, int minLevel);

  [[nodiscard]] bool isBound(std::string_view word) const;
  [[nodiscard]] std::string_view skipPrimary(std::string_view text) const;
  void rejectAdjacentOperands(std::string_view body) const;
  [[nodiscard]] bool isValue(std::string_view span) const;

  Expander expander_;
  std::size_t referenceDepth_ = 0;  // of calls of `takeNumberOrName`
  // By the start of the source: the expression, and the end of its source.
  base::HashMap<const char*, std::pair<const Expression*, const char*>> parsedExpressions_;
};

}  // namespace tactus::detail::logic
