// FRETish, FRET's export, and the check of conflicts and realizability.
#include <gmock/gmock.h>

#include <string>

#include "helpers/sentences.hpp"
#include "tactus/english.hpp"

namespace tactus::detail::test {
namespace {

EnglishResult checkSentences(const std::string& text) {
  return tactus::english({.text = text, .wantsCheck = true});
}

TEST(Fretish, EachFieldHasItsFormula) {
  expectFormulas(
      {{"the pump shall satisfy on", "F on"},
       {"in Fill mode pump shall never satisfy dry", "G(\"Fill\" -> ~dry)"},
       {"whenever a pump shall within 2 seconds satisfy b", "G(a -> F[0,2] b)"},
       {"upon a pump shall immediately satisfy b", "(a -> b) & G(X a & ~a -> X b)"},
       {"pump shall always satisfy if preBool(false, a) then x > 1.5", "G(Y a -> x > 1.5)"},
       {"The pump shall satisfy the demand", "G pump_satisfy_demand"}});
  expectRejected("FRETish", {"pump shall ^soon satisfy on", "pump shall satisfy x ^y"});
}

TEST(Fretish, TheEndOfAScopeWaivesADeadline) {
  const std::string text = "in m pump shall within 2 ticks satisfy r\nnever r\nm\n";
  EXPECT_EQ(checkSentences(text + "next not m").verdict, Verdict::Sat);
  EXPECT_EQ(checkSentences(text + "always m").verdict, Verdict::Unsat);
}

TEST(Fretish, ANonlinearTermIsNeverSatisfiable) {
  EXPECT_EQ(checkSentences("pump shall always satisfy x * x < 0").verdict, Verdict::Unknown);
}

TEST(Fretish, AnExportGivesInputsAndConstants) {
  const EnglishResult result = checkSentences(R"({"requirements": [
      {"reqid": "A", "fulltext": "pump shall always satisfy level < top => on"},
      {"reqid": "B", "fulltext": "pump shall always satisfy level > 3 => !on"}],
    "variables": [{"variable_name": "level", "idType": "Input", "dataType": "integer"},
                  {"variable_name": "top", "idType": "Internal", "assignment": "5"}]})");
  ASSERT_EQ(result.verdict, Verdict::Unrealizable) << result.error.message;
  EXPECT_EQ(result.requirements[1].line, 3);
  EXPECT_EQ(result.conflicts[0].play.value_or(CounterPlay()).inputValues.at(0).at(0).value, "4");
}

TEST(RequirementCheck, DisjointConflictsAreReportedUpToTheLimit) {
  EnglishRequest request{.text = "always x > 5\nalways y\nalways x < 2\nnever y",
                         .wantsCheck = true};
  EXPECT_THAT(tactus::english(request).conflicts, testing::SizeIs(2));
  request.maxConflictCount = 1;
  const EnglishResult result = tactus::english(request);
  EXPECT_THAT(result.findings.conflict, testing::ElementsAre(0, 2));
  EXPECT_TRUE(result.hasMoreConflicts);
}

TEST(RequirementCheck, AnAssumptionRemovesARealizabilityConflict) {
  const std::string text = "inputs: a, b\nwhenever a, x\nwhenever a, y\nwhenever b, not x\n";
  const EnglishResult result = checkSentences(text);
  EXPECT_EQ(result.verdict, Verdict::Unrealizable);
  EXPECT_THAT(result.findings.conflict, testing::ElementsAre(0, 2));
  EXPECT_EQ(checkSentences(text + "assume: never a and b").verdict, Verdict::Realizable);
  EXPECT_EQ(checkSentences(text + "inputs: c").verdict, Verdict::Error);
  EXPECT_EQ(checkSentences("inputs: a\nalways x > a").verdict, Verdict::Unknown);
}

TEST(RequirementCheck, DurationsAreMeasuredInOnePeriod) {
  const EnglishResult result =
      checkSentences("x\nwhenever x, y within 1 s\nwhenever x, not y for 1500 ms");
  EXPECT_EQ(result.verdict, Verdict::Unsat);
  EXPECT_EQ(result.period, "500ms");
}

TEST(RequirementCheck, AModelLongerThanTheLassosIsNoConflict) {
  const EnglishResult result = checkSentences("not x for 40 steps\neventually x");
  EXPECT_EQ(result.verdict, Verdict::Sat);
  EXPECT_THAT(result.findings.redundant, testing::IsEmpty());
}

}  // namespace
}  // namespace tactus::detail::test
