#include "english/durations.hpp"

#include <algorithm>
#include <cstdint>
#include <format>
#include <string>
#include <string_view>

#include "english/lexicon.hpp"
#include "logic/time_bounds.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::english {
namespace {

logic::FormulaId buildNextChain(logic::FormulaManager& formulas, logic::Op junction,
                                logic::FormulaId f, std::int64_t stepCount) {
  logic::FormulaId chain = f;
  for (; stepCount > 0; --stepCount)
    chain = formulas.make(junction, {f, formulas.make(logic::Op::Next, {chain})});
  return chain;
}

// `matchDuration` has checked the limits of `makeTimeBounds`.
logic::StepBounds makeLowerBound(Duration duration) {
  if (!duration.isTime) return {.first = static_cast<std::uint32_t>(duration.amount - 1)};
  return logic::makeTimeBounds(duration.amount, std::nullopt).value_or(logic::StepBounds());
}

std::optional<DurationMatch> matchTime(Tokens tokens, std::size_t index) {
  std::string spelling(getWord(tokens, index));
  if (const std::optional<std::size_t> number = parseNumberToken(tokens[index]))
    spelling = std::to_string(*number);
  if (spelling == "a" || spelling == "an") spelling = "1";
  if (!startsWithDigit(spelling)) return std::nullopt;
  const bool hasSeparateUnit = endsWithDigit(spelling);
  if (hasSeparateUnit) spelling += getWord(tokens, index + 1);
  std::string_view rest = spelling;
  const std::optional<std::int64_t> time = logic::takeDuration(rest);
  if (!time || !rest.empty()) return std::nullopt;
  return DurationMatch{{*time, true}, index + (hasSeparateUnit ? 2 : 1)};
}

// At least `duration` from now. Unlike in `makeLowerBound`, the current step does not count.
logic::StepBounds makeMinimumDistance(Duration duration) {
  if (!duration.isTime) ++duration.amount;
  return makeLowerBound(duration);
}

}  // namespace

std::optional<DurationMatch> matchDuration(Tokens tokens, std::size_t index,
                                           const SentenceContext& context) {
  if (index >= tokens.size()) return std::nullopt;
  const std::string_view location = tokens[index].text;
  std::optional<DurationMatch> match = matchTime(tokens, index);
  // As in "1 minute 30 seconds".
  if (match && startsWithDigit(getWord(tokens, match->end))) {
    const std::optional<DurationMatch> remainder = matchTime(tokens, match->end);
    if (remainder && remainder->duration.amount < match->duration.amount &&
        match->duration.amount <= logic::kMaxDuration)
      match = {{match->duration.amount + remainder->duration.amount, true}, remainder->end};
  }
  if (match && match->duration.amount > logic::kMaxDuration)
    context.throwError("this duration exceeds the limit of a billion seconds", location);
  const std::optional<std::size_t> count = parseNumberToken(tokens[index]);
  const std::size_t unitWordCount = matchExpression(
      tokens, index + 1, "step,steps,tick,ticks,clock cycle,clock cycles,clock tick,clock ticks");
  if (count && unitWordCount > 0) {
    if (*count > kMaxStepCount) {
      context.throwError(std::format("the step count {} exceeds the limit {}",
                                     text::abbreviateText(location), kMaxStepCount),
                         location);
    }
    match = {{static_cast<std::int64_t>(*count), false}, index + 1 + unitWordCount};
  }
  if (match && match->duration.amount == 0 && getWord(tokens, index - 1) != "within")
    context.throwError("this duration is 0, but must be at least 1 step or 1 ns", location);
  return match;
}

logic::FormulaId makeWithin(logic::FormulaManager& formulas, logic::FormulaId f,
                            Duration duration) {
  if (!duration.isTime) return buildNextChain(formulas, logic::Op::Or, f, duration.amount);
  return formulas.makeBounded(
      logic::Op::Eventually,
      logic::makeTimeBounds(0, duration.amount).value_or(logic::StepBounds()), {f});
}

// G[0,2s] would include a step at exactly 2 s.
logic::FormulaId makeMinimumDuration(logic::FormulaManager& formulas, logic::FormulaId f,
                                     Duration duration) {
  if (!duration.isTime) return buildNextChain(formulas, logic::Op::And, f, duration.amount - 1);
  return formulas.makeBounded(logic::Op::Until, makeLowerBound(duration), {f, logic::kTrue});
}

// H[0,2s] would also hold on a trace that is shorter than 2 s.
logic::FormulaId makePastMinimumDuration(logic::FormulaManager& formulas, logic::FormulaId f,
                                         Duration duration) {
  if (!duration.isTime && duration.amount == 1) return f;
  return formulas.makeBounded(logic::Op::Since, makeLowerBound(duration), {f, f});
}

// Bounds are inclusive, but the step before the earliest one of a window lies outside it.
logic::FormulaId makePastExceededDuration(logic::FormulaManager& formulas, logic::FormulaId f,
                                          Duration duration) {
  if (!duration.isTime) return makePastMinimumDuration(formulas, f, {duration.amount + 1, false});
  const logic::StepBounds window =
      logic::makeTimeBounds(0, duration.amount).value_or(logic::StepBounds());
  return formulas.make(logic::Op::And,
                       {f, formulas.makeBounded(logic::Op::Historically, window,
                                                {formulas.make(logic::Op::Yesterday, {f})})});
}

logic::FormulaId makeHeldThroughout(logic::FormulaManager& formulas, logic::FormulaId f,
                                    Duration duration) {
  const logic::StepBounds window =
      duration.isTime ? logic::makeTimeBounds(0, duration.amount).value_or(logic::StepBounds())
                      : logic::StepBounds{0, static_cast<std::uint32_t>(duration.amount)};
  return formulas.make(
      logic::Op::And,
      {formulas.makeBounded(logic::Op::Historically, window, {f}),
       formulas.makeBounded(logic::Op::Once, makeMinimumDistance(duration), {logic::kTrue})});
}

logic::FormulaId makeHeldSince(logic::FormulaManager& formulas, logic::FormulaId f,
                               logic::FormulaId start, Duration duration) {
  return formulas.makeBounded(logic::Op::Since, makeMinimumDistance(duration),
                              {f, formulas.make(logic::Op::And, {start, f})});
}

std::optional<std::size_t> countNextSteps(const logic::FormulaManager& formulas,
                                          logic::FormulaId f) {
  const auto operands = formulas.getOperands(f);
  const auto isNextOf = [&](logic::FormulaId earlier, logic::FormulaId later) {
    return formulas.getOp(later) == logic::Op::Next && formulas.getFirstOperand(later) == earlier;
  };
  if (std::equal(operands.begin(), operands.end() - 1, operands.begin() + 1, isNextOf))
    return operands.size() - 1;
  std::size_t steps = 0;
  for (logic::FormulaId rest = f; rest != operands[0]; ++steps) {
    if (formulas.getOp(rest) != formulas.getOp(f) || formulas.getOperands(rest).size() != 2 ||
        formulas.getFirstOperand(rest) != operands[0] ||
        formulas.getOp(formulas.getLastOperand(rest)) != logic::Op::Next) {
      return std::nullopt;
    }
    rest = formulas.getFirstOperand(formulas.getLastOperand(rest));
  }
  return steps;
}

}  // namespace tactus::detail::english
