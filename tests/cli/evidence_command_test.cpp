#include <gmock/gmock.h>

#include <filesystem>

#include "helpers/command.hpp"

namespace tactus::detail::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class EvidenceCommand : public testing::Test {
 protected:
  static std::string getExamplePath(const std::string& name) {
    return TACTUS_EXAMPLES "/" + name + ".json";
  }

  TemporaryDirectory directory;
};

TEST_F(EvidenceCommand, MutualExclusionIsSafeButMayStarve) {
  EXPECT_EQ(directory.runTactus({"check", getExamplePath("mutex"), "AG ~(crit1 & crit2)"}).status,
            0);
  const test::CommandResult run =
      directory.runTactus({"check", getExamplePath("mutex"), "AG(wait1 -> AF crit1)"});
  EXPECT_EQ(run.status, 1);
  EXPECT_EQ(run.out,
            "fails\nA G(wait1 -> A F crit1) holds at 0 of 8 states\n"
            "A G(wait1 -> A F crit1) fails at ii on the path\n  ii -> wi\n"
            "A F crit1 fails at wi on the lasso\n  (wi -> ww -> wc) for ever\n");
}

TEST_F(EvidenceCommand, TwoMuddyChildrenKnowInTheSecondRound) {
  const std::string model = getExamplePath("muddy-children");
  EXPECT_EQ(directory.runTactus({"check", model, "~K{ann} ann_muddy & X K{ann} ann_muddy"}).status,
            0);
  EXPECT_EQ(directory.runTactus({"check", model, "X K{ann} ann_muddy", "--state", "mmm1"}).status,
            1);
}

TEST_F(EvidenceCommand, TheGatesStrategyIsInTheJson) {
  EXPECT_EQ(
      directory
          .runTactus({"check", "--json", getExamplePath("train-gate"), "<<gate>>X grant", "--state",
                      "asking"})
          .out,
      R"({"verdict":"holds","reachable":4,"results":[{"formula":"<<gate>>X grant","verdict":"holds",)"
      R"("states":["asking"],"evidence":{"kind":"strategy","formula":"<<gate>>X grant","holds":true,)"
      R"("states":["asking"],"rules":[{"state":"asking","memory":0,"actions":{"gate":"allow"},)"
      R"("next_memory":1,"outcomes":["cleared"]}],"then":null}}]})"
      "\n");
}

TEST_F(EvidenceCommand, ABatchChecksManyFormulasOnOneModel) {
  const test::CommandResult run = directory.runTactus(
      {"check", getExamplePath("train-gate"), "--batch", "-"}, "EF in_gate\nAF in_gate\n");
  EXPECT_EQ(run.status, 0);
  EXPECT_EQ(run.out, "holds\nfails\n");
}

TEST_F(EvidenceCommand, AModelErrorNamesTheFileAndLocation) {
  directory.write("m.json", "{\"states\": [\"s\"],\n \"transitions\": [[\"s\", \"t\"]]}");
  const test::CommandResult run = directory.runTactus({"check", "m.json", "true"});
  EXPECT_EQ(run.status, 2);
  EXPECT_EQ(run.err, "error: m.json, line 2, column 24: unknown state 't'; the nearest is 's'\n");
}

TEST_F(EvidenceCommand, NamesAreEscapedInDotSvgAndHtml) {
  directory.write(
      "m.json",
      R"({"states": ["<b>\"é\\N&lt;"], "transitions": [["<b>\"é\\N&lt;", "<b>\"é\\N&lt;"]]})");
  EXPECT_THAT(directory.runTactus({"check", "m.json", "true", "--dot"}).out,
              HasSubstr(R"(label="<b>\"é\\N&amp;lt;\n")"));
  EXPECT_THAT(directory.runTactus({"check", "m.json", "true", "--svg"}).out,
              AllOf(StartsWith("<svg"), HasSubstr(R"(>&lt;b&gt;&quot;é\N&amp;lt;</text>)")));
  EXPECT_THAT(
      directory.runTactus({"sat", "--html", R"(<<"</svg><i>">>G "<script>" & ~"</pre>")"}).out,
      AllOf(HasSubstr("&lt;script&gt;"), Not(HasSubstr("<script>")), Not(HasSubstr("<i>"))));
}

TEST_F(EvidenceCommand, TheGraphOfALongPathIncludesItsLastState) {
  std::string states = "0";
  std::string transitions = "[999, 999]";
  for (int i = 1; i < 1000; ++i) {
    states += "," + std::to_string(i);
    transitions += ",[" + std::to_string(i - 1) + "," + std::to_string(i) + "]";
  }
  directory.write("m.json", R"({"labels": {"999": ["crash"]}, "states": [)" + states +
                                R"(], "transitions": [)" + transitions + "]}");
  EXPECT_THAT(directory.runTactus({"check", "m.json", "AG ~crash", "--svg"}).out,
              AllOf(HasSubstr(">crash</text>"), HasSubstr("of the 1000 states")));
}

