#include "tactus/answer.hpp"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "helpers/formulas.hpp"
#include "helpers/property.hpp"
#include "render/typesetting.hpp"
#include "tactus/automaton.hpp"

namespace tactus::detail::test {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

json getLastResponse(const std::string& request) {
  std::string lastMessage;
  answer(request, {}, [&](const std::string& message) { lastMessage = message; });
  return json::parse(lastMessage);
}

TEST(Answer, EveryJobHasARequest) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"({"job": "sat", "formula": "G p & F ~p"})", "unsat"},
      {R"({"job": "check", "formula": "AG ~p",
           "model": "{\"states\": [1], \"atoms\": [\"p\"], \"transitions\": [[1, 1]]}"})",
       "holds"},
      {R"x({"job": "hyper", "property": "ni",
           "program": "==DOMAIN== o 1 h 1 l 1 ==BEGIN== h <- READH(0); o := h ==END=="})x",
       "fails"},
      {R"({"job": "monitor", "specification": "G p", "trace": "p\np\n"})", "open"},
      {R"({"job": "english", "specification": "always p\neventually not p", "check": true})",
       "unsat"}};
  for (const auto& [request, verdict] : cases)
    EXPECT_EQ(getLastResponse(request)["verdict"], verdict);
}

TEST(Answer, AnErrorNamesItsInputAndLine) {
  const json result =
      getLastResponse(R"({"job": "check", "model": "{\n\"states\": 1}", "formula": "p"})");
  EXPECT_EQ(result["input"], "model");
  EXPECT_EQ(result["line"], 2);
}

TEST(Answer, ADeadlockIsLocatedAtTheDeclarationOfItsState) {
  const json response = getLastResponse(
      json{{"job", "check"},
           {"formula", "AG true"},
           {"model", "{\"transitions\": [[\"s\", \"end\"]], \"states\": [\n\"end\",\n\"s\"]}"}}
          .dump());
  EXPECT_EQ(response["input"], "model");
  EXPECT_EQ(response["line"], 2);
  EXPECT_EQ(response["column"], 1);
}

TEST(Answer, CarsOutsideTheViewAreNamed) {
  const json response = getLastResponse(R"x({"job": "traffic", "formula": "true", "model":
      "ext=[0,50] lanes=[1,1] (1,10,5,A) (1,90,5,B) (2,10,5,C) (2,30,5,D) [1,30,5,D]"})x");
  EXPECT_EQ(response["notes"], json::array({"2 cars are outside the view: B, C"}));
}

TEST(Answer, ATruncatedTableauIsNotPresentedAsAProof) {
  const json response =
      getLastResponse(R"x({"job": "sat", "formula": "X[900] p", "tableau": true, "html": true})x");
  EXPECT_EQ(response["tableau"]["truncated"], true);
  EXPECT_THAT(response["html"].get<std::string>(),
              AllOf(HasSubstr("do not prove the verdict"), Not(HasSubstr("This is the part"))));
}

TEST(Answer, ABadRequestIsAnError) {
  for (const char* request : {"", "[]", R"({"job": "sta"})", R"({"job": "sat", "formula": 1})",
                              R"({"job": "sat", "formula": "p", "file": "f"})"})
    EXPECT_EQ(getLastResponse(request)["verdict"], "error") << request;
}

TEST(Answer, AStepIsAppendedUnlessItMakesABadPrefix) {
  const std::string requestPrefix =
      R"({"job": "monitor", "specification": "G p", "trace": "p", "step": )";
  EXPECT_EQ(getLastResponse(requestPrefix + R"(["p"]})")["trace"], "p\np\n");
  EXPECT_FALSE(getLastResponse(requestPrefix + "[]}").contains("trace"));
}

TEST(Answer, ASynthViewHasATransitionTableOrAPlay) {
  const auto getView = [](const std::string& formula) {
    return getLastResponse(R"({"job": "synth", "inputs": ["r"], "html": true, "formula": ")" +
                           formula + R"("})")["html"]
        .get<std::string>();
  };
  EXPECT_THAT(getView("G(r <-> X g)"), AllOf(HasSubstr("data-table"), HasSubstr("controller.aag")));
  EXPECT_THAT(getView("G(g <-> X r)"), HasSubstr("The environment wins"));
}

TEST(Answer, NamesAreEscapedInHtml) {
  EXPECT_THAT(getLastResponse(R"({"job": "sat", "formula": "G \"<img>\"", "html": true})")["html"]
                  .get<std::string>(),
              AllOf(HasSubstr("&lt;img&gt;"), Not(HasSubstr("<img>"))));
}

TEST(Typesetting, SymbolsParseBackToTheSameFormula) {
  checkProperty(200, [] {
    FormulaFixture fixture;
    const logic::FormulaId formula = fixture.parse(generateSpecification(8));
    const std::string symbols = render::typesetFormula(fixture.print(formula)).symbols;
    require(fixture.parse(symbols) == formula, symbols);
  });
}

TEST(StatesAfter, IsEmptyAfterABadPrefix) {
  const Automaton safetyAutomaton = automaton({.specification = {"G(p -> X q)"}}).automaton;
  EXPECT_EQ(statesAfter(safetyAutomaton, {{"p"}, {"q"}}).size(), 1);
  EXPECT_THAT(statesAfter(safetyAutomaton, {{"p"}, {}}), testing::IsEmpty());
}

}  // namespace
}  // namespace tactus::detail::test
