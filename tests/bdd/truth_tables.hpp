// Conversions between BDDs and truth tables, which are the reference in the BDD tests.
#pragma once

#include <gtest/gtest.h>

#include <bitset>
#include <cstddef>
#include <random>
#include <vector>

#include "bdd/manager.hpp"
#include "helpers/property.hpp"

namespace tactus::detail::test {

inline constexpr unsigned kVariableCount = 7;
inline constexpr unsigned kValuationCount = 1U << kVariableCount;
using TruthTable = std::bitset<kValuationCount>;

template <class Predicate>
TruthTable tabulate(Predicate predicate) {
  TruthTable table;
  for (unsigned valuation = 0; valuation < kValuationCount; ++valuation)
    table[valuation] = predicate(valuation);
  return table;
}

// Each variable is in it with probability 1/4.
inline std::size_t generateSparseMask() {
  const std::size_t half = generateBelow(kValuationCount);
  return half & generateBelow(kValuationCount);
}

// Of a random density, and independent of a random set of variables.
inline TruthTable generateTruthTable() {
  const std::size_t density = generateBelow(9);
  const std::size_t support = ~generateSparseMask();
  std::mt19937 random(static_cast<unsigned>(generateBelow(1U << 30U)));
  const TruthTable values = tabulate([&](unsigned) { return random() % 8 < density; });
  return tabulate([&](unsigned valuation) { return values[valuation & support]; });
}

inline bdd::BddValuation makeValuation(unsigned valuation) {
  bdd::BddValuation values;
  for (unsigned i = 0; i < kVariableCount; ++i) values.push_back(((valuation >> i) & 1U) != 0);
  return values;
}

inline TruthTable computeTruthTable(const bdd::Bdd& function) {
  return tabulate([&](unsigned valuation) { return function.evaluate(makeValuation(valuation)); });
}

// The conjunction of x_i = y_i with all x created before all y, which has exponential size.
inline bdd::Bdd buildExponentialBdd(bdd::Manager& manager, std::size_t pairs) {
  std::vector<bdd::Bdd> variables;
  variables.reserve(2 * pairs);
  for (std::size_t i = 0; i < 2 * pairs; ++i)
    variables.push_back(manager.makeLiteral(manager.createVariable()));
  bdd::Bdd equal(true);
  for (std::size_t i = 0; i < pairs; ++i) equal -= variables[i] ^ variables[pairs + i];
  return equal;
}

class SmallBdd : public testing::Test {
 protected:
  SmallBdd() {
    for (unsigned i = 0; i < kVariableCount; ++i) manager.createVariable();
  }

  // The literals of `valuation` on the variables of `mask`.
  bdd::Bdd makeCube(std::size_t valuation, std::size_t mask) {
    std::vector<bdd::BddLiteral> literals;
    for (unsigned i = 0; i < kVariableCount; ++i) {
      if (((mask >> i) & 1U) != 0)
        literals.push_back({bdd::BddVariable{i}, ((valuation >> i) & 1U) != 0});
    }
    return manager.makeCube(literals);
  }

  bdd::Bdd buildFromTruthTable(const TruthTable& table) {
    bdd::Bdd function;
    for (unsigned valuation = 0; valuation < kValuationCount; ++valuation) {
      if (table[valuation]) function |= makeCube(valuation, kValuationCount - 1);
    }
    return function;
  }

  base::Budget budget;
  bdd::Manager manager{budget};
};

}  // namespace tactus::detail::test
