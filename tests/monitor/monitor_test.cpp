// Verdicts and next steps against their definitions by satisfiability, and CSV traces.
#include "tactus/monitor.hpp"

#include <gmock/gmock.h>

#include <array>

#include "helpers/formulas.hpp"
#include "helpers/property.hpp"
#include "tactus/sat.hpp"

namespace tactus::detail::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::array<const char*, 4> kLines{"-\n", "p\n", "q\n", "p, q\n"};
constexpr std::array<const char*, 4> kLetters{"~p & ~q", "p & ~q", "~p & q", "p & q"};

using Trace = std::vector<std::size_t>;

std::string formatTrace(const Trace& trace) {
  std::string text;
  for (const std::size_t letter : trace) text += kLines.at(letter);
  return text;
}

// By the definition: whether the formula, and its negation, can follow the first steps.
Verdict computeReferenceVerdict(const std::string& formula, const Trace& trace, std::size_t steps) {
  std::string prefix;
  for (std::size_t i = 0; i < steps; ++i) prefix.append(kLetters.at(trace[i])).append(" & X(");
  prefix.append("true").append(steps, ')');
  if (tactus::sat({.formula = instantiateScheme("$1 & $2", {prefix, formula})}).verdict ==
      Verdict::Unsat)
    return Verdict::Fails;
  return tactus::sat({.formula = instantiateScheme("$1 & ~$2", {prefix, formula})}).verdict ==
                 Verdict::Unsat
             ? Verdict::Holds
             : Verdict::Open;
}

MonitorResult monitorCsv(const std::string& formula, const std::string& text) {
  return tactus::monitor(
      {.specification = {formula}, .traceText = text, .format = TraceFormat::Csv});
}

TEST(Monitor, TheVerdictComesAtTheFirstConclusiveStep) {
  checkProperty(1200, [] {
    std::string formula = generateLtl(generateBelow(7));
    if (generateBelow(2) == 0)
      formula = instantiateScheme(generateElement({"G $1", "G(p -> $1)", "F $1", "G(q -> X $1)"}),
                                  {formula});
    if (generateBelow(3) == 0) formula += " ; " + generateLtl(generateBelow(5));
    // Long runs of one letter carry the verdict across the ends of words.
    Trace trace;
    for (std::size_t runs = generateBelow(8); runs > 0; --runs)
      trace.insert(trace.end(), generateElement({1U, 1U, 2U, 31U, 62U}), generateBelow(4));
    const MonitorResult result =
        tactus::monitor({.specification = {formula}, .traceText = formatTrace(trace)});
    require(result.verdict == computeReferenceVerdict(formula, trace, result.step), formula);
    require(result.verdict == Verdict::Open
                ? result.step == trace.size()
                : result.step == 0 ||
                      computeReferenceVerdict(formula, trace, result.step - 1) == Verdict::Open,
            "the step of " + formula);
  });
}

TEST(Monitor, TheAllowedStepsAreThoseThatDoNotFail) {
  checkProperty(400, [] {
    const std::string formula = instantiateScheme(
        "G(p -> $1); G(q -> $2); $3", {generateLtl(generateBelow(3)), generateLtl(generateBelow(3)),
                                       generateLtl(generateBelow(4))});
    Trace trace(generateBelow(3), generateBelow(4));
    const MonitorResult result = tactus::monitor(
        {.specification = {formula}, .traceText = formatTrace(trace), .wantsNextSteps = true});
    if (!result.next) return;
    trace.push_back(generateBelow(4));
    const auto satisfiesCondition = [&](const std::string& condition) {
      return tactus::sat(
                 {.formula = instantiateScheme("$1 & $2", {condition, kLetters.at(trace.back())})})
                 .verdict == Verdict::Sat;
    };
    const auto& rules = result.next->restrictions;
    const bool isRefused = std::ranges::any_of(
        rules, [&](const auto& rule) { return satisfiesCondition(rule.forbidden); });
    require(isRefused == (computeReferenceVerdict(formula, trace, trace.size()) == Verdict::Fails),
            formula);
    require(satisfiesCondition(result.next->allowed.value_or("")) != isRefused,
            "in one condition, " + formula);
  });
}

