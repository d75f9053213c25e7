// Printed formulas parse back to the same formula.
#include "logic/printer.hpp"

#include <gtest/gtest.h>

#include "helpers/formulas.hpp"
#include "helpers/property.hpp"
#include "logic/parser.hpp"

namespace tactus::detail::test {
namespace {

// NOLINTNEXTLINE(misc-no-recursion): the depth bounds it
logic::FormulaId generateAnyFormula(logic::FormulaManager& formulas, std::size_t depth,
                                    bool allowsPast = true) {
  if (depth == 0) {
    if (generateBelow(8) == 7) return generateElement({logic::kTrue, logic::kFalse});
    return formulas.makeAtom(generateElement(
        {"p", "Grant", "pUq",   "pU",     "X",   "true", "x > 1", "a\"b\\", "FULL", "7",
         "é", "xor",   "EK",    "Uq",     "# x", "Not",  "And",   "FD",     "GD",   "pUtrue",
         "D", "isUp",  "GFAck", "\u0101", "O",   "S",    "T",     "wX"}));
  }
  auto op = static_cast<logic::Op>(generateBelow(logic::kOperatorCount));
  if (logic::getOperatorInfo(op).arity == logic::Arity::Nullary || op == logic::Op::Postpone ||
      logic::isModal(op) || (logic::isPast(op) && !allowsPast))
    op = logic::Op::And;
  std::vector<logic::FormulaId> operands(
      logic::isJunction(op) ? 2 + generateBelow(2) : 1 + std::size_t{logic::isInfix(op)});
  for (logic::FormulaId& operand : operands)
    operand = generateAnyFormula(formulas, generateBelow(depth),
                                 allowsPast && !logic::isQuantifier(op) && !logic::isEpistemic(op));
  if (logic::isTemporal(op) && op != logic::Op::WeakUntil && op != logic::Op::StrongRelease &&
      generateBelow(3) == 2) {
    const auto first = static_cast<std::uint32_t>(generateBelow(3));
    const std::uint32_t last = generateElement({first, first + 2, logic::StepBounds::kInfinite});
    return formulas.makeBounded(op, {first, logic::isShift(op) ? first : last}, operands);
  }
  std::vector<logic::AgentId> members;
  if (logic::isStrategic(op) || logic::isEpistemic(op)) {
    members.resize(op == logic::Op::Knows || op == logic::Op::Deontic
                       ? 1
                       : generateBelow(2) + std::size_t{logic::isEpistemic(op)});
    for (logic::AgentId& member : members)
      member = formulas.internAgent(generateElement({"a", "1", "the boss", "U"}));
  }
  return formulas.make(op, operands, formulas.internCoalition(members));
}

TEST(Printer, ItsOutputParsesBackToTheSameFormula) {
  checkProperty(3000, [] {
    FormulaFixture fixture;
    logic::FormulaId formula =
        fixture.formulas.make(logic::Op::AllPaths, {generateAnyFormula(fixture.formulas, 6)});
    if (!fixture.formulas.getTraits(formula).hasPast) {
      formula = fixture.formulas.make(
          generateElement({logic::Op::Box, logic::Op::Diamond, logic::Op::Not}), {formula});
    }
    require(fixture.parse(fixture.print(formula)) == formula, fixture.print(formula));
  });
}

TEST(Printer, OmitsRedundantParentheses) {
  FormulaFixture fixture;
  for (const char* text : {"<<a,b>>(G p & F ~q)", "A G(p -> E X q)", "a | b & c -> d U e U f"}) {
    EXPECT_EQ(fixture.print(fixture.parse(text)), text);
  }
}

TEST(Printer, PrintsAFormulaAtTheNestingLimit) {
  FormulaFixture fixture;
  const std::string text = repeatText("X ", logic::kMaxNesting) + "p";
  EXPECT_EQ(fixture.print(fixture.parse(text)), text);
}

}  // namespace
}  // namespace tactus::detail::test
