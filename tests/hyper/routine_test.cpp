// Random programs with arithmetic, arrays, loops, functions and DECLASSIFY, against an enumeration
// of all their runs in an interpreter that shares nothing with the product.
#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <format>
#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "helpers/property.hpp"
#include "hyper_helpers.hpp"
#include "tactus/hyper.hpp"

namespace tactus::detail::test {
namespace {

// All words have two bits.
constexpr unsigned kWordValues = 4;
constexpr std::array kWordNames{"h", "l", "x", "o", "n"};
constexpr std::size_t kOutputWord = 3;
constexpr std::size_t kCounterWord = 4;

struct RoutineRun {
  struct State {
    unsigned output;
    std::vector<unsigned> leakage;  // the indices and the branch of the step before
    std::vector<unsigned> declassified;
  };

  void finishStep() {
    states.push_back({words[kOutputWord], std::exchange(leakage, {}), declassified});
  }

  unsigned secret;
  unsigned publicStream;  // in base 4
  std::array<unsigned, kWordNames.size()> words = {};
  std::array<unsigned, kWordValues> array = {};
  std::vector<unsigned> leakage = {};
  std::vector<unsigned> declassified = {};
  std::vector<State> states = {};
};

struct Term {
  std::string text;
  int precedence;
  std::function<unsigned(RoutineRun&)> evaluate;
};

struct Fragment {
  std::string text;
  std::function<void(RoutineRun&)> execute;
};

unsigned applyReferenceOperator(const std::string& symbol, unsigned a, unsigned b) {
  switch (symbol[0]) {
    case '|': return a | b;
    case '^': return a ^ b;
    case '&': return a & b;
    case '+': return (a + b) % kWordValues;
    case '-': return (a - b) % kWordValues;
    case '*': return a * b % kWordValues;
    default: break;
  }
  if (symbol == "<<") return (a << b) % kWordValues;
  if (symbol == ">>") return a >> b;
  if (a == b) return symbol.ends_with('=') && symbol[0] != '!' ? 1 : 0;
  return symbol[0] == '!' || symbol[0] == (a < b ? '<' : '>') ? 1 : 0;
}

// With only the parentheses that C needs.
Term combineTerms(const Term& left, const std::string& symbol, int precedence, const Term& right) {
  return {std::format("{} {} {}", left.precedence < precedence ? "(" + left.text + ")" : left.text,
                      symbol, right.precedence <= precedence ? "(" + right.text + ")" : right.text),
          precedence, [=](RoutineRun& run) {
            const unsigned a = left.evaluate(run);
            return applyReferenceOperator(symbol, a, right.evaluate(run));
          }};
}

Term generateVariable() {
  const auto word = generateElement<std::size_t>({0, 1, 1, 2, 2, 3});
  return {kWordNames[word], 9, [word](RoutineRun& run) { return run.words[word]; }};
}

// NOLINTBEGIN(misc-no-recursion): `depth` bounds it

Term generateWord(std::size_t depth) {
  if (depth == 0) return generateVariable();
  const Term left = generateWord(generateBelow(depth));
  const auto number = static_cast<unsigned>(generateBelow(kWordValues));
  switch (generateBelow(12)) {
    case 0:
      return {"a[" + left.text + "]", 9, [=](RoutineRun& run) {
                const unsigned index = left.evaluate(run);
                run.leakage.push_back(index);
                return run.array[index];
              }};
    case 1:
      return {"negate_high(" + left.text + ")", 9,
              [=](RoutineRun& run) { return left.evaluate(run) ^ 2U; }};
    case 2:
      return {"((" + left.text + ")[1:1] @ 0)", 9,
              [=](RoutineRun& run) { return left.evaluate(run) / 2; }};
    case 3:
      return {"-(" + left.text + ")", 9,
              [=](RoutineRun& run) { return (0 - left.evaluate(run)) % kWordValues; }};
    default: break;
  }
  const auto [symbol, precedence] = generateElement<std::pair<std::string, int>>(
      {{"|", 1}, {"^", 2}, {"&", 3}, {"<<", 6}, {">>", 6}, {"+", 7}, {"-", 7}, {"*", 8}});
  const Term constant{generateElement({std::format("{}", number), std::format("{:#x}", number),
                                       std::format("{:#b}", number)}),
                      9, [number](RoutineRun&) { return number; }};
  const bool isConstant = generateBelow(3) == 0;
  return combineTerms(left, symbol, precedence, isConstant ? constant : generateWord(depth - 1));
}

Term generateCondition() {
  const auto [symbol, precedence] = generateElement<std::pair<std::string, int>>(
      {{"==", 4}, {"!=", 4}, {"<", 5}, {"<=", 5}, {">", 5}, {">=", 5}});
  const Term left = generateWord(generateBelow(2));
  return combineTerms(left, symbol, precedence, generateWord(generateBelow(2)));
}

class RoutineGenerator {
 public:
  Fragment generateBlock(std::size_t depth, bool isInLoop) {
    Fragment block{"", [](RoutineRun&) {}};
    for (std::size_t count = 1 + generateBelow(3); count > 0; --count) {
      const Fragment statement = depth > 0 && generateBelow(3) == 0
                                     ? generateCompound(depth, isInLoop)
                                     : generateSimple(isInLoop);
      block = {block.text + statement.text + ";\n", [block, statement](RoutineRun& run) {
                 block.execute(run);
                 statement.execute(run);
               }};
    }
    return block;
  }

