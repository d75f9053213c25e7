#include "api/controller_check.hpp"

#include <gtest/gtest.h>

#include <cstdint>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include "helpers/formulas.hpp"
#include "helpers/property.hpp"

namespace tactus::detail::test {
namespace {

// With the input p, the output q and two latches.
aig::Circuit generateController() {
  aig::Circuit circuit;
  std::vector literals{circuit.addInput("p"), circuit.addLatch(), circuit.addLatch()};
  const auto generateLiteral = [&] {
    const aig::Literal literal = literals[generateBelow(literals.size())];
    return aig::complementIf(literal, generateBelow(2) == 1);
  };
  for (int i = 0; i < 3; ++i) {
    const aig::Literal left = generateLiteral();
    literals.push_back(circuit.graph.makeAnd(left, generateLiteral()));
  }
  for (aig::Latch& latch : circuit.latches) latch.next = generateLiteral();
  circuit.outputs.push_back({generateLiteral(), "q"});
  return circuit;
}

TEST(ControllerCheck, BothAutomataAcceptTheSameCircuits) {
  std::map<bool, int> verdictCounts;
  checkProperty(300, [&] {
    const aig::Circuit circuit = generateController();
    const std::string text = generateLtl(1 + generateBelow(7));
    const auto isAccepted = [&](std::int64_t usesBuchi) {
      FormulaFixture fixture;
      base::Budget budget({.options = {{"synth.buchi-check", usesBuchi}}});
      try {
        api::verifyController(circuit, fixture.parse(text), fixture.formulas, budget);
        return true;
      } catch (const std::logic_error&) {
        return false;
      }
    };
    const bool expected = isAccepted(1);
    ++verdictCounts[expected];
    require(isAccepted(0) == expected, text);
  });
  EXPECT_GT(verdictCounts[true], 20);
  EXPECT_GT(verdictCounts[false], 20);
}

}  // namespace
}  // namespace tactus::detail::test
