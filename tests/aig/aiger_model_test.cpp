// `check` on AIGER circuits, against the explicit checker on their simulated state graphs.
#include <gmock/gmock.h>

#include <stdexcept>
#include <string>

#include "aig/aiger.hpp"
#include "api/controller_check.hpp"
#include "helpers/circuits.hpp"
#include "helpers/formulas.hpp"
#include "helpers/property.hpp"
#include "tactus/check.hpp"

namespace tactus::detail::test {
namespace {

CheckResult checkText(const std::string& model, const CheckRequest& request) {
  const ModelResult read = readModelText(model);
  require(read.model != nullptr, read.error.message);
  return tactus::check(*read.model, request);
}

// Of a circuit with two inputs and three latches, in which p is an input and q an output.
KripkeSketch buildStateGraph(const aig::Circuit& circuit) {
  KripkeSketch sketch{
      .states = {}, .successors = {}, .statesOfAtoms = {{"p", {}}, {"q", {}}, {"start", {}}}};
  for (unsigned state = 0; state < 32; ++state) {
    const std::string name = sketch.states.emplace_back(std::to_string(state));
    const CircuitStep step = simulateStep(circuit, state / 4, state % 4);
    for (unsigned inputs = 0; inputs < 4; ++inputs)
      sketch.successors[name].push_back(std::to_string(4 * step.nextState + inputs));
    if (state % 2 != 0) sketch.statesOfAtoms["p"].push_back(name);
    if (step.outputs % 2 != 0) sketch.statesOfAtoms["q"].push_back(name);
    if (state / 4 == getResetState(circuit)) sketch.statesOfAtoms["start"].push_back(name);
  }
  return sketch;
}

TEST(AigerModel, AgreesWithTheExplicitChecker) {
  checkProperty(150, [] {
    aig::Circuit circuit = generateCircuit(2, 3);
    circuit.inputs[0].name = "p";
    circuit.outputs[0].name = "q";
    const std::string formula =
        generateElement({"A(", "E(", "AG E("}) + generateLtl(generateBelow(5)) + ")";
    const Verdict expected =
        tactus::check(*buildModel(buildStateGraph(circuit)).model, {"start -> " + formula}).verdict;
    require(
        expected != Verdict::Error &&
            checkText(writeAiger(circuit, aig::AigerFormat::Binary), {formula}).verdict == expected,
        formula);
  });
}

TEST(AigerModel, ACounterexampleHasTheSignalsOfItsCone) {
  const std::string circuit = "aag 3 2 1 1 0\n2\n4\n6 2\n7\ni0 in[0]\ni1 unused\nl0 !x y\no0 out\n";
  const FormulaResult result = checkText(circuit, {"G out"}).results.at(0);
  EXPECT_EQ(result.valuations.at(result.evidence.at(0).states.at(0)),
            (Assignments{{"in[0]", "0"}, {"!x y", "0"}, {"out", "1"}}));
  EXPECT_EQ(checkText(circuit, {"G(in[0] <-> X ~x) & G(y <-> l0 & ~o0)"}).verdict, Verdict::Holds);
  EXPECT_EQ(checkText(circuit, {"X y", "i0 & ~unused"}).verdict, Verdict::Holds);
  EXPECT_THAT(checkText(circuit, {"G ou"}).error.message,
              testing::HasSubstr("the nearest is 'out'"));
}

TEST(AigerModel, AControllerThatViolatesItsFormulaIsRejected) {
  FormulaFixture fixture;
  const aig::Circuit delay =
      aig::readAiger("aag 2 1 1 1 0\n2\n4 2\n4\ni0 r\no0 g\n", fixture.budget);
  const auto verify = [&](std::string_view formula) {
    api::verifyController(delay, fixture.parse(formula), fixture.formulas, fixture.budget);
  };
  EXPECT_NO_THROW(verify("G(r -> F g)"));
  EXPECT_THROW(verify("G(r -> g)"), std::logic_error);
}

TEST(AigerModel, AnUninitializedLatchStartsWithEitherValue) {
  const std::string circuit = "aag 1 0 1 0 0\n2 2 2\n";
  EXPECT_EQ(checkText(circuit, {"l0"}).verdict, Verdict::Fails);
  EXPECT_EQ(checkText(circuit, {"~l0"}).verdict, Verdict::Fails);
  EXPECT_EQ(checkText(circuit, {"G l0 | G ~l0"}).verdict, Verdict::Holds);
}

TEST(AigerModel, ABadStateNeedsTheConstraintsOnlyOnThePathToIt) {
  // The latch is the previous input, and is constrained to be false.
  const std::string circuit = "aag 2 1 1 0 0 2 1\n2\n4 2\n2\n4\n5\n";
  const CheckResult result = checkText(circuit, {});
  EXPECT_EQ(result.results.at(0).verdict, Verdict::Fails);
  EXPECT_EQ(result.results.at(1).verdict, Verdict::Holds);
  EXPECT_EQ(checkText(circuit, {"G ~i0"}).verdict, Verdict::Holds);
}

TEST(AigerModel, JusticeNeedsEachFairnessConstraint) {
  // The latch records that the input has been true. Fairness keeps it false.
  const std::string sections = "\n2\n4 7\n1\n2\n";
  EXPECT_EQ(checkText("aag 3 1 1 0 1 0 0 1" + sections + "6 5 3\n", {}).verdict, Verdict::Fails);
  EXPECT_EQ(checkText("aag 3 1 1 0 1 0 0 1 1" + sections + "5\n6 5 3\n", {}).verdict,
            Verdict::Holds);
}

}  // namespace
}  // namespace tactus::detail::test
