// Hyperproperties of AIGER circuits and SMV models.
#include <gmock/gmock.h>

#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <format>
#include <map>
#include <string>
#include <vector>

#include "aig/aiger.hpp"
#include "aig/random_simulation.hpp"
#include "helpers/formulas.hpp"
#include "helpers/property.hpp"
#include "hyper_helpers.hpp"
#include "tactus/check.hpp"
#include "tactus/hyper.hpp"
#include "tactus/json.hpp"

namespace tactus::detail::test {
namespace {

using testing::HasSubstr;

// Inputs h and l, three latches, and the output o.
aig::Circuit generateCircuit() {
  aig::Circuit circuit;
  std::vector literals{circuit.addInput("h"), circuit.addInput("l")};
  const auto pickLiteral = [&] {
    const aig::Literal literal = literals[generateBelow(literals.size())];
    return aig::complementIf(literal, generateBelow(2) == 0);
  };
  for (const char* name : {"r", "s", "t"})
    literals.push_back(circuit.addLatch(static_cast<aig::ResetValue>(generateBelow(3)), name));
  for (std::size_t count = generateBelow(8); count > 0; --count) {
    const aig::Literal left = pickLiteral();
    literals.push_back(circuit.graph.makeAnd(left, pickLiteral()));
  }
  for (aig::Latch& latch : circuit.latches) latch.next = pickLiteral();
  circuit.outputs.push_back({pickLiteral(), "o"});
  if (generateBelow(4) == 0) circuit.constraints.push_back({pickLiteral()});
  if (generateBelow(4) == 0) circuit.fairness.push_back({pickLiteral()});
  return circuit;
}

// Two copies that share nothing, whose names end in _x and _y.
std::string writeSelfComposition(const aig::Circuit& source) {
  aig::Circuit product;
  for (const char* path : {"_x", "_y"}) {
    aig::NodeMap images(source.graph);
    for (const aig::Signal& input : source.inputs)
      images.setImage(input.literal, product.addInput(input.name + path));
    const std::size_t firstLatch = product.latches.size();
    for (const aig::Latch& latch : source.latches)
      images.setImage(latch.literal, product.addLatch(latch.reset, latch.name + path));
    images.copyGates(source.graph, source.listRoots(), product.graph);
    for (std::size_t i = 0; i < source.latches.size(); ++i)
      product.latches[firstLatch + i].next = images[source.latches[i].next];
    product.outputs.push_back({images[source.outputs[0].literal], std::string("o") + path});
    for (const aig::Signal& each : source.constraints)
      product.constraints.push_back({images[each.literal]});
    for (const aig::Signal& each : source.fairness)
      product.fairness.push_back({images[each.literal]});
  }
  return aig::writeAiger(product, aig::AigerFormat::Ascii);
}

Verdict checkSelfComposition(const aig::Circuit& circuit, const std::string& ltl) {
  return tactus::check(*readModelText(writeSelfComposition(circuit)).model,
                       {.formula = "A(" + ltl + ")"})
      .verdict;
}

TEST(HyperCircuit, NonInterferenceAgreesWithTheModelCheckerOnTheSelfComposition) {
  std::map<Verdict, std::size_t> verdictCounts;
  checkProperty(200, [&] {
    const aig::Circuit circuit = generateCircuit();
    std::string premise = "true";
    for (const aig::Latch& latch : circuit.latches)
      premise += std::format(" & ({0}_x <-> {0}_y)", latch.name);
    const Verdict expected =
        checkSelfComposition(circuit, premise + " -> ((o_x <-> o_y) W !(l_x <-> l_y))");
    ++verdictCounts[expected];
    const std::string text = aig::writeAiger(circuit, aig::AigerFormat::Ascii);
    const HyperResult result = tactus::hyper(
        {.program = text, .property = FlowProperty{FlowProperty::Kind::NonInterference, {"h"}}});
    require(result.verdict == expected, text + result.formula + result.error.message);
    require(tactus::hyper({text, result.formula}).verdict == expected, text + result.formula);
  });
  EXPECT_GT(verdictCounts[Verdict::Holds], 15);
  EXPECT_GT(verdictCounts[Verdict::Fails], 15);
}

TEST(HyperCircuit, HyperLtlAgreesWithTheModelCheckerOnTheSelfComposition) {
  checkProperty(200, [] {
    const aig::Circuit circuit = generateCircuit();
    std::string ltl = generateBelow(2) == 0
                          ? generateElement({"G p -> G q", "G p -> F G q", "G F p -> G F q"})
                          : generateLtl(1 + generateBelow(4));
    boost::replace_all(ltl, "p", generateElement({"(l_x <-> l_y)", "r_x", "(h_x <-> X h_y)"}));
    boost::replace_all(ltl, "q", generateElement({"(o_x <-> o_y)", "(s_x <-> s_y)", "o_y"}));
    const std::string text = aig::writeAiger(circuit, aig::AigerFormat::Ascii);
    const HyperResult result = tactus::hyper({text, "[<<{}>>x. <<{}>>y.] \"" + ltl + "\""});
    require(result.verdict == checkSelfComposition(circuit, ltl),
            text + ltl + result.error.message);
  });
}

HyperResult checkLock(const std::string& extra, std::vector<std::string> high,
                      std::vector<std::string> output) {
  const std::string model = R"(MODULE main
    FROZENVAR code : 1..6;
    IVAR guess : 1..6;
    VAR state : {locked, open}; tries : 0..3; press : boolean;
    ASSIGN init(state) := locked; init(tries) := 0;
      next(state) := press & guess = code ? open : state;
      next(tries) := press & tries < 3 ? tries + 1 : tries;
    DEFINE remaining := 3 - tries; )";
  return tactus::hyper(
      {.program = model + extra,
       .property = FlowProperty{
           FlowProperty::Kind::NonInterference, std::move(high), {}, std::move(output)}});
}

TEST(HyperCircuit, AnSmvModelHasIntegersSymbolsAndDefines) {
  EXPECT_EQ(checkLock("", {"code"}, {"remaining"}).verdict, Verdict::Holds);
  EXPECT_EQ(checkLock("", {"press"}, {"remaining"}).verdict, Verdict::Fails);
  EXPECT_THAT(toJson(checkLock("", {"code"}, {"state"})),
              HasSubstr(R"("observed":{"state":"open"})"));
  EXPECT_EQ(checkLock("TRANS guess != code", {"code"}, {"state"}).verdict, Verdict::Holds);
  EXPECT_EQ(checkLock("FAIRNESS state = locked", {"code"}, {"state"}).verdict, Verdict::Holds);
  EXPECT_EQ(checkLock("FAIRNESS press", {"code"}, {"state"}).verdict, Verdict::Fails);
}

TEST(HyperCircuit, AProofIsNeverAboutAMissingOrPublicSecret) {
  EXPECT_THAT(checkLock("", {}, {"state"}).error.message, HasSubstr("name the secret inputs"));
  EXPECT_THAT(checkLock("", {"cod"}, {"state"}).error.message, HasSubstr("the nearest is 'code'"));
  EXPECT_THAT(checkLock("", {"code"}, {}).error.message, HasSubstr("no default output"));
  EXPECT_THAT(checkLock("", {"tries"}, {"state"}).error.message, HasSubstr("equal in all runs"));
  EXPECT_THAT(checkLock("", {"remaining"}, {"state"}).error.message, HasSubstr("is computed"));
  EXPECT_THAT(
      checkLock("VAR n : 0..2; ASSIGN next(n) := tries;", {"code"}, {"state"}).error.message,
      HasSubstr("not in the variable's type"));
}

TEST(HyperCircuit, AVacuousProofIsReported) {
  const auto hasVacuityNote = testing::Contains(HasSubstr("holds vacuously"));
  EXPECT_THAT(checkLock("TRANS tries < 3 & press", {"code"}, {"state"}).notes, hasVacuityNote);
  EXPECT_THAT(checkLock("FAIRNESS tries > 3", {"code"}, {"state"}).notes, hasVacuityNote);
  EXPECT_THAT(checkLock("TRANS guess != code", {"code"}, {"state"}).notes, testing::IsEmpty());
  const auto checkToggle = [](std::vector<std::string> low) {
    return tactus::hyper(
        {.program = "aag 2 1 1 1 0\n2\n4 5\n4\ni0 key\no0 o\n",
         .property = FlowProperty{FlowProperty::Kind::NonInterference, {"key"}, std::move(low)}});
  };
  EXPECT_THAT(checkToggle({}).notes, testing::Contains(HasSubstr("drive no register")));
  EXPECT_THAT(checkToggle({"o"}).error.message, HasSubstr("each output is low"));
}

TEST(HyperCircuit, RandomSimulationFindsAnOpcodeOfFortyBits) {
  aig::SafetyProblem problem;
  aig::Literal isOpcode = aig::Literal::True;
  for (int i = 0; i < 40; ++i)
    isOpcode = problem.circuit.graph.makeAnd(
        isOpcode, aig::complementIf(problem.circuit.addInput({}), i % 3 == 0));
  problem.bad = problem.circuit.addLatch();
  problem.circuit.latches[0].next = isOpcode;
  base::Budget budget;
  aig::RandomSimulation simulation(problem, budget);
  EXPECT_FALSE(simulation.simulateRuns());
  EXPECT_TRUE(simulation.simulateRuns());
}

TEST(HyperCircuit, ASecretLeaksBeforeItIsCopiedToAPublicVariable) {
  const HyperResult result = tactus::hyper(
      {.program =
           "MODULE main IVAR h : boolean; VAR l : boolean; ASSIGN next(l) := h; DEFINE o := h;",
       .property = FlowProperty{FlowProperty::Kind::NonInterference, {"h"}, {"l"}}});
  EXPECT_EQ(result.verdict, Verdict::Fails);
}

// The output is the secret, once a counter of 9 bits is full and the reset has stayed low.
TEST(HyperCircuit, ADeepLeakIsFound) {
  const HyperResult result = tactus::hyper(
      {.program = "MODULE main IVAR h : boolean; reset : boolean; VAR n : unsigned word[9];"
                  "ASSIGN init(n) := 0ud9_0; next(n) := reset ? 0ud9_0 : n + 0ud9_1;"
                  "DEFINE o := h & n = 0ud9_511;",
       .property = FlowProperty{FlowProperty::Kind::NonInterference}});
  EXPECT_GE(result.play.value_or(HyperPlay()).wrongAt, 512);
}

}  // namespace
}  // namespace tactus::detail::test
