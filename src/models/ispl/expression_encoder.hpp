// Encodes the expressions of an ISPL model as BDDs. Arithmetic is on rationals, so division is
// exact, as in MCMAS.
#pragma once

#include "models/ispl/ispl_model.hpp"
#include "models/symbolic/encoding.hpp"

namespace tactus::detail::models {

class IsplExpressionEncoder {
 public:
  // Kleene's three-valued logic: division by zero makes a condition undefined, unless its other
  // operands determine it.
  struct PartialPredicate {
    bdd::Bdd holds;
    bdd::Bdd isUndefined = {};
  };
  struct Update {
    bdd::Bdd relation;      // over the state and the variable's next value
    bdd::Bdd isOutOfRange;  // where the value is outside the variable's domain
  };

  explicit IsplExpressionEncoder(const Encoding& encoding) : encoding_(encoding) {}

  [[nodiscard]] PartialPredicate encodeCondition(const IsplExpression& condition) const;
  [[nodiscard]] Update encodeAssignment(const IsplExpression& assignment) const;

 private:
  struct Fraction;

  [[nodiscard]] PartialPredicate encodeJunction(const IsplExpression& junction) const;
  [[nodiscard]] PartialPredicate encodeEquality(const IsplExpression& left,
                                                const IsplExpression& right) const;
  [[nodiscard]] Fraction encodeNumber(const IsplExpression& expression) const;
  [[nodiscard]] bdd::Bdd encodeSymbolEquality(VariableId variable, TimeFrame frame,
                                              const IsplExpression& other) const;

  const Encoding& encoding_;
};

}  // namespace tactus::detail::models
