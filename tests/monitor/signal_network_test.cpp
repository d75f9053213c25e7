// Violations and bounds in time, against the definition of each operator in three-valued logic.
#include <gmock/gmock.h>

#include <algorithm>
#include <format>
#include <set>

#include "helpers/formulas.hpp"
#include "helpers/property.hpp"
#include "helpers/words.hpp"
#include "logic/parser.hpp"
#include "logic/time_bounds.hpp"
#include "tactus/monitor.hpp"

namespace tactus::detail::test {
namespace {

// False, unknown and true are -1, 0 and 1.
class TimedOracle {
 public:
  TimedOracle(const std::string& text, const Word& word, std::vector<std::int64_t> seconds,
              bool isComplete)
      : word_(word), seconds_(std::move(seconds)), isComplete_(isComplete) {
    fixture_.parse("p & q");
    root_ = logic::toExtendedNormalForm(
        fixture_.formulas,
        logic::parseFormula(text, fixture_.formulas, fixture_.budget, {.acceptsTimeUnits = true})
            .formula,
        true, fixture_.budget);
  }

  std::set<std::uint64_t> listSteps(int value) {
    std::set<std::uint64_t> steps;
    for (std::size_t step = 0; step < seconds_.size(); ++step) {
      if (evaluate(root_, step) == value) steps.insert(step + 1);
    }
    return steps;
  }

 private:
  // NOLINTBEGIN(misc-no-recursion): the formulas are small
  int evaluate(logic::FormulaId f, std::size_t step) {
    const logic::Op op = fixture_.formulas.getOp(f);
    if (op == logic::Op::Atom)
      return (word_.letters[step] >> base::toIndex(fixture_.formulas.getAtom(f))) % 2 == 1 ? 1 : -1;
    if (logic::isTemporal(op)) return evaluateTemporal(f, step);
    if (op == logic::Op::Not) return -evaluate(fixture_.formulas.getFirstOperand(f), step);
    const int sign = op == logic::Op::And || op == logic::Op::True ? 1 : -1;
    int value = 1;
    for (const logic::FormulaId operand : fixture_.formulas.getOperands(f))
      value = std::min(value, sign * evaluate(operand, step));
    return sign * value;
  }

  // Each is an until, or with the sign -1 its dual.
  int evaluateTemporal(logic::FormulaId f, std::size_t step) {
    const logic::Op op = fixture_.formulas.getOp(f);
    const bool isUntil =
        op == logic::Op::WeakUntil || (logic::isStrong(op) && op != logic::Op::StrongRelease);
    const int sign = isUntil ? 1 : -1;
    const logic::StepBounds bounds = fixture_.formulas.getBounds(f);
    const std::int64_t unit = std::max<std::int64_t>(bounds.unit / logic::kNanosecondsPerSecond, 1);
    const auto getDistance = [&](std::size_t other) {
      return std::abs(bounds.unit > 0 ? seconds_[other] - seconds_[step]
                                      : static_cast<std::int64_t>(other - step));
    };
    int value = -1;
    int invariant = 1;
    for (std::size_t other = step; other < seconds_.size(); logic::isPast(op) ? --other : ++other) {
      if (getDistance(other) > bounds.last * unit) return sign * value;
      if (getDistance(other) >= bounds.first * unit)
        value = std::max(
            value,
            std::min(invariant, sign * evaluate(fixture_.formulas.getLastOperand(f), other)));
      if (logic::isInfix(op))
        invariant =
            std::min(invariant, sign * evaluate(fixture_.formulas.getFirstOperand(f), other));
    }
    const bool isWindowClosed = bounds.unit == 0 && getDistance(seconds_.size()) > bounds.last;
    if (logic::isPast(op) || isWindowClosed) return sign * value;
    const int valueAtEnd = op == logic::Op::WeakUntil || op == logic::Op::StrongRelease ? 1 : -1;
    return sign * std::max(value, std::min(invariant, isComplete_ ? valueAtEnd : 0));
  }
  // NOLINTEND(misc-no-recursion)

