// The information-flow properties on wide variables.
#include <gmock/gmock.h>

#include <format>
#include <string>

#include "helpers/formulas.hpp"
#include "hyper_helpers.hpp"
#include "tactus/hyper.hpp"

namespace tactus::detail::test {
namespace {

using testing::HasSubstr;
using Property = FlowProperty::Kind;

TEST(Hyper, ThePropertiesDistinguishPrograms) {
  const auto formatVerdicts = [](const std::string& body) {
    std::string letters;
    for (const Property kind : {Property::ObservationalDeterminism, Property::NonInterference,
                                Property::GeneralisedNonInterference, Property::SimulationSecurity,
                                Property::AsynchronousDeterminism}) {
      const std::string program = buildProgram(
          "h 64 l 64 o 64", "WHILE(TRUE) { h <- READH(0); l <- READL(0); " + body + " }");
      letters += tactus::hyper({.program = program, .property = FlowProperty{kind}}).verdict ==
                         Verdict::Holds
                     ? 'y'
                     : 'n';
    }
    return letters;
  };
  EXPECT_EQ(formatVerdicts("o := !o"), "yyyyy");
  EXPECT_EQ(formatVerdicts("o := l"), "nyyyn");
  EXPECT_EQ(formatVerdicts("IF* THEN { o := l } ELSE { o := !l }"), "nnyyn");
  EXPECT_EQ(formatVerdicts("IF(h[63]) THEN { OUT(h, 0) }; o := !o"), "nnnny");
  EXPECT_EQ(formatVerdicts("o := h & l"), "nnnnn");
}

// No variable order keeps the BDDs of this program small.
std::string buildNonlinearProgram(const std::string& seed) {
  std::string permutation = "x[32]";
  for (int i = 33; i < 96; ++i) permutation += std::format(" @ x[{}]", i * 7 % 64);
  return buildProgram(
      "h 64 l 64 x 64 y 64 o 64",
      "WHILE(TRUE) { h <- READH(0); l <- READL(0); x := " + seed + ";" +
          repeatText("y := " + permutation + "; x := y & !x | !y & x | l & y;", 20) + " o := x }");
}

TEST(Hyper, NonlinearCodeOnPublicDataNeedsNoLargeBdds) {
  for (const Property kind : {Property::NonInterference, Property::SimulationSecurity,
                              Property::GeneralisedNonInterference})
    EXPECT_EQ(tactus::hyper({.program = buildNonlinearProgram("l"), .property = FlowProperty{kind}})
                  .verdict,
              Verdict::Holds);
}

TEST(Hyper, AnOverwrittenInputStillCountsAsPublicData) {
  for (const Property kind : {Property::NonInterference, Property::SimulationSecurity}) {
    const std::string program = buildNonlinearProgram("l; l := !l");
    EXPECT_EQ(tactus::hyper({.program = program, .property = FlowProperty{kind}}).verdict,
              Verdict::Holds);
  }
}

TEST(Hyper, ALeakThroughNonlinearCodeIsFound) {
  const HyperResult result = tactus::hyper(
      {.program = buildNonlinearProgram("h"), .property = FlowProperty{Property::NonInterference}});
  ASSERT_EQ(result.verdict, Verdict::Fails);
  const HyperPlay play = result.play.value_or(HyperPlay());
  EXPECT_EQ(play.wrongAt, 45);
  EXPECT_EQ(play.runs.at(0).observed.at(0), play.runs.at(1).observed.at(0));
  EXPECT_NE(play.runs.at(0).observed.at(1), play.runs.at(1).observed.at(1));
}

TEST(Hyper, ARotatedKeyStillHidesTheMessage) {
  std::string rotated = "k[8]";
  for (int i = 9; i < 72; ++i) rotated += std::format(" @ k[{}]", i % 64);
  const std::string program = buildProgram(
      "h 64 k 64 o 64", "h <- READH(0); k <- READH(0); k := " + rotated + "; o := h & !k | !h & k");
  const HyperResult result = tactus::hyper(
      {.program = program, .property = FlowProperty{Property::GeneralisedNonInterference}});
  EXPECT_EQ(result.verdict, Verdict::Holds);
  EXPECT_THAT(result.notes, testing::ElementsAre(HasSubstr("k is read by READH but is not high")));
}

}  // namespace
}  // namespace tactus::detail::test
