#include "english/ears_timing.hpp"

#include <format>
#include <vector>

#include "english/action_semantics.hpp"
#include "english/clause_syntax.hpp"
#include "english/durations.hpp"
#include "english/junctions.hpp"
#include "english/word_classes.hpp"
#include "logic/formula_builder.hpp"

namespace tactus::detail::english {
namespace {

// NOLINTBEGIN(misc-no-recursion): a condition in parentheses is a sentence, of bounded nesting

class TimingTranslator {
 public:
  TimingTranslator(const EarsAction& action, const Antecedent& antecedent,
                   std::string_view sentence, SentenceContext& context)
      : action_(action),
        timing_(action.timing),
        antecedent_(antecedent),
        sentence_(sentence),
        context_(context),
        formulas_(context.formulas) {}

  TimedResponse translate(logic::FormulaId literal) {
    const logic::FormulaId condition = antecedent_.formula;
    validateEnd();
    // "Shall load the table during startup" asks for one step of each startup.
    if (antecedent_.isPhase && timing_.kind == Timing::None && !action_.isProhibition() &&
        isMomentaryAction(action_.words)) {
      return {makeRisingEdge(condition),
              formulas_.make(Op::Until, {condition, conjoin(formulas_, condition, literal)})};
    }
    // At each step of a state, "before Q" would forbid Q.
    const bool needsRisingEdge = timing_.kind == Timing::Before && antecedent_.isEvent &&
                                 !antecedent_.hasMomentaryEvent && !action_.isProhibition();
    return {needsRisingEdge ? makeRisingEdge(condition) : condition, buildResponse(literal)};
  }

 private:
  using Op = logic::Op;
  using Timing = EarsTiming::Kind;

  [[noreturn]] void throwUnbounded() const {
    context_.throwError(
        "the event does not say how long this lasts; write 'while P, the S shall R', or add 'until "
        "Q'",
        action_.words[0].text);
  }

  void validateEnd() const {
    if (!antecedent_.isEvent || antecedent_.hasAfterCondition) return;
    // "Shall always beep" is about each event, but "shall always use port 80" about all later
    // steps.
    const bool lastsAlways = timing_.kind == Timing::Always && !action_.isProhibition() &&
                             hasWordClass(action_.words, 0, WordClass::PropertyVerb);
    if (antecedent_.hasMomentaryEvent &&
        (timing_.kind == Timing::None || timing_.kind == Timing::Always) &&
        (action_.isUnending || lastsAlways ||
         (action_.isProhibition() && containsExpression(action_.words, "again"))))
      throwUnbounded();
    for (const EarsCondition& condition : action_.conditions) {
      if (condition.kind != EarsCondition::Kind::Exception || !timing_.hasDuration() ||
          isStativeCondition(condition.clause) || condition.clause.size() == 1)
        continue;
      context_.throwError(
          "this event may occur after the first; write 'shall R until Q' or put a state first, as "
          "in 'while not Q'",
          condition.clause[0].text);
    }
  }

  [[nodiscard]] logic::FormulaId makeRisingEdge(logic::FormulaId f) const {
    return conjoin(formulas_, f, logic::makeNot(formulas_, formulas_.make(Op::Yesterday, {f})));
  }

  logic::FormulaId parseEndCondition() {
    std::vector<logic::FormulaId> alternatives;
    alternatives.reserve(timing_.clauses.size());
    for (const Tokens clause : timing_.clauses)
      alternatives.push_back(
          parseEarsCondition(clause, {sentence_, ClauseRole::Condition}, context_));
    return joinOperands(formulas_, Op::Or, alternatives);
  }

  void requireTrigger(bool hasTrigger) const {
    if (hasTrigger) return;
    context_.throwError(
        std::format("'{}' needs an event to count from; write 'when P, the S shall R "
                    "{} ...'",
                    timing_.location, timing_.location),
        timing_.location);
  }