 private:
  static Fragment makeStep(std::string text, std::function<void(RoutineRun&)> effect) {
    return {std::move(text), [effect](RoutineRun& run) {
              effect(run);
              run.finishStep();
            }};
  }

  static bool takeBranch(const Term& condition, RoutineRun& run) {
    const unsigned isTaken = condition.evaluate(run);
    run.leakage.push_back(isTaken);
    run.finishStep();
    return isTaken != 0;
  }

  Fragment generateSimple(bool isInLoop) {
    const Term value = generateWord(generateBelow(3));
    const std::size_t kind = generateBelow(9);
    if (kind == 0 && !isInLoop && !std::exchange(hasSecondRead_, true))
      return makeStep("l <- READL(0)",
                      [](RoutineRun& run) { run.words[1] = run.publicStream / kWordValues; });
    if (kind <= 2 && declassificationCount_++ < 2)
      return makeStep("DECLASSIFY(" + value.text + ")",
                      [=](RoutineRun& run) { run.declassified.push_back(value.evaluate(run)); });
    if (kind == 3) {
      const Term index = generateVariable();
      return makeStep(std::format("a[{}] := {}", index.text, value.text), [=](RoutineRun& run) {
        run.leakage.push_back(index.evaluate(run));
        run.array[index.evaluate(run)] = value.evaluate(run);
      });
    }
    if (kind == 4) {
      return {std::format("accumulate(x, {})", value.text), [=](RoutineRun& run) {
                const unsigned argument = value.evaluate(run);
                run.finishStep();
                run.words[2] = (run.words[2] + argument) % kWordValues;
                run.finishStep();
              }};
    }
    const auto word = generateElement<std::size_t>({0, 1, 2, 2, 3, 3});
    return makeStep(std::format("{} := {}", kWordNames[word], value.text),
                    [=](RoutineRun& run) { run.words[word] = value.evaluate(run); });
  }

  Fragment generateCompound(std::size_t depth, bool isInLoop) {
    const std::size_t kind = isInLoop ? 0 : generateBelow(4);
    const Fragment body = generateBlock(depth - 1, isInLoop || kind >= 2);
    if (kind < 2) {
      const Term condition = generateCondition();
      const Fragment other = generateBlock(depth - 1, isInLoop);
      return {
          std::format("IF({}) THEN {{ {} }} ELSE {{ {} }}", condition.text, body.text, other.text),
          [=](RoutineRun& run) { (takeBranch(condition, run) ? body : other).execute(run); }};
    }
    if (kind == 2) {
      return {std::format("FOR i := 1 TO 2 {{ a[i] := x + i; {} }}", body.text),
              [=](RoutineRun& run) {
                for (const unsigned i : {1U, 2U}) {
                  run.array[i] = (run.words[2] + i) % kWordValues;
                  run.finishStep();
                  body.execute(run);
                }
              }};
    }
    const Term count = generateVariable();
    const Term isPositive{"", 9,
                          [](RoutineRun& run) { return run.words[kCounterWord] != 0 ? 1U : 0U; }};
    return {std::format("n := {}; WHILE(n != 0) {{ {} n := n - 1 }}", count.text, body.text),
            [=](RoutineRun& run) {
              run.words[kCounterWord] = count.evaluate(run);
              for (run.finishStep(); takeBranch(isPositive, run); run.finishStep()) {
                body.execute(run);
                --run.words[kCounterWord];
              }
            }};
  }

