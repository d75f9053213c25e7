// The grammar, explanations, requirement files and the requirement check, through the library.
#include "tactus/english.hpp"
#include "text/utf8.hpp"

#include <gmock/gmock.h>

#include <boost/algorithm/string/replace.hpp>

#include <algorithm>
#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "helpers/formulas.hpp"
#include "helpers/lasso.hpp"
#include "helpers/property.hpp"
#include "tactus/sat.hpp"

namespace tactus::detail::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

bool areEquivalent(const std::string& left, const std::string& right) {
  return tactus::sat({.formula = instantiateScheme("$1 <-> $2", {left, right}), .validity = true})
             .verdict == Verdict::Holds;
}

TEST(English, EachFormHasItsFormula) {
  const std::vector<std::pair<std::string, std::string>> forms{
      {"Never the valve is open and the pump is not idle.", "G ~(valve_open & ~pump_idle)"},
      {"next x or not y and z", "X(x | ~y & z)"},
      {"x and y unless z implies w", "(x & y) W z -> w"},
      {"IF x, THEN y RELEASES z", "x -> y R z"},
      {"infinitely often x and y", "G F(x & y)"},
      {"(always x) if and only if eventually always y", "G x <-> F G y"},
      {"whenever x then y within two steps", "G(x -> y | X(y | X y))"},
      {"whenever x, next y for 2 steps", "G(x -> X y & X X y)"},
      {"always x and always y", "G(x & G y)"},
      {"x or y precedes z", "~z W (x | y)"},
      {"always the request for service isn't late", "G ~request_for_service_late"},
      {"the driver’s seat-belt is on or “Off”", "drivers_seat_belt_on | Off"},
      {"always \"speed > 3\" or TÜR", "G(\"speed > 3\" | tür)"},
      {"The brake shall not slip", "G ~brake_slip"},
      {"While moving, when x, the car shall beep", "G(moving & x -> F car_beep)"},
      {"If x then the server shall respond to pings within 1 step",
       "G(x -> server_respond_to_pings | X server_respond_to_pings)"},
      {"When x, the door shall not open", "G(x -> ~door_open)"},
      {"the car doesn't stop within 2 s", "F[0,2s] ~car_stops"},
      {"while x, the lamp shall glow", "G(x -> lamp_glow)"},
  };
  for (const auto& [sentence, ltl] : forms)
    EXPECT_EQ(tactus::english({sentence}).ltl, ltl) << sentence;
}

// The reference semantics of a scope: enumerates its intervals on an unrolled lasso.
bool evaluateScope(const Lasso& lasso, std::string_view scope, std::string_view pattern) {
  std::vector<std::set<std::string>> steps;
  for (std::size_t step = 0; steps.size() < 4 * lasso.letters.size();
       step = lasso.getNextStep(step))
    steps.push_back(lasso.letters[step]);
  const auto findFirst = [&](const char* atom, std::size_t from) {
    while (from < steps.size() && !steps[from].contains(atom)) ++from;
    return from;
  };
  const auto holdsIn = [&](std::size_t from, std::size_t to) {
    if (pattern == "never p") return findFirst("p", from) >= to;
    if (pattern == "eventually p") return findFirst("p", from) < to;
    if (pattern == "s precedes p")
      return findFirst("p", from) >= to || findFirst("s", from) <= findFirst("p", from);
    for (std::size_t step = from; step < std::min(to, from + 2 * lasso.letters.size()); ++step) {
      if (steps[step].contains("p") && findFirst("s", step) >= to) return false;
    }
    return true;
  };
  if (scope == "before r")
    return findFirst("r", 0) == steps.size() || holdsIn(0, findFirst("r", 0));
  for (std::size_t step = 0; step < lasso.letters.size(); ++step) {
    const std::size_t end = findFirst("r", step);
    const bool isInScope = steps[step].contains("q") && end > step &&
                           (end < steps.size() || scope == "after q until r");
    if (isInScope && !holdsIn(step, end)) return false;
  }
  return true;
}

