// Formulas that are split into goals or abstracted before their automata are built.
#include <gmock/gmock.h>

#include <boost/algorithm/string/replace.hpp>
#include <string>
#include <vector>

#include "helpers/formulas.hpp"
#include "helpers/property.hpp"
#include "hyper/goal_solver.hpp"
#include "hyper_helpers.hpp"
#include "tactus/hyper.hpp"

namespace tactus::detail::test {
namespace {

TEST(Hyper, SplittingIntoGoalsPreservesTheVerdict) {
  const std::string program =
      buildProgram("h 1 o 1", "WHILE(TRUE) { h <- READH(0); IF(h[0]) THEN { o := !o }; h := o }");
  checkProperty(500, [&] {
    std::string body = instantiateScheme(
        generateElement({"$1 -> $2 & $3", "G($1 & $2) | $3", "X($1 & G($2 & $3))"}),
        {generateLtl(generateBelow(3)), generateLtl(generateBelow(4)),
         generateLtl(generateBelow(4))});
    boost::replace_all(body, "p", "o0_x");
    boost::replace_all(body, "q", "h0_y");
    HyperRequest request{.program = program, .formula = "[<<{}>>x. <<{}>>y.] \"" + body + "\""};
    request.wantsGame = true;
    const HyperResult result = tactus::hyper(request);
    require(result.verdict == (doesPlayerZeroWin(result.game) ? Verdict::Holds : Verdict::Fails),
            body);
  });
}

// The set only grows, and the replica gets the message whenever the network delivers.
HyperRequest buildReplicaRequest(const std::string& message) {
  return {
      .program = buildProgram("l 48 o 48 t 48 sent 1",
                              "WHILE(TRUE) { l <- READL(0); t := t | l; IF* THEN { o := o | " +
                                  message + "; sent := TRUE } ELSE { o := o; sent := FALSE } }"),
      .formula =
          "[<<{}>>p.] \"G F sent0_p -> F G " + formatJunction(48, "(o{0}_p <-> t{0}_p)") + "\""};
}

HyperRequest buildLossyReplicaRequest() {
  return buildReplicaRequest("t & (" + formatSequence(47, "TRUE", " @ ") + " @ FALSE)");
}

TEST(Hyper, AWideReplicaConvergesUnlessABitIsLost) {
  EXPECT_EQ(tactus::hyper(buildReplicaRequest("t")).verdict, Verdict::Holds);
  EXPECT_EQ(tactus::hyper(buildLossyReplicaRequest()).verdict, Verdict::Fails);
}

TEST(Hyper, OneFailingSubgoalRefutesAHardGoal) {
  const HyperRequest request = buildLossyReplicaRequest();
  base::Budget budget(selectBddEngine());
  const hyper::Program program = hyper::parseProgram(request.program, budget);
  hyper::HyperFormula formula = hyper::parseHyperFormula(request.formula, program, budget);
  std::vector<games::Player> winners;
  const auto recordWinner = [&](hyper::HyperGame&, const hyper::HyperSolution& solution) {
    winners.push_back(solution.getWinner());
  };
  EXPECT_EQ(hyper::computeWinner(program, formula, {recordWinner, {}}, budget), games::Player::Odd);
  ASSERT_GT(winners.size(), 1);
  EXPECT_EQ(winners.back(), games::Player::Odd);
}

TEST(Hyper, ACommonNextOperatorDoesNotEnlargeTheAutomaton) {
  const std::string formula =
      instantiateScheme(R"([<<{}>>p. <<{1,2}>>q (SHIFT).] "($1 U ($2 <-> F G $1)) W $3")",
                        {"o0_p <-> X o0_q", "l0_p <-> X l0_q", "h0_p <-> X h0_q"});
  EXPECT_EQ(tactus::hyper({buildProgram("h 1 l 1 o 1", "WHILE(TRUE) { h <- READH(0) }"), formula})
                .verdict,
            Verdict::Holds);
}

}  // namespace
}  // namespace tactus::detail::test
