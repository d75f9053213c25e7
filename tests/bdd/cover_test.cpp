// Two-level covers against their bounds.
#include "bdd/cover.hpp"

#include <gtest/gtest.h>

#include "bdd/truth_tables.hpp"
#include "helpers/property.hpp"

namespace tactus::detail::test {
namespace {

TEST_F(SmallBdd, ACoverLiesBetweenItsBounds) {
  checkProperty(200, [&] {
    const bdd::Bdd lower = buildFromTruthTable(generateTruthTable());
    const bdd::Bdd upper =
        generateBelow(2) == 0 ? lower : lower | buildFromTruthTable(generateTruthTable());
    const bdd::Cover cover = bdd::computeCover(lower, upper);
    bdd::Bdd sum;
    for (std::vector<bdd::BddLiteral> part : cover.parts) {
      for (bdd::BddLiteral& literal : part) literal.value = literal.value != cover.isConjunctive;
      sum |= manager.makeCube(part);
    }
    const bdd::Bdd function = cover.isConjunctive ? ~sum : sum;
    require(lower.implies(function) && function.implies(upper), "the cover");
  });
}

TEST(Cover, AClauseOverTheMostVariablesIsOnePart) {
  base::Budget budget;
  bdd::Manager manager(budget);
  std::vector<bdd::BddLiteral> literals(bdd::kMaxBddVariables);
  for (bdd::BddLiteral& literal : literals) literal.variable = manager.createVariable();
  const bdd::Bdd clause = ~manager.makeCube(literals);
  const bdd::Cover cover = bdd::computeCover(clause, clause);
  EXPECT_TRUE(cover.isConjunctive);
  ASSERT_EQ(cover.parts.size(), 1);
  EXPECT_EQ(cover.parts[0].size(), bdd::kMaxBddVariables);
}

}  // namespace
}  // namespace tactus::detail::test
