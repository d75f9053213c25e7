// Comparisons in words.
#include <gmock/gmock.h>

#include <format>
#include <utility>

#include "helpers/sentences.hpp"
#include "tactus/english.hpp"

namespace tactus::detail::test {
namespace {

TEST(Ears, AComparisonIsTheSameInWordsAndSymbols) {
  expectFormulas({{"never the load is less than or equal to 8", "G ~(load <= 8)"},
                  {"never the depth is 30 m or more", "G ~(depth >= 30)"},
                  {"always the level is between -1 and 5.5", "G(level >= -1 & level <= 5.5)"},
                  {"always a + b <= 2 * c", "G(a + b <= 2 * c)"},
                  {"never the mode is \"Fault\"", "G ~(mode == \"Fault\")"},
                  {"The speed shall not exceed 50 km/h", "G ~(speed > 50)"},
                  {"The car shall keep the speed below 50", "G(speed < 50)"},
                  {"the gear is 0\nnever the gear exceeds 5", "gear == 0 & G ~(gear > 5)"},
                  {"never the floor is 3", "G ~floor_3"}});
  expectRejected("in full", {"never the speed ^or the load is above 5"});
  EXPECT_THAT(
      tactus::english({"never the gap is below 5 m\nnever the gap is above 9 ft"}).error.message,
      testing::HasSubstr("unit"));
}

TEST(Ears, AMultiplierIsNotDroppedAsAUnit) {
  expectFormulas({{"never the count exceeds 10k", "G ~(count > 10000)"},
                  {"never the count exceeds 5M", "G ~count_exceeds_5m"},
                  {"never the code exceeds 0x1F", "G ~code_exceeds_0x1f"},
                  {"never the gap exceeds 5m", "G ~(gap > 5)"}});
}

TEST(Ears, AnOpaqueComparisonGetsANote) {
  EXPECT_THAT(getNotes("While `gear == 2`, the fan shall run"),
              testing::ElementsAre(testing::HasSubstr("backticks")));
  EXPECT_THAT(getNotes("If any tank level exceeds 5, the fan shall run"),
              testing::ElementsAre(testing::HasSubstr("is one atom")));
}

TEST(Ears, ACommaInANumberGroupsDigitsOnlyIfItCannotBeADecimalSeparator) {
  expectFormulas({{"never the count exceeds 10,000", "G ~(count > 10000)"},
                  {"never the count exceeds 1,250,500", "G ~(count > 1250500)"}});
  expectRejected("ambiguous", {"never the count exceeds 1^,250", "never the count exceeds 0^,000",
                               "never the count exceeds 5000^,000"});
}

TEST(Ears, ANameBesideAComparisonOrARelativePercentageIsNotDropped) {
  expectRejected("values or statements", {"If state == IDLE ^or OFF, the hub shall sleep"});
  EXPECT_THAT(tactus::english({"If T1 or T2 > 80, the hub shall trip"}).atoms,
              testing::Not(testing::Contains("t1")));
  EXPECT_THAT(getNotes("If the load > limit + 10%, the hub shall trip"),
              testing::ElementsAre(testing::HasSubstr("is one atom")));
}

TEST(Ears, AChangeAWrappingRangeOrAnEventIsNoComparison) {
  for (const auto& [condition, formula] :
       {std::pair("the load drops below 2", "load < 2"),
        {"the load drops more than 2 bar", "load_drops_more_than_2_bar"},
        {"the cell is more than 80% discharged", "cell_more_than_80_percent_discharged"},
        {"the load drops over 2 bar", "load_drops_over_2_bar"},
        {"the heat rises above 5 % per minute", "heat_rises_above_5_percent_per_minute"},
        {"the hour is between 23 and 5", "hour_between_23_and_5"},
        {"the clerk attempts to exceed 20", "clerk_attempts_to_exceed_20"},
        {"the clerk uploads a file larger than 5", "clerk_uploads_file_larger_than_5"}}) {
    expectFormulas({{std::format("If {}, the hub shall warn", condition),
                     std::format("G({} -> F hub_warn)", formula)}});
  }
}

TEST(Ears, AReferenceValueIsNoUnit) {
  expectFormulas({{"When the speed is below 2 Vs, the horn shall sound",
                   "G(speed_below_2_vs -> F horn_sound)"},
                  {"When the current exceeds 2 I_max, the horn shall sound",
                   "G(current_exceeds_2_i_max -> F horn_sound)"},
                  {"When the supply is below 12 VDC, the horn shall sound",
                   "G(supply < 12 -> F horn_sound)"}});
}

}  // namespace
}  // namespace tactus::detail::test
