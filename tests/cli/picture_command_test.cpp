// `check --quiet`, pictures without a formula, and TikZ.
#include <gmock/gmock.h>

#include <string>

#include "helpers/command.hpp"

namespace tactus::detail::test {
namespace {

TEST(CheckCommand, QuietPrintsOneVerdictForEachFormula) {
  const TemporaryDirectory directory;
  directory.write("model.smv", "MODULE main VAR x : boolean; SPEC AG x SPEC EF x");
  const CommandResult run = directory.runTactus({"check", "model.smv", "--quiet"});
  EXPECT_EQ(run.out, "fails\nholds\n");
  EXPECT_EQ(run.status, 1);
  const std::string mutex = TACTUS_EXAMPLES "/mutex.json";
  EXPECT_THAT(directory.runTactus({"check", mutex, "EF crit1", "-q", "--json"}).out,
              testing::HasSubstr(R"("results":[{"formula":"E F crit1","verdict":"holds"}]})"));
}

TEST(CheckCommand, DrawsAModelWithoutAFormula) {
  const TemporaryDirectory directory;
  directory.write("model.smv", "MODULE main VAR x : boolean;");
  for (const char* model : {TACTUS_EXAMPLES "/train-gate.json", "model.smv"}) {
    const CommandResult dot = directory.runTactus({"check", model, "--dot"});
    EXPECT_EQ(dot.status, 0) << dot.err;
    EXPECT_THAT(dot.out, testing::HasSubstr("n0 -> n1"));
    EXPECT_THAT(dot.out, testing::Not(testing::HasSubstr("holds")));
    EXPECT_THAT(directory.runTactus({"check", model, "--svg"}).out, testing::StartsWith("<svg"));
  }
  const std::string crossing = TACTUS_EXAMPLES "/level-crossing.ispl";
  EXPECT_EQ(directory.runTactus({"check", crossing, "--dot"}).status, 1);
  EXPECT_EQ(directory.runTactus({"check", crossing, "--dot", "--model-only"}).status, 0);
  directory.write("large.smv", "MODULE main VAR x : 0 .. 999;");
  const CommandResult large = directory.runTactus({"check", "large.smv", "--svg"});
  EXPECT_EQ(large.status, 2);
  EXPECT_THAT(large.err, testing::HasSubstr("give a formula"));
}

TEST(Tikz, NamesStayText) {
  const TemporaryDirectory directory;
  directory.write("model.json", R"({"states": ["\\input{x}%", "t"], "initial": ["t"],
      "labels": {"t": ["a_b"]}, "agents": ["a"],
      "transitions": [["t", "\\input{x}%", {"a": "$go"}], ["\\input{x}%", "t"]]})");
  const std::string latex = directory.runTactus({"check", "model.json", "EX ~a_b", "--tikz"}).out;
  for (const char* expected :
       {R"({\textbackslash{}input\{x\}\%};)", R"({t \\ a\_b};)", R"({a: \$go};)",
        R"(\draw[->, evidence] (n1) .. controls )", R"(\end{tikzpicture})"})
    EXPECT_THAT(latex, testing::HasSubstr(expected));
}

TEST(Tikz, SatPrintsACountermodelOrSaysThatThereIsNone) {
  const TemporaryDirectory directory;
  const CommandResult invalid = directory.runTactus({"sat", "--valid", "p -> G p", "--tikz"});
  EXPECT_EQ(invalid.status, 1);
  EXPECT_THAT(invalid.out, testing::StartsWith(R"(\begin{tikzpicture})"));
  EXPECT_THAT(invalid.out, testing::HasSubstr(R"({s0 \\ p};)"));
  EXPECT_THAT(directory.runTactus({"sat", "p & ~p", "--tikz"}).out,
              testing::HasSubstr(R"(\node {unsatisfiable \\ no model};)"));
}

}  // namespace
}  // namespace tactus::detail::test
