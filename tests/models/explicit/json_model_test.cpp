#include <gmock/gmock.h>

#include <stdexcept>

#include "helpers/formulas.hpp"
#include "helpers/models.hpp"
#include "helpers/property.hpp"
#include "tactus/model.hpp"

namespace tactus::detail::test {
namespace {

using testing::HasSubstr;

// "line:column message"
std::string getJsonError(const std::string& json) {
  const Diagnostic error = readModelText(json).error;
  return std::to_string(error.line) + ":" + std::to_string(error.column) + " " + error.message;
}

std::string makeModelWith(const std::string& members) {
  return "{\"states\": [\"s0\", \"s1\"],\n\"transitions\": [[\"s0\", \"s1\"]],\n" + members + "}";
}

std::string roundTrip(const std::string& json) {
  const ModelResult read = readModelText(json);
  return read.model ? modelToJson(*read.model) : read.error.message;
}

TEST(JsonModel, WritingAndReadingRoundTrips) {
  checkProperty(300, [] {
    const std::string once = roundTrip(roundTrip(generateModel(generateBelow(2) == 1).json));
    require(once.starts_with("{") && roundTrip(once) == once, once);
  });
}

TEST(JsonModel, ASymbolicModelHasNoJsonForm) {
  EXPECT_THROW(roundTrip("MODULE main\nVAR p : boolean;\n"), std::invalid_argument);
}

TEST(JsonModel, KeysMayComeInAnyOrderAndNamesMayBeNumbers) {
  EXPECT_EQ(
      roundTrip("\uFEFF{\"labels\": {\"1\": [\"p\"]},\r\n\"transitions\": [[1, 0]], \"states\": "
                "[0, 1]}\r\n"),
      roundTrip(R"({"states": ["0", "1"], "transitions": [["1", "0"]], "labels": {"1": ["p"]}})"));
}

TEST(JsonModel, LongAndEscapedNamesRoundTrip) {
  const std::string json =
      R"({"states": ["a state with a long name", "é\"<\\"], "transitions": [["é\"<\\", "a state with a long name"]]})";
  EXPECT_THAT(roundTrip(json), HasSubstr(R"(["é\"<\\","a state with a long name"])"));
}

TEST(JsonModel, AnUnknownNameIsReportedWithItsLocationAndTheNearestName) {
  EXPECT_EQ(getJsonError(makeModelWith(R"("initial": ["S1"])")),
            "3:13 unknown state 'S1'; the nearest is 's1'");
  EXPECT_EQ(getJsonError(makeModelWith(R"("lables": {})")),
            "3:1 unknown key 'lables'; the nearest is 'labels'");
  EXPECT_EQ(getJsonError("{\"states\": [\"s\"], \"transitions\": [" +
                         repeatText("[\"s\",\"s\"],\r\n", 5000) + "[\"s\", \"t\"]]}"),
            "5001:7 unknown state 't'; the nearest is 's'");
  EXPECT_THAT(getJsonError(R"({"states": ["s"], "transitions": [["s", "s", {"a": "go"}]]})"),
              HasSubstr("1:47 unknown agent 'a'"));
  EXPECT_THAT(getJsonError(makeModelWith(R"("fairness": ["p"])")),
              HasSubstr("3:14 in the fairness formula 'p': unknown atom"));
}

TEST(JsonModel, EveryJointActionNeedsATransition) {
  EXPECT_THAT(getJsonError(R"({"states": ["s"], "agents": ["a", "b"], "transitions": [
      ["s", "s", {"a": "l"}], ["s", "s", {"a": "r", "b": "l"}], ["s", "s", {"a": "l", "b": "r"}]]})"),
              HasSubstr("2:13 the state 's' has no transition for the joint action in which a "
                        "plays 'r' and b plays 'r'"));
}

TEST(JsonModel, MalformedModelsAreRejected) {
  EXPECT_THAT(getJsonError(""), HasSubstr("not valid JSON"));
  EXPECT_THAT(getJsonError(R"({"states": [1e999]})"), HasSubstr("JSON: number overflow"));
  for (const char* json : {R"({"states": ["s" "t"]})", R"({"states": ["s"] "initial": []})",
                           R"({"transitions": [["s", "s"] ["s", "s"]]})"}) {
    EXPECT_THAT(getJsonError(json),
                testing::AllOf(HasSubstr("comma"), testing::Not(HasSubstr("UTF-8"))));
  }
  EXPECT_THAT(getJsonError("{\"states\": [\"\xE9\"]}"), HasSubstr("save it as UTF-8"));
  EXPECT_THAT(getJsonError(makeModelWith("")), HasSubstr("3:1 this is not valid JSON"));
  EXPECT_THAT(getJsonError(repeatText("[", 100'000)), HasSubstr("1:1 a model is an object"));
  EXPECT_THAT(getJsonError(R"({"states": ["s"]})"), HasSubstr("needs \"transitions\""));
  EXPECT_THAT(getJsonError(R"({"states": [], "transitions": []})"), HasSubstr("no states"));
  EXPECT_THAT(getJsonError(R"({"states": ["s", "s"]})"),
              HasSubstr("1:18 the state 's' is listed twice"));
  EXPECT_THAT(getJsonError(R"({"transitions": [["s"]]})"),
              HasSubstr("expected \"transitions\" to look like"));
  EXPECT_THAT(getJsonError(R"({"transitions": [["s", "s", "s"]]})"), HasSubstr("to look like"));
  EXPECT_THAT(getJsonError(makeModelWith(R"("labels": {"s0": "p"})")),
              HasSubstr("expected \"labels\" to look like"));
  EXPECT_THAT(getJsonError(makeModelWith(R"("initial": [])")), HasSubstr("\"initial\" is empty"));
  EXPECT_THAT(getJsonError(makeModelWith(R"("states": [])")), HasSubstr("given twice"));
  EXPECT_THAT(getJsonError(makeModelWith(R"("version": 2)")), HasSubstr("version 2"));
  EXPECT_THAT(getJsonError(makeModelWith(R"("indistinguishable": {"a": [["s0", "s1"], ["s1"]]})")),
              HasSubstr("already in a class"));
  EXPECT_THAT(getJsonError(makeModelWith(R"("atoms": ["p"], "fairness": ["G F p"])")),
              HasSubstr("expected a state formula"));
}

}  // namespace
}  // namespace tactus::detail::test