TEST(English, AScopeRequiresItsPatternInEachInterval) {
  checkProperty(3000, [] {
    const std::string scope = generateElement({"before r", "between q and r", "after q until r"});
    const std::string pattern =
        generateElement({"never p", "eventually p", "s precedes p", "s responds to p"});
    Lasso lasso = generateLasso();
    for (auto& letter : lasso.letters) {
      if (generateBelow(3) == 0) letter.insert("r");
      if (generateBelow(3) == 0) letter.insert("s");
    }
    FormulaFixture bench;
    const logic::FormulaId formula = bench.parse(tactus::english({scope + ", " + pattern}).ltl);
    require(evaluateOnLasso(lasso, bench.formulas, formula) == evaluateScope(lasso, scope, pattern),
            scope + ", " + pattern);
  });
  EXPECT_TRUE(areEquivalent(tactus::english({"after q, never p"}).ltl, "G(q -> G ~p)"));
  EXPECT_TRUE(areEquivalent(tactus::english({"after q, eventually p"}).ltl, "~q W (q & F p)"));
}

TEST(English, AnErrorHasItsLocationAndAValidForm) {
  const std::vector<std::tuple<std::string, std::size_t, std::string>> cases{
      {"sometimes the door opens", 1, "'eventually P'"},
      {"always the door opens soon", 23, "'P within 3 steps'"},
      {"login before access", 7, "'P precedes Q'"},
      {"the door is always closed", 13, "'always the door is closed'"},
      {"always x until y", 10, "'always (x until y)' or '(always x) until y'"},
      {"eventually x and eventually y", 14, "'(eventually x) and eventually y'"},
      {"x until y until z", 11, "'x until (y until z)'"},
      {"x implies y implies z", 13, "'(x implies y) implies z'"},
      {"busy for a few steps", 12, "'P for 3 steps'"},
      {"grant in 3 steps", 10, "'P within 3 steps'"},
      {"the car can't stop", 9, "'is not'"},
      {"either x or y", 1, "'P or Q'"},
      {"infinitely-often x", 1, "apart"},
      {"when x, y", 1, "'whenever P, Q'"},
      {"between x and y and z, never w", 17, "parentheses"},
      {"after x, y", 10, "'never P'"},
      {"the until b", 1, "in quotes"},
      {"Never: the door is open", 1, "leave the colon out"},
      {"never valve #1 is open", 13, "double quotes"},
      {"always the door or the window is open", 17, "in full"},
      {"the door is open and is not locked", 22, "no subject"},
      {"the system shall respond in 500ms", 29, "within 2 s"},
      {"grant follows request", 7, "'Q responds to P'"},
      {"between q and r, whenever x, eventually y", 18, "'Q responds to P'"},
      {"always x. never y", 9, "one requirement a line"},
      {"x within 99999999999999999999999 steps", 10, "limit"},
      {repeatText("(", 100'000), 401, "nests"},
  };
  for (const auto& [sentence, column, advice] : cases) {
    const EnglishResult result = tactus::english({sentence});
    EXPECT_EQ(result.verdict, Verdict::Error) << sentence;
    EXPECT_EQ(result.error.column, column) << result.error.message;
    EXPECT_THAT(result.error.message, HasSubstr(advice));
  }
}

TEST(English, ParsingAnExplanationGivesAnEquivalentFormula) {
  checkProperty(1500, [] {
    std::string formula = generateLtl(generateBelow(9));
    if (generateBelow(4) == 0)
      formula = instantiateScheme(
          generateElement({"G($1 | X $1 | X X $1)", "F($1 & X($1 & X $1))"}), {formula});
    boost::replace_all(
        formula, "p",
        generateElement({"p", "door_open", "is_up", "until", "\"x > 3\"", "Up", "a", "both_on",
                         "wait_for", "pump_is_on", "it", "valve_opens", "in_flight"}));
    boost::replace_all(
        formula, "q",
        generateElement({"q", "steps", "no_go", "to", "responds", "\"3\"", "often", "more",
                         "lamp_on_in_night_mode", "one_two_three_four_five"}));
    const std::string text = text::joinStrings(explain(formula).sentences, "\n");
    require(areEquivalent(tactus::english({text}).ltl, formula), formula + " as " + text);
  });
  EXPECT_THAT(explain("G(door_open -> F lamp) & G ~(x & y)").sentences,
              ElementsAre("whenever door open, eventually lamp", "never x and y"));
}

TEST(English, AFileHasLabelsCommentsAndAnyLineEnds) {
  const EnglishResult result = tactus::english(
      {"\uFEFF# Doors\r\nR1: always the door is open # why\r\n\rREQ 2 : never the doors "
       "are open\nx"});
  ASSERT_EQ(result.requirements.size(), 3);
  EXPECT_EQ(result.requirements[0].sentence, "always the door is open");
  EXPECT_EQ(result.requirements[1].name, "REQ 2");
  EXPECT_EQ(result.requirements[2].name, "line 5");
  EXPECT_THAT(result.twins, ElementsAre(Pair("door_open", "doors_open")));
  EXPECT_EQ(tactus::english({"R: x\nR: y"}).error.line, 2);
}

TEST(English, SimilarAtomsDifferInASuffixOrALetterButNotInANumber) {
  EXPECT_THAT(
      tactus::english({"the car brakes\nthe car shall brake\nvalve 1 open\nvalve 2 open\nsensor "
                       "fails\nsensro fails"})
          .twins,
      ElementsAre(Pair("car_brakes", "car_brake"), Pair("sensor_fails", "sensro_fails")));
}

bool isSatisfiableWith(const EnglishResult& result, const std::vector<std::size_t>& indices,
                       std::string extra) {
  for (const std::size_t i : indices) extra.append("; ").append(result.requirements[i].ltl);
  return tactus::sat({.formula = extra}).verdict == Verdict::Sat;
}

// Whether `reasons` are a minimal set of requirements that is unsatisfiable with `event`.
bool isMinimalConflict(const EnglishResult& result, const std::vector<std::size_t>& reasons,
                       const std::string& event) {
  return !isSatisfiableWith(result, reasons, event) &&
         std::ranges::all_of(reasons, [&](std::size_t reason) {
           std::vector<std::size_t> subset = reasons;
           std::erase(subset, reason);
           return isSatisfiableWith(result, subset, event);
         });
}

void requireFinding(const EnglishResult& result, const std::vector<Findings::Finding>& findings,
                    std::size_t requirement, const std::vector<std::size_t>& others,
                    const std::string& event) {
  const auto found =
      std::ranges::find_if(findings, [&](const auto& f) { return f.requirement == requirement; });
  require(found == findings.end() ? isSatisfiableWith(result, others, event)
                                  : isMinimalConflict(result, found->reasons, event),
          event + " in " + result.ltl);
}

TEST(English, TheCheckAgreesWithOneQueryForEachRequirement) {
  checkProperty(200, [] {
    std::string text;
    std::vector<std::string> triggers;
    std::vector<std::size_t> all;
    for (const std::size_t count = 2 + generateBelow(5); all.size() < count;
         all.push_back(all.size())) {
      const std::string x = generateElement({"p", "q", "r", "s"});
      const std::string y = generateElement({"p", "q", "r", "s", "not p", "not q"});
      const std::string form =
          generateElement({"whenever $1, $2", "whenever $1, next $2", "$2 responds to $1",
                           "never $1 and $2", "eventually $2"});
      text += instantiateScheme(form, {x, y}) + "\n";
      triggers.push_back(form[0] == 'n' || form[0] == 'e' ? "true" : "F " + x);
    }
    const EnglishResult result = tactus::english({.text = text, .wantsCheck = true});
    if (result.verdict == Verdict::Unsat)
      return require(isMinimalConflict(result, result.findings.conflict, "true"), text);
    Lasso example{{}, result.example.loopStart};
    for (const auto& step : result.example.steps)
      example.letters.emplace_back(step.begin(), step.end());
    FormulaFixture bench;
    require(evaluateOnLasso(example, bench.formulas, bench.parse(result.ltl)),
            "the example of " + text);
    for (const std::size_t i : all) {
      std::vector<std::size_t> others = all;
      std::erase(others, i);
      requireFinding(result, result.findings.redundant, i, others,
                     "~(" + result.requirements[i].ltl + ")");
      requireFinding(result, result.findings.vacuous, i, all, triggers[i]);
    }
  });
}

}  // namespace
}  // namespace tactus::detail::test
