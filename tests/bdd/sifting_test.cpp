// What sifting does to the order. operations_test.cpp checks that it preserves functions.
#include <gtest/gtest.h>

#include <atomic>
#include <numeric>
#include <random>

#include "bdd/reordering_policy.hpp"
#include "bdd/truth_tables.hpp"

namespace tactus::detail::test {
namespace {

bdd::Grouping makeSingletonGroups(std::size_t variableCount) {
  bdd::Grouping grouping(variableCount);
  std::iota(grouping.begin(), grouping.end(), 0);
  return grouping;
}

TEST(Sifting, InterleavesTheOperandsOfAnEquality) {
  base::Budget budget;
  bdd::Manager manager(budget);
  const bdd::Bdd equal = buildExponentialBdd(manager, 10);
  manager.setGroupings({makeSingletonGroups(20)});
  manager.reorder(10'000'000);
  EXPECT_EQ(equal.countNodes(), 29);
}

TEST(Sifting, TheOrderOfASampleIsAdoptedOnlyIfTheLiveNodesAllowIt) {
  base::Budget budget;
  bdd::Manager manager(budget);
  const bdd::Bdd sample = buildExponentialBdd(manager, 10);
  manager.setGroupings({makeSingletonGroups(20)});
  const std::size_t nodeCount = sample.countNodes();
  {
    // Products of the first ten variables and of the last ten are large once they are interleaved.
    std::vector<bdd::Bdd> others(20);
    std::mt19937 random(1);
    const auto generateFunction = [&](unsigned first) {
      bdd::Bdd function;
      for (int term = 0; term < 60; ++term) {
        std::vector<bdd::BddLiteral> literals;
        for (unsigned i = first; i < first + 10; ++i)
          literals.push_back({bdd::BddVariable{i}, random() % 2 == 0});
        function |= manager.makeCube(literals);
      }
      return function;
    };
    for (bdd::Bdd& other : others) other = generateFunction(0) ^ generateFunction(10);
    EXPECT_FALSE(manager.reorderFor({&sample, 1}, 10'000'000));
    EXPECT_EQ(sample.countNodes(), nodeCount);
  }
  EXPECT_TRUE(manager.reorderFor({&sample, 1}, 10'000'000));
  EXPECT_EQ(sample.countNodes(), 29);
}

TEST(ReorderingPolicy, ReordersWhenABddGrows) {
  base::Budget budget;
  bdd::Manager manager(budget);
  manager.setGroupings({makeSingletonGroups(36)});
  const bdd::ReorderingPolicy policy(manager);
  EXPECT_LT(buildExponentialBdd(manager, 18).countNodes(), 100'000);
}

TEST(Sifting, AnExhaustedBudgetLeavesTheFunctionsIntact) {
  base::Budget budget;
  bdd::Manager manager(budget);
  const bdd::Bdd equal = buildExponentialBdd(manager, 10);
  const std::atomic<bool> isCancelled = true;
  base::Budget cancelledBudget({.cancel = &isCancelled});
  manager.setBudget(cancelledBudget);
  manager.setGroupings({makeSingletonGroups(20)});
  EXPECT_THROW(manager.reorder(10'000'000), base::BudgetExhausted);
  manager.setBudget(budget);
  manager.releaseVariables(0);
  EXPECT_EQ(buildExponentialBdd(manager, 10), equal);
}

TEST_F(SmallBdd, SiftingKeepsGroupsTogetherAndOtherVariablesInOrder) {
  manager.setGroupings({{0, 0, 1, 1}});
  const auto getLevel = [&](unsigned variable) {
    return manager.getLevel(bdd::BddVariable{variable});
  };
  checkProperty(200, [&] {
    const bdd::Bdd function = buildFromTruthTable(generateTruthTable());
    const std::size_t nodeCount = function.countNodes();
    manager.reorder(100'000);
    require(getLevel(1) == getLevel(0) + 1 && getLevel(3) == getLevel(2) + 1, "the groups");
    require(getLevel(4) < getLevel(5) && getLevel(5) < getLevel(6), "the other variables");
    require(function.countNodes() <= nodeCount + kVariableCount, "the size, apart from literals");
  });
}

}  // namespace
}  // namespace tactus::detail::test
