#include "english/patterns.hpp"

namespace tactus::detail::english {
namespace {

class PatternTranslator {
 public:
  PatternTranslator(logic::FormulaManager& formulas, Pattern pattern, Scope scope)
      : formulas_(formulas), pattern_(pattern), scope_(scope) {}

  logic::FormulaId translate() {
    const logic::FormulaId opening = scope_.opening;
    const logic::FormulaId closing = scope_.closing;
    // The existence pattern has formulas of its own, which differ for an interval that never
    // closes.
    const bool isExistence = pattern_.kind == Pattern::Kind::Eventually;
    switch (scope_.kind) {
      case Scope::Kind::Global: break;
      case Scope::Kind::Before:
        return isExistence
                   ? translateUntilClosing(logic::Op::WeakUntil)
                   : makeFormula(logic::Op::Implies, makeFormula(logic::Op::Eventually, closing),
                                 translateUntilClosing(logic::Op::Until));
      case Scope::Kind::After:
        if (!isExistence && pattern_.kind != Pattern::Kind::Precedes)
          return makeAlwaysImplies(opening, translateGlobal());
        return makeFormula(logic::Op::Or,
                           makeFormula(logic::Op::Always, makeFormula(logic::Op::Not, opening)),
                           makeFormula(logic::Op::Eventually,
                                       makeFormula(logic::Op::And, opening, translateGlobal())));
      case Scope::Kind::Between:
        if (isExistence)
          return makeAlwaysImplies(makeOpeningEvent(), translateUntilClosing(logic::Op::WeakUntil));
        return makeAlwaysImplies(
            formulas_.make(logic::Op::And, {opening, makeFormula(logic::Op::Not, closing),
                                            makeFormula(logic::Op::Eventually, closing)}),
            translateUntilClosing(logic::Op::Until));
      case Scope::Kind::AfterUntil:
        return makeAlwaysImplies(
            makeOpeningEvent(),
            translateUntilClosing(isExistence ? logic::Op::Until : logic::Op::WeakUntil));
    }
    return translateGlobal();
  }

 private:
  template <class... Operands>
  logic::FormulaId makeFormula(logic::Op op, Operands... operands) {
    return formulas_.make(op, {operands...});
  }

  logic::FormulaId makeAlwaysImplies(logic::FormulaId condition, logic::FormulaId consequent) {
    return makeFormula(logic::Op::Always, makeFormula(logic::Op::Implies, condition, consequent));
  }

  logic::FormulaId makeOpeningEvent() {
    return makeFormula(logic::Op::And, scope_.opening, makeFormula(logic::Op::Not, scope_.closing));
  }

  logic::FormulaId translateGlobal() {
    const auto [kind, operand, reference] = pattern_;
    switch (kind) {
      case Pattern::Kind::Always: return makeFormula(logic::Op::Always, operand);
      case Pattern::Kind::Eventually: return makeFormula(logic::Op::Eventually, operand);
      case Pattern::Kind::Precedes:
        return makeFormula(logic::Op::WeakUntil, makeFormula(logic::Op::Not, reference), operand);
      case Pattern::Kind::Responds: break;
    }
    return makeAlwaysImplies(reference, makeFormula(logic::Op::Eventually, operand));
  }

  logic::FormulaId translateUntilClosing(logic::Op until) {
    const auto [kind, operand, reference] = pattern_;
    const logic::FormulaId closing = scope_.closing;
    const logic::FormulaId isOpen = makeFormula(logic::Op::Not, closing);
    const logic::FormulaId isBeforeClosing = makeFormula(logic::Op::And, operand, isOpen);
    switch (kind) {
      case Pattern::Kind::Always: return makeFormula(until, operand, closing);
      case Pattern::Kind::Eventually: return makeFormula(until, isOpen, isBeforeClosing);
      case Pattern::Kind::Precedes:
        return makeFormula(until, makeFormula(logic::Op::Not, reference),
                           makeFormula(logic::Op::Or, operand, closing));
      case Pattern::Kind::Responds: break;
    }
    return makeFormula(until,
                       makeFormula(logic::Op::Implies, reference,
                                   makeFormula(logic::Op::Until, isOpen, isBeforeClosing)),
                       closing);
  }

  logic::FormulaManager& formulas_;
  Pattern pattern_;
  Scope scope_;
};

}  // namespace

logic::FormulaId translatePattern(logic::FormulaManager& formulas, Pattern pattern, Scope scope) {
  return PatternTranslator(formulas, pattern, scope).translate();
}

}  // namespace tactus::detail::english
