// The BDD manager under limits, interruptions and concurrent use.
#include "bdd/manager.hpp"

#include <gtest/gtest.h>

#include <thread>

#include "bdd/truth_tables.hpp"

namespace tactus::detail::test {
namespace {

// The last variable's two literals share a node.
constexpr std::size_t countExponentialNodes(unsigned pairs) {
  return 3 * (std::size_t{1} << pairs) - 4;
}

TEST(BddManager, IsUsableAfterAJobExhaustsItsBudget) {
  base::Budget tightBudget({.memoryBytes = 1});
  bdd::Manager manager(tightBudget);
  EXPECT_THROW(buildExponentialBdd(manager, 40), base::BudgetExhausted);
  base::Budget budget;
  manager.setBudget(budget);
  EXPECT_EQ(buildExponentialBdd(manager, 15).countNodes(), countExponentialNodes(15));
}

TEST(BddManager, CollectsGarbageWithinOperationsToStayUnderItsNodeLimit) {
  base::Budget budget;
  bdd::Manager manager(budget);
  manager.setNodeLimit(1U << 15U);
  for (int round = 0; round < 40; ++round)
    ASSERT_EQ(buildExponentialBdd(manager, 10).countNodes(), countExponentialNodes(10));
  EXPECT_THROW(buildExponentialBdd(manager, 15), bdd::NodeLimitExceeded);
}

TEST(BddManager, AnInterruptedOperationIsRepeated) {
  base::Budget budget;
  bdd::Manager manager(budget);
  int callCount = 0;
  const bdd::StepListener listener(manager, 1, [&] {
    ++callCount;
    manager.collectGarbage();
  });
  EXPECT_EQ(buildExponentialBdd(manager, 14).countNodes(), countExponentialNodes(14));
  EXPECT_GT(callCount, 2);
}

TEST(BddManager, ManagersInTwoThreadsAreIndependent) {
  const auto work = [] {
    for (int round = 0; round < 20; ++round) {
      base::Budget budget;
      bdd::Manager manager(budget);
      EXPECT_EQ(buildExponentialBdd(manager, 9).countNodes(), countExponentialNodes(9));
    }
  };
  const std::jthread other(work);
  work();
}

}  // namespace
}  // namespace tactus::detail::test
