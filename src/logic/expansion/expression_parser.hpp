// Precedence climbing for expressions, with the constructs that TLSF and formula files share. Each
// of the two derives a class, with its own infix operators and operands.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "logic/expansion/expression.hpp"
#include "text/scanner.hpp"

namespace tactus::detail::logic {

class ExpressionParser {
 public:
  using Kind = Expression::Kind;
  using Operands = std::vector<const Expression*>;

  struct InfixOperator {
    std::string_view spelling;
    Precedence precedence;
    Kind kind;
    Op op = Op::True;
  };

  ExpressionParser(const ExpressionParser&) = delete;
  ExpressionParser& operator=(const ExpressionParser&) = delete;
  virtual ~ExpressionParser() = default;

  // Stops before an infix operator whose level is below `minLevel`.
  const Expression* parseExpression(int minLevel = 0);

 protected:
  ExpressionParser(SyntaxTree& tree, text::Scanner::CommentStyle comments,
                   std::span<const InfixOperator> infixOperators)
      : tree_(tree), scanner_(tree.text, comments), infixOperators_(infixOperators) {}

  // With its prefix operators.
  virtual const Expression* parseOperand() = 0;
  virtual const Expression* parseArgument() { return parseExpression(); }
  [[nodiscard]] virtual std::string_view peekName() const { return scanner_.peekWord(); }
  // Takes the name that a definition, a parameter or a binder declares.
  virtual NameId takeName(std::string_view description);

  // Unlike the scanner's, these respect letter case.
  [[nodiscard]] bool isNext(std::string_view token) const;
  bool accept(std::string_view token);
  void expect(std::string_view token);
  // The longest one that is next, or null.
  [[nodiscard]] const InfixOperator* findInfixOperator() const;

  // Its source is from `start` to the last token.
  const Expression* addExpression(Expression expression, std::string_view start);
  // A number, a set, or an expression in parentheses. Null if none is next.
  const Expression* tryParseLiteral();
  // Applies the indices in square brackets that come next.
  const Expression* parseIndices(const Expression* base);
  // A list in parentheses.
  Operands parseArguments();
  // As in `i in S, 0 <= j < n, i != j`.
  Operands parseBinders();
  // As in `f(x, y) =`. Adds a definition that has no body yet, and returns its name.
  NameId parseDefinitionHead();

  SyntaxTree& tree_;
  text::Scanner scanner_;

 private:
  const Expression* parseSet();
  const Expression* convertToBinder(const Expression* item);

  std::span<const InfixOperator> infixOperators_;
};

}  // namespace tactus::detail::logic
