#include <gmock/gmock.h>

#include "helpers/command.hpp"

namespace tactus::detail::test {
namespace {

using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

class EntailmentCommand : public testing::Test {
 protected:
  void SetUp() override { directory.write("spec.ltl", "G(p -> X q) &\nF r &\nG(q -> s) & p\n"); }

  CommandResult runEntails(const std::string& conclusion, std::vector<std::string> options = {}) {
    options.insert(options.begin(), {"sat", "-f", "spec.ltl", "--entails", conclusion});
    return directory.runTactus(options);
  }

  TemporaryDirectory directory;
};

TEST_F(EntailmentCommand, TheCoreHasOnlyTheNecessaryPremises) {
  const CommandResult run = runEntails("F s", {"--core"});
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.out, StartsWith("holds\n"));
  EXPECT_THAT(run.out, EndsWith("left out:\n  G(p -> X q)\n  G(q -> s)\n  p\n"));
  EXPECT_THAT(runEntails("F s", {"--html"}).out, HasSubstr("These premises suffice"));
}

TEST_F(EntailmentCommand, AValidConclusionHasAnEmptyCore) {
  EXPECT_THAT(runEntails("F s | G ~s", {"--core"}).out, HasSubstr("needs no premise"));
  EXPECT_THAT(runEntails("F s | G ~s", {"--core", "--json"}).out, HasSubstr(R"("core":[])"));
}

TEST_F(EntailmentCommand, TheCountermodelSatisfiesThePremisesAndNotTheConclusion) {
  EXPECT_THAT(runEntails("G s").out, HasSubstr("A countermodel with"));
  EXPECT_EQ(runEntails("G s", {"--model", "model.json"}).status, 1);
  EXPECT_EQ(directory.runTactus({"check", "model.json", "-f", "spec.ltl"}).status, 0);
  EXPECT_EQ(directory.runTactus({"check", "model.json", "G s"}).status, 1);
}

TEST_F(EntailmentCommand, AnErrorIsLocatedInItsInput) {
  const CommandResult run = runEntails("F (s &");
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, StartsWith("error: --entails, line 1, column 7: expected a formula"));
  EXPECT_THAT(runEntails("A F s").err,
              StartsWith("error: spec.ltl, line 1, column 1: 'G' needs a quantifier"));
  EXPECT_THAT(directory.runTactus({"sat", "A G p", "--entails", "p & F p"}).err,
              StartsWith("error: --entails, line 1, column 5: 'F' needs a quantifier"));
  EXPECT_EQ(runEntails("").status, 2);
  EXPECT_THAT(runEntails("p", {"--valid"}).err, HasSubstr("--valid excludes --entails"));
}

TEST_F(EntailmentCommand, EachLineOfABatchHasThePremises) {
  const std::string lines = "q & G p\nF p\nG(p &\n";
  EXPECT_THAT(directory.runTactus({"sat", "--batch", "-", "--entails", "X p", "--core"}, lines).out,
              StartsWith("holds: G p\nfails\nerror: line 3, column 6"));
  const CommandResult run = directory.runTactus({"sat", "--batch", "-", "--entails", "X"}, lines);
  EXPECT_EQ(run.status, 2);
  EXPECT_EQ(run.out, "");
  EXPECT_THAT(run.err, StartsWith("error: --entails, line 1, column 2"));
}

TEST_F(EntailmentCommand, AJsonRequestNamesTheMemberWithTheError) {
  const auto answerRequest = [&](const std::string& conclusion) {
    const std::string prefix = R"({"job": "sat", "formula": "G p & q", "core": true, "entails": ")";
    return directory.runTactus({"answer"}, prefix + conclusion + "\"}").out;
  };
  EXPECT_THAT(answerRequest("F p"), HasSubstr(R"("core":["G p"])"));
  EXPECT_THAT(answerRequest("F"), HasSubstr(R"("input":"entails")"));
}

TEST_F(EntailmentCommand, ATimeoutIsUnknown) {
  EXPECT_EQ(runEntails("~(" + buildPigeonholeFormula(16) + ")", {"--timeout", "0.05"}).status, 3);
}

}  // namespace
}  // namespace tactus::detail::test
