// Parses the expressions and temporal formulas of SMV, by precedence climbing.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/budget.hpp"
#include "models/smv/syntax_tree.hpp"
#include "models/smv/tokenizer.hpp"

namespace tactus::detail::models::smv {

class ExpressionParser {
 public:
  ExpressionParser(Tokenizer& tokens, base::Budget& budget) : tokens_(tokens), budget_(budget) {}

  Expression parseExpression();
  // Only here are the letters of temporal operators keywords.
  Expression parseFormula();
  // Without a connective or a comparison, so that it ends before `of` or `:=`.
  Expression parseRange();
  // A name with its members and indices.
  Expression parseReference();
  // Expressions with commas between them, up to `closer`, which is consumed.
  std::vector<Expression> parseList(std::string_view closer);

 private:
  enum class Precedence : std::uint8_t;
  struct BinaryOperator;

  [[nodiscard]] const BinaryOperator* findBinaryOperator() const;
  Expression parseBinary(Precedence minPrecedence);
  Expression parseRightOperand(const BinaryOperator& op, Expression left, std::string_view start);
  Expression parseUnary();
  Expression parseTemporal();
  Expression parseQuantifiedUntil();
  void parseStepRange(Expression& temporal, std::string_view separator);
  void parseOptionalBounds(Expression& temporal);
  Expression parseSuffixes(Expression operand, std::string_view start);
  Expression parsePrimary();
  Expression parseCase();
  Expression parseCall();
  // Sets the members that derive from the operands and from the tokens since `start`.
  Expression finish(Expression expression, std::string_view start);

  Tokenizer& tokens_;
  base::Budget& budget_;
  bool isInFormula_ = false;
  bool endsAtUntil_ = false;  // directly inside A[ ] or E[ ]
};

}  // namespace tactus::detail::models::smv
