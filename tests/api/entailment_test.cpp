#include <gmock/gmock.h>

#include <cstddef>
#include <string>

#include "helpers/formulas.hpp"
#include "helpers/property.hpp"
#include "tactus/sat.hpp"

namespace tactus::detail::test {
namespace {

Verdict decideEntailment(const std::string& premises, const std::string& conclusion) {
  return tactus::sat({.formula = premises, .conclusion = conclusion}).verdict;
}

TEST(Entailment, IsTheValidityOfTheImplicationAndItsCoreIsMinimal) {
  checkProperty(300, [] {
    const std::string premises = generateSpecification(2);
    const std::string conclusion =
        "<<" + generateCoalition() + ">>(" + generatePathFormula(2) + ")";
    const std::string text = instantiateScheme("$1 -> $2", {premises, conclusion});
    const SatResult result = tactus::sat(
        {.formula = premises, .wantsModel = true, .wantsCore = true, .conclusion = conclusion});
    require(result.verdict == tactus::sat({.formula = text, .validity = true}).verdict, text);
    require(result.hasPremiseCore == (result.verdict == Verdict::Holds), text);
    require(result.hasPremiseCore == (result.model == nullptr), text);
    const auto decideWithout = [&](std::size_t omittedIndex) {
      std::string core = "true";
      for (std::size_t i = 0; i < result.core.size(); ++i)
        core += i == omittedIndex ? "" : " & (" + result.core[i] + ")";
      return tactus::sat({.formula = core, .agents = result.agents, .conclusion = conclusion})
          .verdict;
    };
    require(decideWithout(result.core.size()) == result.verdict, text);
    for (std::size_t i = 0; i < result.core.size(); ++i)
      require(decideWithout(i) == Verdict::Fails, text);
  });
}

TEST(Entailment, BothFormulasDetermineTheModels) {
  EXPECT_EQ(decideEntailment("[[a]]X p", "<<>>X p"), Verdict::Holds);
  EXPECT_EQ(decideEntailment("[[a]]X p", "<<>>X p | <<b>>false"), Verdict::Fails);
  EXPECT_EQ(decideEntailment("[[]]X p", "A X p"), Verdict::Fails);
  EXPECT_EQ(decideEntailment("Box p", "Diamond p"), Verdict::Fails);
  EXPECT_EQ(decideEntailment("q", "Diamond true"), Verdict::Fails);
  EXPECT_EQ(decideEntailment("Box p", "E X p"), Verdict::Holds);
}

TEST(Entailment, AWordIsAmbiguousWithTheAtomsOfEitherFormula) {
  const SatResult inPremises = tactus::sat({.formula = "FD", .conclusion = "F D"});
  EXPECT_EQ(inPremises.verdict, Verdict::Error);
  EXPECT_FALSE(inPremises.isErrorInConclusion);
  const SatResult inConclusion = tactus::sat({.formula = "F D", .conclusion = "FD"});
  EXPECT_EQ(inConclusion.verdict, Verdict::Error);
  EXPECT_TRUE(inConclusion.isErrorInConclusion);
}

}  // namespace
}  // namespace tactus::detail::test