TEST(Monitor, RequirementsCanConflictLongBeforeOneIsViolated) {
  const MonitorResult result = tactus::monitor(
      {.specification = {"G(a -> F b); G ~z; G(c -> G ~b)"},
       .traceText = repeatText("a b\n", 100'000) + "c\n" + repeatText("-\n", 2'500'000) + "a\n" +
                    repeatText("-\n", 200'000)});
  EXPECT_EQ(result.verdict, Verdict::Fails);
  EXPECT_EQ(result.step, 2'600'002);
  EXPECT_THAT(result.failed, ElementsAre(0, 2));
  EXPECT_TRUE(result.failTogether);
  EXPECT_THAT(result.trueAtoms, ElementsAre("a"));
}

TEST(Monitor, AnExponentialAutomatonIsExpandedOnlyAlongTheTrace) {
  std::string disjunction = "false";
  std::string trace;
  for (int i = 0; i < 40; ++i) disjunction += " | G ~a" + std::to_string(i);
  for (int i = 0; i < 4000; ++i)
    trace += "a" + std::to_string(i * i % 39) + " a" + std::to_string(i / 100) + "\n";
  EXPECT_EQ(tactus::monitor({.specification = {disjunction}, .traceText = trace}).step, 3901);
  const MonitorResult delayed =
      tactus::monitor({.specification = {"G(a -> " + repeatText("X ", 100) + "b)"},
                       .traceText = "-\na\n" + repeatText("-\n", 200)});
  EXPECT_EQ(delayed.step, 102);
}

TEST(Monitor, ACsvTraceHasTheVerdictOfTheSameTextTrace) {
  checkProperty(400, [] {
    const std::string separator = generateElement({",", ";", "\t"});
    const std::string end = generateElement({"\n", "\r\n", "\r"});
    const auto values = generateElement<std::vector<std::string>>(
        {{"0", "1"}, {"FALSE", "TRUE"}, {"\"no\"", " Yes "}});
    const auto formatRow = [&](const std::string& note, const std::string& q,
                               const std::string& p) {
      return note + separator + q + separator + p + end;
    };
    std::string text = generateElement({"", "\uFEFF"}) + formatRow("note", "Q", "p");
    Trace trace;
    for (std::size_t steps = generateBelow(100); steps > 0; --steps) {
      trace.push_back(generateBelow(8) == 0 ? generateBelow(4) : 0);
      text += formatRow(generateElement({"", "12:00", "\"a,b;\"\"c\"\"\nd\""}),
                        values[trace.back() / 2], values[trace.back() % 2]);
      if (generateBelow(10) == 0) text += formatRow("", "", "");
    }
    const MonitorResult expected = tactus::monitor(
        {.specification = {"G(p -> X ~q) & G ~(p & q)"}, .traceText = formatTrace(trace)});
    const MonitorResult actual = monitorCsv("G(p -> X ~q) & G ~(p & q)", text);
    require(actual.verdict == expected.verdict && actual.step == expected.step, text);
  });
}

TEST(CsvTrace, AHashStartsACommentOnlyIfTheLineIsNoHeaderOrRow) {
  for (const std::string text :
       {"note,p,q\nfine,1,1\n# of retries,1,0\n", "note,p,q\n# a comment\n#\n#1,1,1\n#2,1,0\n",
        "# p,q\n1,1\n# 0,0\n1,0\n", "#p;q\n1;1\n1;0\n", "# \"p\",\"q\"\n1,1\n1,0\n",
        "# p,q\n1.000000e+00,1E+00\n1.000000e+00,0.000000e+00\n", "# p,q\np,q\n1,1\n1,0\n",
        "# p,q\nt;q;p\n0;1;1\n1;0;1\n", "#,p,q\n1,1,1\n2,1,0\n",
        "# p, as logged by \"rig 3\np,q\n1,1\n1,0\n"}) {
    const MonitorResult result = monitorCsv("G(p -> q)", text);
    EXPECT_EQ(result.verdict, Verdict::Fails) << text << result.error.message;
    EXPECT_EQ(result.step, 2) << text;
  }
  EXPECT_EQ(monitorCsv("G \"# a\"", "# a,b\n0,1\n").verdict, Verdict::Fails);
}

TEST(CsvTrace, HeaderNamesAreUnescapedAndNormalised) {
  for (const auto& [atom, cell] :
       std::vector<std::pair<std::string, std::string>>{{R"("a\"b")", R"("a""b")"},
                                                        {R"("a;b,c")", R"("a;b,c")"},
                                                        {"door_open", "\"Door\r\nopen\""},
                                                        {"t\u00FCr", "tu\u0308r"},
                                                        {"p", "\u3000p\u00A0"},
                                                        {"p", "\033[1mp\033[0m"}}) {
    const MonitorResult result = monitorCsv("G " + atom, cell + ",x\n1\u00A0,0\n0,1\n");
    EXPECT_EQ(result.verdict, Verdict::Fails) << cell << result.error.message;
    EXPECT_EQ(result.step, 2) << cell;
  }
}

TEST(Monitor, InvalidCsvIsAnErrorWithItsLine) {
  const std::vector<std::tuple<std::string, std::size_t, std::string>> cases{
      {"qq,p\n1,1\n", 1, "'q' has no column; the nearest is 'qq'"},
      {"# qq,p\n1,1\n", 1, "'q' has no column; the nearest is 'qq'"},
      {"note,p,q\n# of retries,1,maybe\n", 2, "found 'maybe'"},
      {"note,p,q\n\"5 inch,1,1\nx,0,0\n\"6 inch,1,1\n", 2, "closed on a later line"},
      {"note,p,q\r\"a\rb\",1,1\rc,1,2\r", 4, "found '2'"},
      {"p,q\n1,1e+01\n", 2, "found '1e+01'"},
      {"p,q,p\n", 1, "two columns"},
      {"p,q\n1,1\n\n1,2\n", 4, "found '2'"},
      {"p,q\n# fine\n1.000,1\n#N/A,1\n", 4, "found '#N/A'"},
      {"p,q\n1,\n", 2, "an empty cell"},
      {"p,q\n1,1,1\n", 2, "3 cells"},
      {"p,q,note\n1,1,\"open\n", 2, "never closed"},
      {"\xFF\xFEp", 1, "UTF-8"},
      {"", 1, "no header"},
  };
  for (const auto& [text, line, message] : cases) {
    const MonitorResult result = monitorCsv("G(p & q)", text);
    EXPECT_EQ(result.error.line, line) << text;
    EXPECT_THAT(result.error.message, HasSubstr(message));
  }
  EXPECT_EQ(monitorCsv("G p", "p\n0\nmaybe\n").verdict, Verdict::Fails);
}

}  // namespace
}  // namespace tactus::detail::test
