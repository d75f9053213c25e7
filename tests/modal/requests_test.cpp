// Axioms, evidence and refusals of `sat` on frames and knowledge.
#include <gmock/gmock.h>

#include <array>
#include <cstddef>
#include <format>
#include <string>
#include <string_view>

#include "helpers/formulas.hpp"
#include "logic/frames.hpp"
#include "modal/kripke_structure.hpp"
#include "models/model.hpp"
#include "tactus/answer.hpp"
#include "tactus/check.hpp"
#include "tactus/sat.hpp"

namespace tactus::detail::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string listClassesValidating(const std::string& axiom) {
  std::string names;
  for (const logic::FrameInfo& info : logic::kFrameTable) {
    const SatResult result = tactus::sat({.formula = axiom,
                                          .validity = true,
                                          .wantsModel = true,
                                          .frames = logic::parseFrameClass(info.name)});
    EXPECT_TRUE(result.verdict == Verdict::Holds || result.model) << result.error.message;
    if (result.verdict == Verdict::Holds) names.append(names.empty() ? "" : " ").append(info.name);
  }
  return names;
}

std::string getReply(std::string_view request) {
  std::string reply;
  answer(request, {}, [&](const std::string& json) { reply = json; });
  return reply;
}

Verdict decideValidity(const std::string& formula) {
  return tactus::sat({.formula = formula, .validity = true, .wantsModel = true}).verdict;
}

TEST(Frames, EachAxiomIsValidInExactlyItsClasses) {
  EXPECT_EQ(listClassesValidating("Box(p -> q) -> Box p -> Box q"), "K D T B K4 S4 KD45 S5");
  EXPECT_EQ(listClassesValidating("Box p -> Diamond p"), "D T B S4 KD45 S5");
  EXPECT_EQ(listClassesValidating("Box p -> p"), "T B S4 S5");
  EXPECT_EQ(listClassesValidating("p -> Box Diamond p"), "B S5");
  EXPECT_EQ(listClassesValidating("Box p -> Box Box p"), "K4 S4 KD45 S5");
  EXPECT_EQ(listClassesValidating("Diamond p -> Box Diamond p"), "KD45 S5");
  EXPECT_EQ(listClassesValidating("Diamond Box p -> Box Diamond p"), "B KD45 S5");
  EXPECT_EQ(listClassesValidating("Box(Box p -> p) -> Box p"), "");
}

TEST(Frames, ACoreHasOnlyNecessaryConjuncts) {
  SatRequest request{.formula = "Box p & q & Diamond Diamond ~p & Box Box(p & r)",
                     .wantsCore = true,
                     .frames = FrameClass::K};
  EXPECT_THAT(tactus::sat(request).core, ElementsAre("Diamond Diamond ~p", "Box Box(p & r)"));
  request.formula = "Box p & q & Box(p -> r)";
  request.conclusion = "Box Box r";
  request.frames = FrameClass::K4;
  EXPECT_THAT(tactus::sat(request).core, ElementsAre("Box p", "Box(p -> r)"));
}