  bool hasSecondRead_ = false;
  std::size_t declassificationCount_ = 0;
};

// NOLINTEND(misc-no-recursion)

bool doRunsLeak(const RoutineRun& first, const RoutineRun& second, bool observesOutput) {
  for (std::size_t step = 0; step < std::max(first.states.size(), second.states.size()); ++step) {
    const RoutineRun::State& a = first.states[std::min(step, first.states.size() - 1)];
    const RoutineRun::State& b = second.states[std::min(step, second.states.size() - 1)];
    if (!observesOutput && a.leakage != b.leakage) return true;
    const auto [restOfA, restOfB] = std::ranges::mismatch(a.declassified, b.declassified);
    if (restOfA != a.declassified.end() && restOfB != b.declassified.end()) return false;
    if (observesOutput && a.output != b.output) return true;
  }
  return false;
}

bool hasLeak(const Fragment& body, FlowProperty::Kind kind) {
  std::vector<RoutineRun> runs;
  for (unsigned input = 0; input < kWordValues * kWordValues * kWordValues; ++input) {
    RoutineRun& run = runs.emplace_back(input % kWordValues, input / kWordValues);
    run.words = {run.secret, run.publicStream % kWordValues};
    body.execute(run);
  }
  return std::ranges::any_of(runs, [&](const RoutineRun& first) {
    return std::ranges::any_of(runs, [&](const RoutineRun& second) {
      return (kind == FlowProperty::Kind::ObservationalDeterminism ||
              first.publicStream == second.publicStream) &&
             doRunsLeak(first, second, kind != FlowProperty::Kind::ConstantTime);
    });
  });
}

TEST(Routine, EachEngineAgreesWithAnEnumerationOfAllRuns) {
  using enum FlowProperty::Kind;
  std::map<std::pair<FlowProperty::Kind, bool>, std::size_t> verdictCounts;
  checkProperty(80, [&] {
    const Fragment body = RoutineGenerator().generateBlock(2, false);
    const std::string program = buildProgram(
        "h 2 l 2 x 2 o 2 n 2 a[4] 2\n"
        "FUNCTION negate_high(v 2) 2 { RETURN v[0] @ !v[1] }\n"
        "FUNCTION accumulate(VAR sum, v 2) { sum := sum + v }",
        "h <- READH(0); l <- READL(0); x := 0; o := 0; a := 0;\n" + body.text);
    for (const FlowProperty::Kind kind :
         {NonInterference, ConstantTime, ObservationalDeterminism}) {
      const bool leaks = hasLeak(body, kind);
      ++verdictCounts[{kind, leaks}];
      const Verdict expected = leaks ? Verdict::Fails : Verdict::Holds;
      const HyperResult result =
          tactus::hyper({.program = program, .property = FlowProperty{kind}});
      require(result.verdict == expected, program + result.formula + result.error.message);
      const HyperResult bySat = tactus::hyper(
          {.program = program, .property = FlowProperty{kind}, .limits = generateSatEngine()});
      require(bySat.verdict == expected, "SAT: " + program + bySat.formula + bySat.error.message);
      require(bySat.leak.has_value() == (leaks && kind == ConstantTime), program);
      require(tactus::hyper({program, result.formula}).verdict == expected,
              program + result.formula);
    }
  });
  for (const FlowProperty::Kind kind : {NonInterference, ConstantTime}) {
    EXPECT_GT((verdictCounts[{kind, true}]), 4);
    EXPECT_GT((verdictCounts[{kind, false}]), 4);
  }
}

}  // namespace
}  // namespace tactus::detail::test
