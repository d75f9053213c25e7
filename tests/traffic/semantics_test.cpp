// Verdicts and evidence of MLSL formulas on snapshots.
#include <gmock/gmock.h>

#include <format>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "helpers/formulas.hpp"
#include "helpers/property.hpp"
#include "reference_semantics.hpp"
#include "tactus/traffic.hpp"

namespace tactus::detail::test {
namespace {

TEST(Traffic, TheVerdictMatchesTheReferenceSemantics) {
  checkProperty(4000, [] {
    RandomRoad road;
    const ReferenceFormula f = road.generateFormula(1 + generateBelow(7), 0, 3);
    require(isSatisfiedOn(f.text, road.getModel()) == f.holds(road.getView()),
            f.text + " on " + road.getModel());
  });
}

TEST(Traffic, EachFactOfTheEvidenceIsTrueOfItsOwnView) {
  checkProperty(2000, [] {
    RandomRoad road;
    const std::string formula = instantiateScheme(
        generateElement({"<@ $1 ; $2 @>", "exists w in cars. <@ re(w) & $1 / $2 @>"}),
        {road.generateFormula(generateBelow(3), 0, 3).text,
         road.generateFormula(generateBelow(3), 0, 3).text});
    const TrafficResult result = tactus::traffic({formula, road.getModel()});
    require((result.verdict == Verdict::Holds) != result.evidence.empty(), formula);
    std::map<std::string, std::string> cars;
    for (const RoadFact& fact : result.evidence) {
      if (fact.kind == RoadFact::Kind::Car) cars[fact.subject] = fact.value;
      if (fact.kind == RoadFact::Kind::Car || fact.subject.ends_with("...")) continue;
      std::string subformula = fact.subject;
      for (const auto& [variable, car] : cars)
        subformula =
            std::format("exists {0} in cars. ({0} = {1} & ({2}))", variable, car, subformula);
      const std::string view = std::format("ext=[{},{}] lanes=[{},{}] ", fact.from, fact.to,
                                           fact.lowLane, fact.highLane);
      require(
          isSatisfiedOn(subformula, view + road.getModel().substr(road.getModel().find("ego"))) ==
              (fact.kind == RoadFact::Kind::Holds),
          std::format("{} in {} on {}", subformula, formula, road.getModel()));
    }
  });
}

TEST(Traffic, ALengthBoundToAVariableIsEquivalentToADirectComparison) {
  checkProperty(600, [] {
    RandomRoad road;
    const std::string f = road.generateFormula(generateBelow(3), 0, 2).text;
    const std::string g = road.generateFormula(generateBelow(3), 0, 2).text;
    const auto [direct, indirect] = generateElement<std::pair<std::string, std::string>>({
        {"($1 ; $2) & length < 2",
         "exists x in exts. ($1 & length = x ; $2 & exists y in exts. (length = y & exists z in "
         "exts. "
         "((length = 0 & length = x + y + z & length < z + 2) ; true)))"},
        {"$1 & length >= 1 ; $2",
         "exists x in exts. ($1 & length = x + 1 ; $2 & (length = 0 & length <= x ; true))"},
        {"!($1 ; $2)", "forall x in exts. !($1 & length = x + x ; $2)"},
        {"$1 / $2", "exists n in lanes. ($1 & height = n + 2 / $2)"},
    });
    require(isSatisfiedOn(instantiateScheme("!<@ $1 <-> $2 @>",
                                            {instantiateScheme(direct, {f, g}),
                                             "!(" + instantiateScheme(indirect, {f, g}) + ")"}),
                          road.getModel()),
            direct + " with " + f + " and " + g + " on " + road.getModel());
  });
}

TEST(Traffic, NumbersAreExactAndIntegersAreWhole) {
  const std::vector<std::pair<std::string, bool>> expectedVerdicts{
      {"<@ re(ego) ; re(B) @>", true},
      {"<@ re(ego) ; free @>", false},
      {"<@ re(A) & length > 0.299999999999999999 @>", true},
      {"exists x in exts. (length = x + x + x & <@ re(A) @> & (length = x ; re(A) / true ; true))",
       false},
      {"exists x in exts. (length = x + x + x & (length = x ; (true / re(A) / true) ; true))",
       true},
      {"exists n in lanes. height = n + n", false},
      {"exists n in lanes. height = n + n + 1", true},
      {"exists n in lanes. length = n + n + 1000", true},
      {"forall n in lanes. exists m in lanes. (height = n + m + m | height = n + m + m + 1)", true},
      {"forall n in lanes. exists m in lanes. height = n + m + m", false},
      {"forall x in exts. exists n in lanes. (height <= x + n & height > x + n + -1)", true},
      {"forall x in exts. exists n in lanes. height = x + n", false},
      {"exists n in lanes. exists m in lanes. (height = n + m + m + 40 & height = n + n + m + m + "
       "m)",
       true},
  };
  for (const auto& [formula, expected] : expectedVerdicts)
    EXPECT_EQ(isSatisfiedOn(formula, kTwoCars), expected) << formula;
  EXPECT_EQ(
      tactus::traffic({"exists x in exts. length = x + x + x", kTwoCars}).evidence.at(0).value,
      "10/3");
}

}  // namespace
}  // namespace tactus::detail::test
