// Past operators as latches of the product, in both checkers.
#include <gmock/gmock.h>

#include <cstddef>
#include <format>
#include <string>

#include "helpers/formulas.hpp"
#include "helpers/ispl_checks.hpp"
#include "helpers/words.hpp"

namespace tactus::detail::test {
namespace {

std::string generatePastFormula() {
  return instantiateScheme(
      generateElement({"G($1 S $2)", "F($1 T $2)", "G F(O $1 & Y $2)", "H $1 U Z $2", "$1 -> $2"}),
      {generateExtendedLtl(generateBelow(3), 2), generateExtendedLtl(generateBelow(3), 2)});
}

CheckResult checkPast(const std::string& model, const std::string& formula, bool usesLatches) {
  CheckRequest request{.formula = formula};
  request.limits.options = {{"check.past-latches", usesLatches ? 0 : 1000}};
  return tactus::check(*readModelText(model, {.stutter = true}).model, request);
}

TEST(PastLatches, BothCheckersAgreeWithRewriting) {
  checkProperty(200, [] {
    const UnfoldedIspl model = generateIspl(generateBelow(3) == 2);
    if (model.canOverflow) return;
    const std::string formula = generateElement({"A(", "E("}) + generatePastFormula() + ")";
    for (const std::string& text : {model.ispl, model.json}) {
      const Verdict expected = checkPast(text, formula, false).verdict;
      require(expected != Verdict::Error && checkPast(text, formula, true).verdict == expected,
              std::format("{} on\n{}", formula, text));
    }
  });
}

TEST(PastLatches, ACounterexampleViolatesTheFormula) {
  checkProperty(200, [] {
    const std::string formula = generatePastFormula();
    const CheckResult result =
        checkPast("MODULE main VAR p : boolean; q : boolean;", formula, true);
    if (result.verdict == Verdict::Holds || result.results.at(0).evidence.empty()) return;
    const Evidence& path = result.results[0].evidence[0];
    Word word{.letters = {}, .loopStart = path.loopStart};  // any suffix may follow a finite path
    for (const std::string& state : path.states) {
      std::size_t& letter = word.letters.emplace_back();
      for (const auto& [name, value] : result.results[0].valuations.at(state)) {
        if (value == "TRUE") letter += name == "p" ? 1 : 2;
      }
    }
    require(!evaluateOnWord(word, formula), formula);
  });
}

TEST(PastLatches, DeeplyNestedSinceNeedsNoRewriting) {
  const std::string since = "p S (q S (~p S (~q S (p S (X q S (p & q))))))";
  for (const char* model : {"MODULE main VAR p : boolean; q : boolean;",
                            R"({"states": ["s", "t", "u"], "labels": {"s": ["p", "q"], "t": ["q"]},
                                "transitions": [["s", "t"], ["t", "u"], ["u", "s"], ["t", "t"]]})"}) {
    EXPECT_EQ(checkModelText(model, std::format("G(({}) -> O q)", since)).verdict, Verdict::Holds);
    EXPECT_EQ(checkModelText(model, std::format("G(({}) -> q)", since)).verdict, Verdict::Fails);
  }
}

}  // namespace
}  // namespace tactus::detail::test
