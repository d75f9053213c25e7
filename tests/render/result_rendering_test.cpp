// The renderers, on results that are built directly.
#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "render/automaton_formats.hpp"
#include "render/model_rendering.hpp"
#include "render/monitor_text.hpp"
#include "render/outcome_text.hpp"
#include "render/requirement_text.hpp"
#include "render/result_html.hpp"
#include "render/tableau_phases.hpp"
#include "render/typesetting.hpp"
#include "tactus/json.hpp"

namespace tactus::detail::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

CheckResult makeLassoResult() {
  Evidence lasso;
  lasso.kind = Evidence::Kind::Lasso;
  lasso.formula = "A F p";
  lasso.states = {"s0", "s1", "s2"};
  lasso.loopStart = 1;
  CheckResult result;
  result.verdict = Verdict::Fails;
  result.stateCount = 3;
  result.reachableDigits = "3";
  result.results = {{.formula = "A F p", .verdict = Verdict::Fails, .evidence = {lasso}}};
  return result;
}

TEST(TextRendering, ACaretMarksTheColumnOfAnError) {
  const Diagnostic error{.message = "bad", .line = 2, .column = 3, .excerpt = "p q", .caret = 2};
  EXPECT_EQ(render::formatDiagnostic(error, "f.ltl"),
            "error: f.ltl, line 2, column 3: bad\n  p q\n    ^");
}

TEST(TextRendering, ProgressOmitsACountWithoutAUnit) {
  Progress progress;
  progress.elapsed = Seconds(3);
  progress.explored = 7;
  progress.residentBytes = 0;
  EXPECT_EQ(render::formatProgress(progress, "state"), "3 s, 7 states, 0 MiB");
  EXPECT_EQ(render::formatProgress(progress, ""), "3 s, 0 MiB");
}

TEST(TextRendering, ALassoShowsItsLoop) {
  EXPECT_EQ(render::formatCheckResult(makeLassoResult()),
            "fails\nA F p holds at 0 of 3 states\nA F p fails at s0 on the lasso\n"
            "  s0 -> (s1 -> s2) for ever");
}

TEST(TextRendering, ALongListKeepsBothEnds) {
  std::vector<std::string> names(100, "x");
  names.front() = "first";
  names.back() = "last";
  EXPECT_THAT(render::formatList(names, " "),
              testing::MatchesRegex("first .* \\(60 more\\) .* last"));
}

TEST(TextRendering, ATraceStepQuotesAtomsThatNeedIt) {
  EXPECT_EQ(render::formatTraceStep(std::vector<std::string>{"p", "x > 1"}), "p, \"x > 1\"");
  EXPECT_EQ(render::formatTraceStep({}), "-");
}

TEST(JsonRendering, EvidenceIsANestedChain) {
  EXPECT_EQ(toJson(makeLassoResult(), 7),
            R"({"verdict":"fails","line":7,"reachable":3,"results":[{"formula":"A F p",)"
            R"("verdict":"fails","states":[],"evidence":{"kind":"lasso","formula":"A F p",)"
            R"("holds":false,"loop":1,"states":["s0","s1","s2"],"then":null}}]})");
}

TEST(JsonRendering, AnErrorInABatchHasTheLineOfItsProblem) {
  const Outcome outcome{.verdict = Verdict::Error,
                        .reason = {},
                        .error = {.message = "bad", .line = 1, .column = 4, .excerpt = ""}};
  EXPECT_EQ(toJson(outcome, 9), R"({"verdict":"error","message":"bad","line":9,"column":4})");
}

TEST(AutomatonRendering, HoaListsLabelsByAtomIndex) {
  const Automaton automaton{
      .formula = "G(p & ~q)",
      .atoms = {"p", "q"},
      .labels = {{.parts = {{{0, true}, {1, false}}}}},
      .states = {{.edges = {{.target = 0, .label = 0, .priority = 0}}, .isAccepting = true}}};
  EXPECT_THAT(render::renderHoa(automaton),
              AllOf(HasSubstr("AP: 2 \"p\" \"q\""), HasSubstr("State: 0 {0}"),
                    testing::ContainsRegex("\\[0 ?& ?!1\\] 0")));
  EXPECT_THAT(render::formatLabels(automaton), testing::ElementsAre("p & ~q"));
}

TEST(TableauRendering, TheFinalPhaseOmitsRemovedStates) {
  TableauView tableau;
  tableau.prestates.resize(1);
  tableau.prestates[0].states = {0, 1};
  tableau.states.resize(2);
  tableau.states[1].isRemoved = true;
  tableau.removals.resize(1);
  tableau.removals[0].state = 1;
  tableau.removals[0].rule = "E3";
  EXPECT_EQ(render::buildPhaseGraph(tableau, Phase::Initial).nodes.size(), 2);
  EXPECT_EQ(render::buildPhaseGraph(tableau, Phase::Final).nodes.size(), 1);
  EXPECT_EQ(render::formatPhaseStatistics(tableau, Phase::Final),
            "1 state and 0 edges; 0 removed by E2 and 1 by E3");
}

TEST(HtmlRendering, ASentenceStaysText) {
  ExplainResult result;
  result.sentences = {"<script>&"};
  EXPECT_THAT(render::renderExplanationHtml(result).getMarkup(),
              AllOf(HasSubstr("&lt;script"), Not(HasSubstr("<script"))));
}

TEST(Typesetting, NamesAreNoTexCommands) {
  const render::TypesetFormula formula = render::typesetFormula(R"(<<a>>(p U ~"\\x"))");
  EXPECT_EQ(formula.symbols, R"(⟨⟨a⟩⟩(p U ¬"\\x"))");
  EXPECT_THAT(formula.tex, AllOf(HasSubstr(R"(\mathbin{\mathsf{U}})"), Not(HasSubstr(R"(\x)"))));
}

}  // namespace
}  // namespace tactus::detail::test