TEST_F(EvidenceCommand, ATableauStatesItsFormulaAndOutcome) {
  EXPECT_THAT(directory.runTactus({"sat", "-v", "--valid", "G p -> p"}).out,
              HasSubstr("tableau of the negation"));
  EXPECT_THAT(directory.runTactus({"sat", "-v", "p & ~p"}).out, HasSubstr("P0 = {p & ~p}"));
  EXPECT_THAT(
      directory.runTactus({"sat", "-v", "GFa & GFb & GFc & GFd & GFe & GFf & GFg & GFh & Fz & G~z"})
          .out,
      ContainsRegex("too large.*P0 is refuted.*is closed"));
}

TEST_F(EvidenceCommand, AWrittenModelPassesCheck) {
  const std::string formula = "<<>>F G p & ~<<>>F <<>>G p & <<a>>X t";
  EXPECT_THAT(directory.runTactus({"sat", formula, "--model", "m.json"}).out,
              HasSubstr("is in m.json"));
  EXPECT_EQ(directory.runTactus({"check", "m.json", formula}).status, 0);
  EXPECT_EQ(
      directory
          .runShell("$TACTUS sat --valid 'F p -> G p' --model - | $TACTUS check - 'F p -> G p'")
          .status,
      1);
}

TEST_F(EvidenceCommand, InputFilesAndOldModelsAreNotClobbered) {
  directory.write("f.atl", "p");
  directory.write("m.json", "old");
  EXPECT_EQ(directory.runTactus({"sat", "-f", "f.atl", "--model", "./f.atl"}).status, 2);
  EXPECT_EQ(directory.runShell("$TACTUS sat -f - --model f.atl <f.atl").status, 2);
  EXPECT_EQ(directory.runTactus({"sat", "p & ~p", "--model", "m.json"}).status, 1);
  EXPECT_EQ(directory.runShell("trap '' XFSZ; ulimit -f 0; $TACTUS sat p --model m.json").status,
            2);
  EXPECT_EQ(directory.runTactus({"sat", "p", "--model", "absent/m.json"}).status, 2);
  EXPECT_EQ(directory.read("f.atl") + directory.read("m.json"), "pold");
  EXPECT_EQ(directory.runShell("ls").out, "f.atl\nm.json\n");
}

TEST_F(EvidenceCommand, TheGraphNameIsOptional) {
  EXPECT_THAT(directory.runTactus({"sat", "--dot", "G p"}).out, HasSubstr("final tableau"));
  EXPECT_THAT(directory.runTactus({"sat", "G p", "--dot"}).out, HasSubstr("final tableau"));
  EXPECT_THAT(directory.runTactus({"sat", "--dot", "initial", "G p"}).out,
              HasSubstr("initial tableau"));
  EXPECT_EQ(directory.runTactus({"sat", "G p", "--dot", "middle"}).status, 2);
  EXPECT_EQ(directory.runTactus({"sat", "G p & ~p", "--dot", "model"}).status, 1);
}

TEST_F(EvidenceCommand, ThePromptContinuesAfterErrorsAndInterrupts) {
  directory.write("lines", "(p &\n" + buildPigeonholeFormula(20) + "\n:valid p | ~p\nquit\np\n");
  const test::CommandResult run = directory.runShell(
      "set -m; $TACTUS sat -i <lines >answers 2>errors & until grep -q expected errors; do sleep "
      "0.01; done;"
      "until grep -q cancelled answers; do kill -INT $!; sleep 0.2; done; wait $! && cat answers");
  EXPECT_THAT(run.out,
              AllOf(HasSubstr("unknown: cancelled\nholds\n"), Not(HasSubstr("satisfiable"))));
}

TEST_F(EvidenceCommand, InteractiveCheckRepromptsAndSavesTheModel) {
  const test::CommandResult run =
      directory.runTactus({"check", "-i"},
                          "3\n2\ns0 s1\ns2\ns1\n\ns0, s1\np\ns1\n"
                          "A (X (Variable \"p\"))\nnonsense\nsave m.json\n");
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.err,
              ContainsRegex("1 or 2.*unknown state 's2'.*needs a successor.*unknown atom"));
  EXPECT_THAT(run.out, HasSubstr("holds at 1 of 2 states: s0"));
  EXPECT_EQ(directory.runTactus({"check", "m.json", "AG EF p"}).status, 0);
}

}  // namespace
}  // namespace tactus::detail::test
