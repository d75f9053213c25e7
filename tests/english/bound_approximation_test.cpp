// The approximation of long bounds, checked by evaluation on traces.
#include "english/bound_approximation.hpp"

#include <gtest/gtest.h>

#include <cstdint>
#include <vector>

#include "base/budget.hpp"
#include "logic/parser.hpp"
#include "logic/trace.hpp"

namespace tactus::detail::test {
namespace {

// Four segments, the last repeating, with two bits of `code` for the atoms of each.
logic::Trace decodeSegmentTrace(unsigned code, std::int64_t length, logic::AtomId a,
                                logic::AtomId b) {
  logic::Trace trace{.segments = std::vector<logic::Trace::Segment>(4), .loopStart = 3};
  for (logic::Trace::Segment& segment : trace.segments) {
    if ((code & 1U) != 0) segment.atoms.push_back(a);
    if ((code & 2U) != 0) segment.atoms.push_back(b);
    segment.length = length;
    code >>= 2U;
  }
  return trace;
}

TEST(BoundApproximation, TheStrongerFormulaImpliesTheOriginalWhichImpliesTheWeaker) {
  for (const char* text : {"G(a -> F[0,200] b)", "~(a U[200,inf] true)", "G(a S[200,inf] a -> b)",
                           "G[0,200] a | F[150,200] b", "F(H[0,200] a & O[200,inf] b)",
                           "G[150,200] a -> b", "(F[0,200] a <-> b) & F[0,200] b"}) {
    base::Budget budget{Limits()};
    logic::FormulaManager formulas;
    const logic::AtomId a = formulas.getAtom(formulas.makeAtom("a"));
    const logic::AtomId b = formulas.getAtom(formulas.makeAtom("b"));
    const logic::FormulaId f =
        logic::parseFormula(text, formulas, budget, {.logic = logic::Logic::Linear}).formula;
    const auto [stronger, weaker] = detail::english::approximateLongBounds(formulas, f, budget);
    EXPECT_NE(stronger, weaker) << text;
    for (unsigned code = 0; code < 256; ++code) {
      const logic::Trace trace = decodeSegmentTrace(code, 70, a, b);
      const bool holds = logic::evaluateOnTrace(formulas, f, trace, budget);
      EXPECT_EQ(logic::evaluateOnTrace(formulas, holds ? weaker : stronger, trace, budget), holds)
          << text << " on trace " << code;
    }
  }
}

}  // namespace
}  // namespace tactus::detail::test