  FormulaFixture fixture_;
  const Word& word_;
  std::vector<std::int64_t> seconds_;
  bool isComplete_;
  logic::FormulaId root_ = logic::kTrue;
};

// NOLINTNEXTLINE(misc-no-recursion): `size` decreases
std::string generateTimedLtl(std::size_t size) {
  if (size == 0) return generateElement({"p", "q", "~p", "~q"});
  const std::size_t first = generateBelow(3);
  const std::string unit = generateElement({"s", "s", ""});
  const std::string bounds = generateElement(
      {std::string(), std::format("[{0}{1},{2}{1}]", first, unit, first + generateBelow(4)),
       std::format("[0,{}s]", generateBelow(4)), std::format("[{}{},inf]", first, unit)});
  const std::size_t leftSize = generateBelow(size);
  const std::string right = "(" + generateTimedLtl(size - 1 - leftSize) + ")";
  const std::size_t kind = generateBelow(5);
  if (kind < 2) return generateElement({"F", "G", "O", "H"}) + bounds + right;
  if (kind == 2) return generateElement({"X", "wX", "Y", "Z"}) + right;
  return std::format("({}) {} {}", generateTimedLtl(leftSize),
                     kind == 3 ? generateElement({"U", "R", "S", "T"}) + bounds
                               : generateElement({"&", "|", "<->", "W", "M"}),
                     right);
}

std::set<std::uint64_t> listViolatedSteps(const MonitorResult& result) {
  std::set<std::uint64_t> steps;
  for (const TraceViolation& violation : result.violations) {
    for (std::uint64_t step = violation.first.step; step <= violation.last.step; ++step)
      steps.insert(step);
  }
  return steps;
}

// The steps and times of the violations and of the pending obligations.
std::string listTimes(const MonitorResult& result) {
  std::string text;
  for (const auto& [requirement, first, last] : result.violations)
    text += std::format("{} {} to {} {}\n", first.step, first.time, last.step, last.time);
  for (const PendingObligation& obligation : result.pending)
    text += std::format("since {}\n", obligation.since.value_or(TracePosition()).time);
  return text;
}

// Feeds the steps of a random trace one by one with frequent compactions, and as one block.
void checkAgainstOracle(const std::string& text, bool isInvariant, std::size_t maxLength) {
  const bool isFinite = generateBelow(2) == 0;
  Word word = generateWord(true, maxLength);
  // An atom that keeps its value for long leaves unbounded operators pending.
  const std::size_t mask = generateElement({0U, 2U});
  const std::size_t constantLength =
      word.letters.size() - generateBelow(std::min(word.letters.size(), 4UZ));
  for (std::size_t step = 0; step < constantLength; ++step) word.letters[step] &= ~mask;
  MonitorRequest request{
      .specification = {.text = isInvariant ? "G(" + text + ")" : text, .isFinite = isFinite},
      .traceText = "time,p,q\n",
      .listsAllViolations = true};
  MonitorRequest compacting = request;
  compacting.limits.options = {{"monitor.compaction-steps", 1}};
  Monitor stepwise(compacting);
  std::vector<std::int64_t> seconds;
  for (const std::size_t letter : word.letters) {
    seconds.push_back((seconds.empty() ? 5 : seconds.back()) + generateElement({0, 1, 1, 2, 5}));
    request.traceText += std::format("{},{},{}\n", seconds.back(), letter % 2, letter / 2);
    stepwise.addStep({{"time", seconds.back()}, {"p", letter % 2 == 1}, {"q", letter >= 2}});
  }
  stepwise.finishTrace();
  const MonitorResult actual = stepwise.getResult();
  const MonitorResult expected = tactus::monitor(request);
  const std::string description = text + "\n" + request.traceText + expected.error.message;
  require(actual.verdict == expected.verdict && actual.step == expected.step, description);
  require(listTimes(actual) == listTimes(expected), "stepwise: " + description);
  if (!isInvariant) return;
  TimedOracle oracle(text, word, seconds, isFinite);
  require(listViolatedSteps(actual) == oracle.listSteps(-1), description);
  const std::set<std::uint64_t> unknownSteps = oracle.listSteps(0);
  require(actual.pending.empty() == unknownSteps.empty(), "pending: " + description);
  if (!unknownSteps.empty())
    require(actual.pending[0].since.value_or(TracePosition()).step == *unknownSteps.begin(),
            description);
}

TEST(SignalNetwork, ViolationsAgreeWithTheDefinitionHoweverTheStepsArrive) {
  checkProperty(1500, [] {
    const std::string body = "(" + generateTimedLtl(1 + generateBelow(5)) + ")";
    checkAgainstOracle(generateElement({"O[0,0s]" + body, body + " & H[0,0s] true"}),
                       generateBelow(5) > 0, 14);
  });
}

TEST(SignalNetwork, CompactionPreservesTheViolationsOfPendingSteps) {
  checkProperty(700, [] {
    std::string text = generateTimedLtl(1 + generateBelow(4));
    // Each `q` becomes an operator that the last steps decide.
    for (std::size_t index = text.size(); index-- > 0;) {
      if (text[index] == 'q')
        text.replace(index, 1,
                     generateElement({"(F q)", "(p & F q)", "(~q U (p & q))", "(p | G ~q)"}));
    }
    checkAgainstOracle("O[0,0s](" + text + ")", generateBelow(5) > 0, 24);
  });
}

TEST(SignalNetwork, PendingTriggersBeyondTheListAreCounted) {
  std::string log = "a,b,y,z\n";
  for (int run = 0; run < 100'500; ++run) log += "1,0,0,0\n0,1,0,0\n0,0,0,0\n";
  const MonitorResult result = tactus::monitor(
      {.specification = {.text = "G((a | b) -> (a & F y) | (b & F z))", .isFinite = true},
       .traceText = log,
       .format = TraceFormat::Csv,
       .listsAllViolations = true});
  ASSERT_EQ(result.violations.size(), 100'000);
  EXPECT_EQ(result.unlistedViolationCount, 500);
  EXPECT_EQ(result.violations.back().first.line, 299'999);
  EXPECT_EQ(result.violations.back().last.line, 300'000);
}

TEST(SignalNetwork, AViolationKeepsItsLocationLongAfterItsStep) {
  std::string log = "time,start,ok,done\n# comment\n0.5,0,1,0\n1.5,1,1,0\n";
  for (int row = 2; row < 200'000; ++row) log += std::format("{},0,1,0\n", row);
  const MonitorResult result = tactus::monitor({.specification = {"G(start -> (ok U done))"},
                                                .traceText = log + "200000,0,0,0\n",
                                                .format = TraceFormat::Csv,
                                                .listsAllViolations = true});
  ASSERT_EQ(result.violations.size(), 1);
  EXPECT_EQ(result.violations[0].first.line, 4);
  EXPECT_EQ(result.violations[0].first.time, "1.5");
  EXPECT_EQ(result.time, "200000");
}

}  // namespace
}  // namespace tactus::detail::test
