// BDD operations against truth tables, and their step counts.
#include <gtest/gtest.h>

#include "base/ids.hpp"
#include "bdd/manager.hpp"
#include "bdd/truth_tables.hpp"
#include "helpers/property.hpp"

namespace tactus::detail::test {
namespace {

// Applies random operations to a pool of functions, with collections and reorderings in between.
class BddOperationSequence : public SmallBdd {
 protected:
  struct Function {
    bdd::Bdd bdd;
    TruthTable table;
  };

  BddOperationSequence() { manager.setGroupings({{0, 0, 1, 2, 2, 2}, {0, 1, 2, 3, 4, 5, 6}}); }

  template <class Operation>
  void checkOperation(Operation operation) {
    std::vector<Function> pool(6);
    checkProperty(600, [&] {
      const auto pickFunction = [&]() -> Function& { return pool[generateBelow(pool.size())]; };
      const TruthTable table = generateTruthTable();
      pickFunction() = {buildFromTruthTable(table), table};
      const std::vector operands{pickFunction(), pickFunction(), pickFunction()};
      // The repetition meets the cache entries that survive.
      for (int repetition = 0; repetition < 2; ++repetition) {
        pickFunction() = operation(operands[0], operands[1], operands[2]);
        if (generateBelow(3) == 0) manager.collectGarbage();
        if (generateBelow(6) == 0) manager.reorder(generateBelow(3000));
        for (const Function& function : pool)
          require(computeTruthTable(function.bdd) == function.table, "the truth table");
      }
      const Function& function = pickFunction();
      require(function.bdd == buildFromTruthTable(function.table), "canonicity");
    });
  }
};

TEST_F(BddOperationSequence, ConnectivesMatchTruthTables) {
  checkOperation([](const Function& f, const Function& g, const Function& h) -> Function {
    switch (generateBelow(6)) {
      case 0: return {f.bdd & g.bdd, f.table & g.table};
      case 1: return {f.bdd | g.bdd, f.table | g.table};
      case 2: return {f.bdd - g.bdd, f.table & ~g.table};
      case 3: return {f.bdd ^ g.bdd, f.table ^ g.table};
      case 4: return {~f.bdd, ~f.table};
      default: return {f.bdd.ite(g.bdd, h.bdd), (f.table & g.table) | (~f.table & h.table)};
    }
  });
}

TEST_F(BddOperationSequence, QuantifiersMatchTruthTables) {
  checkOperation([&](const Function& f, const Function& g, const Function&) -> Function {
    const std::size_t mask = generateSparseMask();
    const auto project = [&](TruthTable table) {
      for (unsigned bit = 1; bit < kValuationCount; bit *= 2)
        table |= tabulate([&](unsigned valuation) { return table[valuation ^ (bit & mask)]; });
      return table;
    };
    const bdd::Bdd cube = makeCube(mask, mask);
    switch (generateBelow(3)) {
      case 0: return {f.bdd.exists(cube), project(f.table)};
      case 1: return {f.bdd.forAll(cube), ~project(~f.table)};
      default: return {f.bdd.andExists(g.bdd, cube), project(f.table & g.table)};
    }
  });
}

TEST_F(BddOperationSequence, CofactorAndRestrictMatchTruthTables) {
  checkOperation([&](const Function& f, const Function& g, const Function&) -> Function {
    if (generateBelow(2) == 0) return {f.bdd.restrict(g.bdd) & g.bdd, f.table & g.table};
    const std::size_t mask = generateSparseMask();
    const std::size_t fixed = generateBelow(kValuationCount) & mask;
    return {f.bdd.cofactor(makeCube(fixed, mask)),
            tabulate([&](unsigned valuation) { return f.table[(valuation & ~mask) | fixed]; })};
  });
}

TEST_F(BddOperationSequence, SubstitutionMatchesTruthTables) {
  checkOperation([&](const Function& f, const Function& g, const Function&) -> Function {
    bdd::BddAssignments assignments;
    for (unsigned i = 0; i < kVariableCount; ++i) {
      const bdd::Bdd literal =
          makeCube(generateBelow(kValuationCount), std::size_t{1} << generateBelow(kVariableCount));
      if (generateBelow(3) == 0)
        assignments.emplace_back(bdd::BddVariable{i}, generateBelow(4) == 0 ? g.bdd : literal);
    }
    const bdd::BddSubstitution substitution(manager, assignments);
    const bdd::Bdd result = substitution(f.bdd);
    manager.reorder(generateBelow(1000));
    require(substitution(f.bdd) == result, "the result in another order");
    return {result, tabulate([&](unsigned valuation) {
              unsigned substituted = valuation;
              for (const auto& [variable, value] : assignments) {
                const unsigned bit = 1U << base::toIndex(variable);
                substituted &= ~bit;
                if (value.evaluate(makeValuation(valuation))) substituted |= bit;
              }
              return f.table[substituted];
            })};
  });
}

TEST_F(BddOperationSequence, QueriesMatchTruthTables) {
  checkOperation([](const Function& f, const Function& g, const Function&) {
    require(f.bdd.intersects(g.bdd) == (f.table & g.table).any(), "intersection");
    require(f.bdd.implies(g.bdd) == (f.table & ~g.table).none(), "implication");
    std::vector<bdd::BddVariable> support;
    for (unsigned i = 0; i < kVariableCount; ++i) {
      if (f.table != tabulate([&](unsigned valuation) { return f.table[valuation ^ (1U << i)]; }))
        support.push_back(bdd::BddVariable{i});
    }
    require(f.bdd.computeSupport() == support, "the support");
    bdd::BddValuation values = makeValuation(static_cast<unsigned>(generateBelow(kValuationCount)));
    f.bdd.repairValuation(values);
    require(f.bdd.evaluate(values) == f.table.any(), "the repaired valuation");
    return f;
  });
}

// Each pair of remainders is reached on exponentially many paths, and creates no node.
TEST(Bdd, AnUnsatisfiableConjunctionTakesStepsLinearInItsNodePairs) {
  constexpr std::size_t kBits = 40;
  constexpr std::size_t kModulus = 211;
  base::Budget budget;
  bdd::Manager manager(budget);
  for (std::size_t i = 0; i <= kBits; ++i) manager.createVariable();
  const bdd::Bdd last = manager.makeLiteral(base::toId<bdd::BddVariable>(kBits));
  const auto buildMultiples = [&](std::size_t base, const bdd::Bdd& end) {
    std::vector<bdd::Bdd> byRemainder(kModulus);
    byRemainder[0] = end;
    for (std::size_t bit = kBits; bit-- > 0;) {
      const std::vector<bdd::Bdd> below = byRemainder;
      for (std::size_t r = 0; r < kModulus; ++r)
        byRemainder[r] = manager.makeLiteral(base::toId<bdd::BddVariable>(bit))
                             .ite(below[(r * base + 1) % kModulus], below[r * base % kModulus]);
    }
    return byRemainder[0];
  };
  const bdd::Bdd left = buildMultiples(2, last);
  const bdd::Bdd right = buildMultiples(3, ~last);
  EXPECT_TRUE(manager.runWithStepLimit(4 * kBits * kModulus * kModulus,
                                       [&] { EXPECT_TRUE((left & right).isFalse()); }));
}

}  // namespace
}  // namespace tactus::detail::test