  // "The flag shall remain set until Q" may count from the first step, or from each that sets it.
  void validateStart() const {
    if (antecedent_.isConditional()) return;
    const bool mayRecur =
        containsExpression(action_.words, "each,every,latch,be held,be deferred") ||
        matchExpression(action_.subject, 0, "a,an,any,each,every") > 0;
    if (!isInClass(getWord(action_.words, 0), WordClass::DurativeVerb) &&
        (action_.isNegated || !mayRecur)) {
      context_.notes.emplace_back(
          "'until' counts from the first step only; to count from each event, write 'when P, the S "
          "shall R until Q'");
      return;
    }
    context_.throwError(
        "this does not say when the state starts; write 'when P, the S shall remain R until Q' "
        "or, for the first step, 'the S shall be R until Q'",
        action_.words[0].text);
  }

  logic::FormulaId buildResponse(logic::FormulaId f) {
    if (action_.isProhibition() &&
        (timing_.kind == Timing::Every || timing_.kind == Timing::Eventually))
      context_.throwError("this timing has two readings after 'not'", timing_.location);
    switch (timing_.kind) {
      case Timing::None: break;
      case Timing::Immediately: return f;
      case Timing::Always:
        return antecedent_.hasAfterCondition ? formulas_.make(Op::Always, {f}) : f;
      case Timing::Eventually: return formulas_.make(Op::Eventually, {f});
      case Timing::Within:
        requireTrigger(antecedent_.isEvent ||
                       (antecedent_.formula != logic::kTrue && !hasStimulusObject(action_.words)));
        if (!action_.isProhibition()) return applyDeadline(f);
        return logic::makeNot(formulas_, applyDeadline(logic::makeNot(formulas_, f)));
      case Timing::For:
        requireTrigger(antecedent_.isEvent);
        return makeMinimumDuration(formulas_, f, timing_.duration);
      case Timing::Every: return applyPeriod(f);
      case Timing::Until:
        validateStart();
        return formulas_.make(Op::WeakUntil, {f, parseEndCondition()});
      case Timing::Before: return applyPrecedence(f);
    }
    return applyDefaultTiming(f);
  }

  logic::FormulaId applyDefaultTiming(logic::FormulaId f) {
    const bool isState = action_.isProhibition() || isStativeAction(action_.words);
    if (antecedent_.hasAfterCondition &&
        (isState || hasWordClass(action_.words, 0, WordClass::PropertyVerb) ||
         isCallResult(action_.subject, action_.words) || getWord(action_.subject, 0) == "any")) {
      return applyIndefinitely(f, action_.isProhibition() && antecedent_.conditionCount == 1);
    }
    const bool outlastsCondition =
        containsExpression(action_.words, "across,further,future,later,period,subsequent");
    const bool isPolicy = isState || hasWordClass(action_.words, 0, WordClass::RejectingVerb);
    const bool hasOnlyStates = antecedent_.isConditional() && !antecedent_.isEvent;
    const bool endsTooEarly = isPolicy ? antecedent_.hasMomentaryEvent : hasOnlyStates;
    if ((isState && antecedent_.changesMode) || (outlastsCondition && endsTooEarly)) {
      throwUnbounded();
    }
    if (antecedent_.hasMomentaryEvent && hasWordClass(action_.words, 0, WordClass::DurativeVerb) &&
        !action_.isProhibition()) {
      context_.notes.emplace_back(
          "the state is required only while the condition holds; to extend it, add 'until Q' or "
          "'for 2 s'");
    }
    const bool lastsWithCondition =
        !antecedent_.hasMomentaryEvent &&
        (mayDescribeState(action_.words) || isCallResult(action_.subject, action_.words) ||
         (antecedent_.isInterval && hasWordClass(action_.words, 0, WordClass::OutputVerb)));
    return antecedent_.isEvent && !isState && !lastsWithCondition
               ? formulas_.make(Op::Eventually, {f})
               : f;
  }

