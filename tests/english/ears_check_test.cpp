// Assumptions, inputs and durations in the check of EARS sentences.
#include <gmock/gmock.h>

#include <string>

#include "tactus/english.hpp"

namespace tactus::detail::test {
namespace {

TEST(Ears, OnlyAnExplicitLabelMakesAnAssumption) {
  const EnglishResult result = tactus::english(
      {"assume_idle: never x\nassumption 2: never y\nassumption_log: never z\nassumed: never w"});
  EXPECT_THAT(result.assumptions, testing::ElementsAre(0, 1));
  EXPECT_THAT(result.notes, testing::SizeIs(2));
}

TEST(Ears, RealizabilityIsDecidedWithShortAndLongDurations) {
  const auto getVerdict = [](const std::string& text) {
    return tactus::english({.text = "inputs: go\nWhen go, the pump shall run within 10 ms\n" + text,
                            .wantsCheck = true})
        .verdict;
  };
  EXPECT_EQ(getVerdict("When go, the fan shall run within 24 h"), Verdict::Realizable);
  EXPECT_EQ(getVerdict("When go, the fan shall run within 24 h\nThe fan shall not run"),
            Verdict::Unrealizable);
}

TEST(Ears, WithInputsAnActionEqualsItsStatement) {
  const auto getVerdict = [](const std::string& text) {
    return tactus::english({.text = text, .wantsCheck = true}).verdict;
  };
  const std::string valve =
      "While the valve is open, the fan shall run\nThe valve shall not be open";
  EXPECT_EQ(getVerdict("inputs: valve_open\n" + valve), Verdict::Unrealizable);
  EXPECT_EQ(getVerdict("outputs: valve_be_open, fan_run\n" + valve), Verdict::Realizable);
  EXPECT_EQ(getVerdict("inputs: go\nWhen go, the pump shall start\nnever the pump starts"),
            Verdict::Unrealizable);
}

TEST(Ears, TheCheckNotesOutputAssumptionsAndLongDurations) {
  const auto getCheckNotes = [](const std::string& text) {
    return tactus::english({.text = text, .wantsCheck = true}).notes;
  };
  EXPECT_THAT(
      getCheckNotes("inputs: go\nWhen go, the fan shall run\nassume: The fan shall not run"),
      testing::Contains(testing::HasSubstr("has no input")));
  EXPECT_THAT(
      getCheckNotes("period: 1 ms\nnever y\nalways y\nWhen x, the fan shall run within 200 s"),
      testing::Contains(testing::HasSubstr("200000 steps")));
}

}  // namespace
}  // namespace tactus::detail::test
