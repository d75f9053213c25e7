// The evaluator's optimisations and its timeout.
#include <gmock/gmock.h>

#include <algorithm>
#include <cstddef>
#include <format>
#include <string>

#include "helpers/formulas.hpp"
#include "helpers/property.hpp"
#include "reference_semantics.hpp"
#include "tactus/traffic.hpp"
#include "traffic/region.hpp"

namespace tactus::detail::test {
namespace {

// The subformula for one car extends to the end of the road, so its result is memoized for all
// cars.
TEST(Traffic, MemoizationPreservesVerdicts) {
  std::string model = "ext=[0,4000] lanes=[0,1]";
  for (int car = 0; car < 400; ++car)
    model += std::format(" (0,{0},5,C{1}) {2}", 10 * car, car,
                         car == 300 ? "" : std::format("[1,{},5,C{}]", 10 * car, car));
  EXPECT_TRUE(isSatisfiedOn(
      "forall c in cars. (c = C399 <-> !<@ re(c) ; true ; free ; exists d in cars. re(d) @>)",
      model));
  EXPECT_TRUE(isSatisfiedOn(
      "forall c in cars. (c = C399 <-> !<@ re(c) ; true ; exists d in cars. (!(c = d) & re(d)) @>)",
      model));
  const TrafficResult result = tactus::traffic(
      {"forall c in cars. !<@ cl(c) ; length > 6 & !<@ exists d in cars. cl(d) @> @>", model});
  EXPECT_EQ(result.evidence.at(0).value, "C299");
}

TEST(Traffic, MiniscopingPreservesVerdicts) {
  checkProperty(40, [] {
    std::string model = "ext=[0,400] lanes=[0,0]";
    for (int car = 0; car < 30; ++car)
      model += std::format(" (0,{},{},C{})", 12 * car, 2 + generateBelow(9), car);
    const auto generateLengthTest = [](const std::string& car) {
      return instantiateScheme(
          generateElement({"<@ re(" + car + ") & $1 @>", "!<@ re(" + car + ") & $1 @>",
                           "<@ re(" + car + ") ; free & $1 ; !free @>"}),
          {generateElement({"length = x", "length > x", "length = x + x + 1"})});
    };
    const std::string pattern =
        generateElement<std::string>({"exists c in cars. !", "forall c in cars. "}) +
        generateElement(
            {"exists x in exts. exists d in cars. ", "exists d in cars. exists x in exts. "}) +
        "($1 & $2 & $3)";
    const std::string outer = generateLengthTest("c");
    const std::string second = generateLengthTest("d");
    const TrafficResult miniscoped =
        tactus::traffic({instantiateScheme(pattern, {outer, second, "true"}), model});
    const TrafficResult reference =
        tactus::traffic({instantiateScheme(pattern, {outer, second, "c = d | !(c = d)"}), model});
    require(isAnswered(reference) && miniscoped.verdict == reference.verdict,
            instantiateScheme(pattern, {outer, second}) + " on " + model);
  });
}

TEST(CellIndex, FindsEachOverlapAmongCellsOfAllSizes) {
  checkProperty(100, [] {
    const auto generateZone = [](std::size_t from) {
      const auto start = static_cast<traffic::Coord>(from);
      return traffic::Zone::makeSubintervals(
          start, start + static_cast<traffic::Coord>(
                             1 + generateBelow(generateBelow(8) == 7 ? 3000 : 20)));
    };
    traffic::Region region;
    for (std::size_t from = 0; from < 3000; from += 10) region.emplace_back(generateZone(from));
    const traffic::Zone query = generateZone(generateBelow(3000));
    std::ptrdiff_t found = 0;
    traffic::CellIndex(region).search(
        [&](const traffic::Zone& hull) { return hull.overlaps(query); },
        [&](const traffic::Cell&) { return ++found > 0; });
    require(found == std::ranges::count_if(
                         region,
                         [&](const traffic::Cell& cell) { return cell.getHull().overlaps(query); }),
            "the overlaps");
  });
}

TEST(Traffic, ATimeoutGivesUnknown) {
  std::string model = "ext=[0,100000] lanes=[0,0]";
  for (int car = 0; car < 3000; ++car) model += std::format(" (0,{},5,C{})", 10 * car, car);
  const std::string triples =
      "forall c in cars. forall d in cars. forall e in cars. (<@ re(c) @> & <@ re(d) @> & <@ re(e) "
      "@>)";
  EXPECT_EQ(tactus::traffic({.formula = triples, .model = model, .limits = {.time = Seconds(0.05)}})
                .verdict,
            Verdict::Unknown);
}

}  // namespace
}  // namespace tactus::detail::test