  // A prohibition after an event has no end, unless another condition may end it. A state, as in
  // "shall be idle", may be a passing one.
  [[nodiscard]] logic::FormulaId applyIndefinitely(logic::FormulaId f, bool isUnbounded) const {
    if (!isUnbounded) {
      context_.throwError(
          "'after' does not say how long this lasts; add 'until Q' or 'for 2 s', or write 'shall "
          "always' or 'shall never'",
          action_.words[0].text);
    }
    context_.notes.emplace_back(
        "the prohibition lasts for ever; to end it, add 'until Q' or 'for 2 s'");
    return formulas_.make(Op::Always, {f});
  }

  logic::FormulaId applyPrecedence(logic::FormulaId f) {
    const logic::FormulaId end = parseEndCondition();
    if (action_.isProhibition() && !antecedent_.isConditional())
      context_.throwError("write 'shall not R until Q'", timing_.location);
    if (action_.isProhibition()) return formulas_.make(Op::WeakUntil, {f, end});
    const logic::FormulaId notEnd = logic::makeNot(formulas_, end);
    const logic::FormulaId actionInTime = formulas_.make(Op::And, {f, notEnd});
    // In a state, "shall warn before deleting" asks for nothing if nothing is deleted.
    const bool isGuard =
        !antecedent_.hasMomentaryEvent &&
        (matchExpression(action_.words, 0, "ask,confirm,prompt,require,validate,verify,warn") > 0 ||
         matchExpression(
             action_.words, 0,
             "display a confirmation,display a warning,show a confirmation,show a warning") > 0);
    // In a state, "shall check each job before it runs" is about more than the first job.
    if (antecedent_.isEvent &&
        (antecedent_.hasMomentaryEvent || !containsExpression(action_.words, "each,every")))
      return formulas_.make(isGuard ? Op::WeakUntil : Op::Until, {notEnd, actionInTime});
    // In "each job shall be checked before it runs", one occurrence would not suffice.
    const Tokens clause = timing_.clauses[0];
    const bool isRepeated = matchExpression(action_.subject, 0, "a,all,an,any,each,every") > 0 ||
                            containsExpression(action_.words, "all,any,each,every");
    requireTrigger(!antecedent_.isConditional() && !isRepeated &&
                   containsExpression(clause, "is,are"));
    context_.notes.emplace_back(
        "'before' applies to the first occurrence only; for each, write 'when P, the S shall R "
        "before Q'");
    return formulas_.make(Op::WeakUntil, {notEnd, actionInTime});
  }

  [[nodiscard]] logic::FormulaId applyDeadline(logic::FormulaId f) const {
    Duration duration = timing_.duration;
    if (timing_.isStrict && duration.isTime)
      return logic::makeNot(formulas_,
                            makeMinimumDuration(formulas_, logic::makeNot(formulas_, f), duration));
    if (timing_.isStrict) --duration.amount;
    return makeWithin(formulas_, f, duration);
  }

  // The repetition ends with the condition.
  [[nodiscard]] logic::FormulaId applyPeriod(logic::FormulaId f) const {
    if (antecedent_.hasMomentaryEvent) {
      context_.throwError(
          "an event does not say when the repetition ends; write 'while P, the S shall "
          "R every 2 s'",
          timing_.location);
    }
    if (antecedent_.formula != logic::kTrue)
      f = formulas_.make(Op::Or, {f, logic::makeNot(formulas_, antecedent_.formula)});
    if (timing_.hasTolerance)
      context_.notes.emplace_back(
          "only the upper end of the tolerance applies, so a shorter period meets the requirement");
    Duration gap = timing_.duration;
    if (!gap.isTime) --gap.amount;
    return makeWithin(formulas_, f, gap);
  }

  const EarsAction& action_;
  const EarsTiming& timing_;
  const Antecedent& antecedent_;
  std::string_view sentence_;
  SentenceContext& context_;
  logic::FormulaManager& formulas_;
};

}  // namespace

TimedResponse applyTiming(const EarsAction& action, logic::FormulaId literal,
                          const Antecedent& antecedent, std::string_view sentence,
                          SentenceContext& context) {
  return TimingTranslator(action, antecedent, sentence, context).translate(literal);
}

// NOLINTEND(misc-no-recursion)

}  // namespace tactus::detail::english
