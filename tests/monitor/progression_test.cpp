// Monitoring of past operators, bounds and finite traces, against the reference semantics.
#include "monitor/progression.hpp"

#include <gmock/gmock.h>

#include <array>

#include "helpers/formulas.hpp"
#include "helpers/property.hpp"
#include "helpers/words.hpp"
#include "logic/lowering/bounds.hpp"
#include "tactus/monitor.hpp"
#include "tactus/sat.hpp"

namespace tactus::detail::test {
namespace {

// Progresses `text` over `letters`, a few steps at a time.
logic::FormulaId progressInChunks(FormulaFixture& fixture, const std::string& text, bool isFinite,
                                  const std::vector<std::size_t>& letters,
                                  std::size_t chunkLength) {
  constexpr std::array<std::size_t, 2> kSlots{0, 1};
  fixture.parse("p & q");
  monitor::StepBlock block(2);
  for (const std::size_t letter : letters) {
    for (const std::size_t slot : kSlots)
      block.getCurrentWords()[slot] |= monitor::StepBlock::Word{(letter >> slot) & 1U}
                                       << (block.size() % 64);
    block.finishStep();
  }
  logic::FormulaId f = logic::toExtendedNormalForm(
      fixture.formulas,
      logic::reduceToWindows(fixture.formulas, fixture.parse(text), fixture.budget), isFinite,
      fixture.budget);
  for (std::size_t start = 0; start < letters.size(); start += chunkLength) {
    f = monitor::progressFormula(
        fixture.formulas, f, {&block, kSlots, start, std::min(chunkLength, letters.size() - start)},
        fixture.budget);
  }
  return f;
}

std::string generateRequirement(std::size_t maxSize, std::size_t maxBound) {
  return instantiateScheme(generateElement({"$1", "G $1", "F $1", "G(p -> $1)", "F G $1"}),
                           {generateExtendedLtl(generateBelow(maxSize + 1), maxBound)});
}

TEST(Progression, ASuffixSatisfiesTheResidualIffTheWholeWordSatisfiesTheFormula) {
  checkProperty(1000, [] {
    FormulaFixture fixture;
    const bool isFinite = generateBelow(2) == 0;
    const std::string text = generateRequirement(5, generateElement({3U, 20U}));
    Word word = generateWord(true, generateElement({6U, 70U}));
    const logic::FormulaId residual =
        progressInChunks(fixture, text, isFinite, word.letters, generateElement({1U, 3U, 100U}));
    require(!isFinite || monitor::evaluateAtEnd(fixture.formulas, residual, fixture.budget) ==
                             evaluateOnWord(word, text),
            "at the end: " + text);
    const Word suffix = generateWord(isFinite);
    if (suffix.loopStart) word.loopStart = word.letters.size() + *suffix.loopStart;
    base::append(word.letters, suffix.letters);
    require(evaluateOnWord(suffix, fixture.formulas, residual) == evaluateOnWord(word, text), text);
  });
}

TEST(Progression, TheResidualGrowsNeitherWithTheBoundNorWithTheTrace) {
  const std::vector<std::size_t> requests(1000, 1);
  FormulaFixture fixture;
  EXPECT_EQ(fixture.print(progressInChunks(fixture, "G(p -> F[0,100000] q)", false, requests, 64)),
            "G(F[0,100000] q | ~p) & F[0,99000] q");
  for (const char* text : {"(F q) U (G p)", "G(q -> O[0,100000] p)", "G(p S (F q))"})
    EXPECT_LT(fixture.print(progressInChunks(fixture, text, true, requests, 1)).size(), 400)
        << text;
}

TEST(Progression, TheVerdictComesAtTheFirstConclusiveStep) {
  checkProperty(300, [] {
    const std::string text = generateRequirement(4, 3);
    const Word word = generateWord(true, 8);
    const auto classifyPrefix = [&](std::size_t length) {
      std::string prefix = "true";
      for (std::size_t step = 0; step < length; ++step) {
        prefix += " & X[" + std::to_string(step) + "](" +
                  Word{{word.letters[step]}}.formatFormula() + ")";
        prefix.replace(prefix.rfind("wX false"), 8, "true");
      }
      const auto isSatisfiable = [&](const char* scheme) {
        return tactus::sat({.formula = instantiateScheme(scheme, {prefix, text})}).verdict ==
               Verdict::Sat;
      };
      if (!isSatisfiable("$1 & $2")) return Verdict::Fails;
      return isSatisfiable("$1 & ~$2") ? Verdict::Open : Verdict::Holds;
    };
    const MonitorResult result = tactus::monitor(
        {.specification = {text}, .traceText = word.formatTrace(), .wantsNextSteps = true});
    const auto step = static_cast<std::size_t>(result.step);
    require(result.verdict == classifyPrefix(step), text);
    require(result.verdict == Verdict::Open
                ? step == word.letters.size() && result.next
                : step == 0 || classifyPrefix(step - 1) == Verdict::Open,
            "the step of " + text);
  });
}

TEST(Progression, TheAllowedStepsDependOnTheHistory) {
  const auto getAllowedSteps = [](const std::string& trace) {
    const MonitorResult result = tactus::monitor(
        {.specification = {"G(q -> O[1,1000] p)"}, .traceText = trace, .wantsNextSteps = true});
    return result.next.value_or(NextSteps()).allowed;
  };
  EXPECT_EQ(getAllowedSteps("p\n" + repeatText("-\n", 999)), "true");
  EXPECT_EQ(getAllowedSteps("p\n" + repeatText("-\n", 1000)), "~q");
}

TEST(Progression, AFiniteTraceGetsItsValue) {
  checkProperty(500, [] {
    const std::string text = generateRequirement(5, 3) + " & " + generateRequirement(2, 3);
    const Word word = generateWord(true);
    const MonitorResult result = tactus::monitor(
        {.specification = {.text = text, .isFinite = true}, .traceText = word.formatTrace()});
    require(result.verdict == (evaluateOnWord(word, text) ? Verdict::Holds : Verdict::Fails), text);
    require(result.failed.empty() == (result.verdict == Verdict::Holds), "the cause for " + text);
  });
}

TEST(Progression, AnEmptyFiniteTraceIsAnError) {
  const MonitorResult result =
      tactus::monitor({.specification = {.text = "G p", .isFinite = true}});
  EXPECT_THAT(result.error.message, testing::HasSubstr("at least one step"));
  EXPECT_TRUE(result.isErrorInTrace);
}

TEST(Progression, ALongDeadlineExpiresAtItsLastStep) {
  for (const char* text : {"G(p -> F[0,100000] q)", "G(Y[100000] p -> O[0,100000] q)"}) {
    const MonitorResult result = tactus::monitor(
        {.specification = {text}, .traceText = "q\np\n" + repeatText("-\n", 100'005)});
    EXPECT_EQ(result.verdict, Verdict::Fails) << text;
    EXPECT_EQ(result.step, 100'002) << text;
  }
}

}  // namespace
}  // namespace tactus::detail::test
