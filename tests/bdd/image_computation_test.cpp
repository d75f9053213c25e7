// Rescheduling of an image computation.
#include <gtest/gtest.h>

#include "bdd/image_computation.hpp"
#include "bdd/schedule_search.hpp"
#include "bdd/truth_tables.hpp"

namespace tactus::detail::test {
namespace {

// The first factor copies x to y far below it, which is exponential until the second has fixed x.
TEST(ImageComputation, ReplacesAnExpensiveScheduleAndPreservesResults) {
  constexpr std::size_t kPairs = 13;
  base::Budget budget;
  bdd::Manager manager(budget);
  const bdd::Bdd copies = buildExponentialBdd(manager, kPairs);
  const std::vector<bdd::BddVariable> all = copies.computeSupport();
  const std::vector sources(all.begin(), all.begin() + kPairs);
  const bdd::Bdd fixed = manager.makeVariableSet(sources);
  bdd::ImageComputation product(manager, {{copies, all}, {fixed, sources}}, sources);
  std::vector<std::uint64_t> costs;
  for (int round = 0; round < 8; ++round) {
    const bdd::Bdd set =
        manager.makeLiteral(manager.createVariable()) ^ manager.makeLiteral(sources[0]);
    const std::uint64_t start = manager.getStepCount();
    const bdd::Bdd result = product(set);
    costs.push_back(manager.getStepCount() - start);
    EXPECT_EQ(result, (set & fixed & copies).exists(fixed));
  }
  EXPECT_LT(10 * costs.back(), costs.front());
}

TEST_F(SmallBdd, EverySchedulePassesThroughTheSameImage) {
  checkProperty(300, [&] {
    std::vector<bdd::ImageComputation::Factor> factors;
    const bdd::Bdd set = buildFromTruthTable(generateTruthTable()).exists(makeCube(1, 1));
    bdd::Bdd conjunction = set;
    for (std::size_t count = 2 + generateBelow(3); count > 0; --count) {
      const bdd::Bdd relation = buildFromTruthTable(generateTruthTable() | generateTruthTable());
      factors.push_back({relation, relation.computeSupport()});
      conjunction &= relation;
    }
    const std::vector quantified{bdd::BddVariable{0}, bdd::BddVariable{2}, bdd::BddVariable{5}};
    bdd::ScheduleSearch search(manager, factors, quantified, set);
    search.run();
    std::vector<bdd::ImageComputation::Factor> reordered;
    for (const std::size_t factor : search.getBestSchedule()) reordered.push_back(factors[factor]);
    bdd::ImageComputation image(manager, reordered, quantified, {quantified[0]});
    const bdd::Bdd expected = conjunction.exists(manager.makeVariableSet(quantified));
    require(image(set) == expected, "the image");
    const bdd::Bdd careSet = set | buildFromTruthTable(generateTruthTable()).exists(makeCube(1, 1));
    image.setCareSet(careSet);
    require(image(set) == expected, "the image within a care set");
  });
}

}  // namespace
}  // namespace tactus::detail::test
