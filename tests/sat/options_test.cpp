#include "sat/options.hpp"

#include <gtest/gtest.h>

#include <cstddef>
#include <format>
#include <string>

#include "helpers/formulas.hpp"
#include "helpers/property.hpp"

#include "tactus/sat.hpp"

namespace tactus::detail::test {
namespace {

TEST(SatOptions, DisablingHeuristicsChangesNoVerdictAndKeepsTheModel) {
  checkProperty(1500, [] {
    const std::string text = generateSpecification(2 + generateBelow(4));
    SatRequest request{.formula = text, .wantsModel = true};
    std::string context = text;
    for (const OptionInfo& option : sat::kSatOptionTable) {
      if (option.minValue != 0 || generateBelow(3) != 0) continue;
      request.limits.options.emplace(option.name, 0);
      context += std::format(" --option {}=0", option.name);
    }
    const SatResult result = tactus::sat(request);
    require(result.verdict == tactus::sat({.formula = text, .engine = "tableau"}).verdict, context);
    require((result.model != nullptr) == (result.verdict == Verdict::Sat),
            "the model of " + context);
  });
}

TEST(SatOptions, AnOverrideReplacesOnlyItsDefault) {
  const sat::SatOptions options(base::Budget({.options = {{"successors.samples", 3}, {"bmc", 0}}}));
  EXPECT_EQ(options.getValue("successors.samples"), 3);
  EXPECT_FALSE(options.isEnabled("bmc"));
  EXPECT_TRUE(options.isEnabled("symbolic"));
}

TEST(SatOptions, AnOverrideReachesTheSolver) {
  SatRequest request{.formula = "<<a>>X X p & <<b>>F q"};
  const std::size_t defaultCount = tactus::sat(request).prestates;
  request.limits.options = {{"rewrite", 0}};
  EXPECT_GT(tactus::sat(request).prestates, defaultCount);
}

TEST(SatOptions, AnUnknownNameOrAValueOutOfRangeIsBadInput) {
  EXPECT_EQ(tactus::sat({.formula = "p", .limits = {.options = {{"symbolc", 0}}}}).error.message,
            "unknown tuning option 'symbolc'; the nearest is 'symbolic'");
  EXPECT_EQ(tactus::sat({.formula = "p", .limits = {.options = {{"bmc", 2}}}}).error.message,
            "the value 2 of option 'bmc' is outside its range, 0 to 1");
}

}  // namespace
}  // namespace tactus::detail::test