TEST(Frames, NestingIsNotLimitedByTheStack) {
  const std::string formula = repeatText("Diamond ", 30'000) + "(Box ~p & Box p)";
  EXPECT_EQ(tactus::sat({.formula = formula, .frames = FrameClass::D}).verdict, Verdict::Unsat);
}

TEST(Frames, ALimitStopsASearchThroughExponentiallyManyWorlds) {
  std::string formula = "true";
  for (std::size_t depth = 0; depth < 40; ++depth) {
    const std::string boxes = repeatText("Box ", depth);
    formula += std::format(" & {0}(Diamond p{1} & Diamond ~p{1})", boxes, depth);
    for (std::size_t i = 0; i < depth; ++i)
      formula += std::format(" & {0}(p{1} & Box p{1} | ~p{1} & Box ~p{1})", boxes, i);
  }
  const SatResult result =
      tactus::sat({.formula = formula, .limits = {.time = Seconds(0.1)}, .frames = FrameClass::K});
  EXPECT_EQ(result.verdict, Verdict::Unknown);
  EXPECT_EQ(result.reason, StopReason::Time);
}

TEST(Frames, TheSymbolsOfTextbooksAreBoxAndDiamond) {
  EXPECT_EQ(listClassesValidating("□p -> ◇p"), "D T B S4 KD45 S5");
  EXPECT_EQ(listClassesValidating("<>p -> []<>p"), "KD45 S5");
}

TEST(Frames, RuleOutATableauAndEngines) {
  SatRequest request{.formula = "Box p", .wantsTableau = true};
  EXPECT_TRUE(tactus::sat(request).tableau);
  request.frames = FrameClass::K;
  EXPECT_THAT(tactus::sat(request).notes, ElementsAre(HasSubstr("no tableau")));
  request.engine = "bmc";
  EXPECT_THAT(tactus::sat(request).error.message, HasSubstr("the engine 'bmc'"));
}

TEST(Frames, TheReductionToCtlKeepsDeadlocks) {
  const SatResult result =
      tactus::sat({.formula = "~dead_end & Box false", .wantsModel = true, .engine = "tableau"});
  ASSERT_TRUE(result.model);
  EXPECT_EQ(result.model->getExplicit().transitions.size(), 0);
}

TEST(Frames, ATemporalOperatorIsALocatedError) {
  SatRequest request{.formula = "Box p & AG p", .frames = FrameClass::S4};
  EXPECT_EQ(tactus::sat(request).error.column, 9);
  request.formula = "p";
  request.conclusion = "p U q";
  const SatResult result = tactus::sat(request);
  EXPECT_THAT(result.error.message, HasSubstr("'U' is temporal"));
  EXPECT_TRUE(result.isErrorInConclusion);
}

TEST(Frames, AJsonRequestNamesTheClassInAnyCase) {
  EXPECT_THAT(getReply(R"({"job":"sat","formula":"Box p -> p","valid":true,"frames":"kt"})"),
              HasSubstr(R"("verdict":"holds","agents":[],"frames":"T")"));
  EXPECT_THAT(getReply(R"({"job":"sat","formula":"Box p","frames":"GL"})"),
              HasSubstr("unknown frames 'GL'; the classes are K, D,"));
}

TEST(Knowledge, GroupsAreOrderedByStrength) {
  EXPECT_EQ(decideValidity("CK{a,b} p -> EK{a,b} EK{a,b} p"), Verdict::Holds);
  EXPECT_EQ(decideValidity("K{a} p & K{b}(p -> q) -> DK{a,b} q"), Verdict::Holds);
  EXPECT_EQ(decideValidity("DK{a,b} p -> K{a} p | K{b} p"), Verdict::Fails);
  EXPECT_EQ(decideValidity("DK{a,b,c} p -> DK{a,b} p"), Verdict::Fails);
  EXPECT_EQ(decideValidity("~CK{a,b} p -> CK{a,b} ~CK{a,b} p"), Verdict::Holds);
}

TEST(Knowledge, NoDepthOfMutualKnowledgeIsCommonKnowledge) {
  EXPECT_EQ(decideValidity(repeatText("EK{a,b} ", 20) + "p -> CK{a,b} p"), Verdict::Fails);
}

TEST(Knowledge, CommonKnowledgeFollowsByInduction) {
  EXPECT_EQ(decideValidity("CK{a,b}(p -> EK{a,b} p) & p -> CK{a,b} p"), Verdict::Holds);
  EXPECT_EQ(decideValidity("CK{a,b}(p -> K{a} p) & p -> CK{a,b} p"), Verdict::Fails);
}

TEST(Knowledge, WorldsThatEachAgentLinksStayDistinctForTheGroup) {
  FormulaFixture fixture;
  logic::FormulaManager& formulas = fixture.formulas;
  const logic::AtomId atom = formulas.getAtom(fixture.parse("p"));
  const std::array agents{formulas.internAgent("a"), formulas.internAgent("b"),
                          formulas.internAgent("c")};
  modal::FormulaGraph graph(logic::getFrameInfo(FrameClass::K), fixture.budget);
  graph.makeBox(graph.internRelation(agents), graph.makeAtom(atom));
  modal::WitnessGraph witnesses{.trueAtoms = {{atom}, {}}, .edges = {}};
  for (const logic::AgentId& agent : agents)
    witnesses.edges.push_back({0, 1, graph.internRelation({&agent, 1})});
  const Model model{modal::buildKripkeStructure(formulas, graph, witnesses, fixture.budget)};
  const std::string formula = "DK{a,b,c} p & CK{a,b,c}(~K{a} p & ~K{b} p & ~K{c} p)";
  EXPECT_EQ(tactus::check(model, {.formula = formula}).verdict, Verdict::Holds);
}

TEST(Knowledge, TimeStrategiesAndOtherFramesAreRefusedByName) {
  EXPECT_THAT(tactus::sat({.formula = "<<a>>X K{a} p"}).error.message,
              HasSubstr("'K{a}' with '<<a>>'"));
  const SatResult entailment = tactus::sat({.formula = "CK{a,b} p", .conclusion = "G p"});
  EXPECT_THAT(entailment.error.message, HasSubstr("'CK{a,b}' with 'G'"));
  EXPECT_TRUE(entailment.isErrorInConclusion);
  EXPECT_THAT(tactus::sat({.formula = "K{a} p", .frames = FrameClass::KD45}).error.message,
              HasSubstr("knowledge is always over S5"));
  EXPECT_EQ(tactus::sat({.formula = "K{a} p", .frames = FrameClass::S5}).verdict, Verdict::Sat);
}

}  // namespace
}  // namespace tactus::detail::test
