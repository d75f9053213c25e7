// Errors in programs and formulas.
#include <gmock/gmock.h>

#include <string>
#include <tuple>
#include <vector>

#include "helpers/formulas.hpp"
#include "hyper_helpers.hpp"
#include "tactus/hyper.hpp"

namespace tactus::detail::test {
namespace {

using testing::HasSubstr;

TEST(Hyper, AFormulaMayHavePastOperatorsAndBounds) {
  const auto decide = [](const std::string& ltl) {
    return tactus::hyper(
               {buildProgram("o 1", "WHILE(TRUE) { o := !o }"), "[<<{}>>p.] \"" + ltl + "\""})
        .verdict;
  };
  EXPECT_EQ(decide("G(o0_p -> O[1,5] ~o0_p & F[1,5] ~o0_p)"), Verdict::Holds);
  EXPECT_EQ(decide("G(o0_p -> H o0_p)"), Verdict::Fails);
}

TEST(Hyper, AnErrorHasItsLine) {
  const std::string validProgram =
      buildProgram("x 11 x1 1 o 2", "/* c */ if (x[0]) { o := TRUE } // c\n o := !o;");
  const std::vector<std::tuple<std::string, std::string, std::size_t, std::string>> cases{
      {buildProgram("o 2", "o := o @ o"), "", 4, "has 4 bits, but 'o' has 2"},
      {buildProgram("o 2", "o := o & o[0]"), "", 4, "the right side has 1"},
      {buildProgram("o 2", "WHILE(o) { }"), "", 4, "one bit"},
      {buildProgram("o 2", "o := o[2]"), "", 4, "no bit 2"},
      {buildProgram("o 2", "\noo := o"), "", 5, "unknown variable 'oo'"},
      {buildProgram("o 2 o 1", ""), "", 2, "twice"},
      {buildProgram("o 2", "IF(o = o) {}"), "", 4, "no operator ="},
      {buildProgram("o 2", "o := o\no := o"), "", 5, "';'"},
      {buildProgram("o 1", "o := " + repeatText("(", 100'000)), "", 4, "nests"},
      {validProgram, "[<<{}>>p.]\n\"G o2_p\"", 2, "from 0 to 1"},
      {validProgram, "[<<{}>>p.] \"G o0_q\"", 1, "names no path"},
      {validProgram, "[<<{}>>p.] \"G x10_p\"", 1, "fits both bit 10 of x and bit 0 of x1"},
      {validProgram, "[<<{}>>p.] \"G stut_p\"", 1, "(STUT)"},
      {validProgram, "[<<{3}>>p.] \"true\"", 1, "scheduler"},
      {validProgram, "[<<{}>>p.\n<<{4}>>q.] \"true\"", 2, "an agent up to 3"},
  };
  for (const auto& [program, formula, line, message] : cases) {
    const HyperResult result = tactus::hyper({program, formula});
    EXPECT_EQ(result.error.line, line) << message;
    EXPECT_THAT(result.error.message, HasSubstr(message));
    EXPECT_EQ(result.isErrorInProgram, formula.empty());
  }
  EXPECT_EQ(tactus::hyper({validProgram, "[<<{}>>p. (SHIFT)] \"FGo0_p\""}).verdict, Verdict::Holds);
}

}  // namespace
}  // namespace tactus::detail::test
