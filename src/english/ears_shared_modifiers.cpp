#include "english/ears_shared_modifiers.hpp"

#include <algorithm>

#include "english/action_semantics.hpp"
#include "english/clause_syntax.hpp"
#include "english/ears_modifiers.hpp"
#include "english/word_classes.hpp"

namespace tactus::detail::english {
namespace {

// Whether the condition of `last` reads as that of `earlier` too, as in "shall A and B when P". In
// "receive a job and run it if P", the second action depends on the first.
bool mayShareCondition(std::span<const EarsAction> earlier, const EarsAction& last) {
  const bool isRestriction = last.conditions[0].isRestriction() && !last.isNegated;
  const EarsAction& first = earlier[0];
  return earlier.size() == 1 &&
         (first.isNegated || first.words.size() == 1 || isReaction(first.words)) &&
         !first.timing.hasEndCondition() && !last.followsCommaAndJunction && !isRestriction &&
         !hasWordClass(last.words, 1, WordClass::Pronoun) &&
         !isEllipticalClause(last.conditions[0].clause);
}

// As in "shall A if P, and shall B", "shall detect a stall and stop" and "shall stop and shall not
// start until Q", where the plain action would be required at every step.
void validatePlainActions(const EarsStructure& structure, const SentenceContext& context) {
  const auto hasTrigger = [](const EarsAction& action) {
    return !action.conditions.empty() || action.timing.hasEndCondition() ||
           getWord(action.words, 0) == "detect";
  };
  if (!structure.conditions.empty() || std::ranges::none_of(structure.actions, hasTrigger)) return;
  for (const EarsAction& action : structure.actions) {
    const bool isLast = &action == &structure.actions.back();
    // As in "and shall not warn for repeated writes".
    const bool hasOwnScope = action.isNegated && containsExpression(action.words, "for,from");
    const bool hasOtherSubject = action.subject.data() != structure.actions.back().subject.data();
    if (hasTrigger(action) || hasOwnScope ||
        (!isLast && !hasOtherSubject && (action.isNegated || !isReaction(action.words))))
      continue;
    context.throwError("the condition of another action may apply to it too; put it first",
                       action.words[0].text);
  }
}

void shareTiming(EarsAction& action, const EarsAction& last, const SentenceContext& context) {
  const TimingKind kind = last.timing.kind;
  if (!last.isDisjunct && !action.isNegated) {
    // A state needs no deadline. In "enter standby and ignore commands until P", only it can last.
    if (kind == TimingKind::Within && hasWordClass(action.words, 0, WordClass::DurativeVerb))
      return;
    if (kind == TimingKind::Until && isStativeAction(last.words) &&
        matchExpression(action.words, 0, "enter,log,notify,raise,transition") > 0)
      return;
    if (kind != TimingKind::Within) {
      context.throwError(
          "this may apply to the last action or to all; repeat 'shall' for the last "
          "alone, or repeat the timing",
          last.timing.location);
    }
  }
  action.timing = last.timing;
}

}  // namespace

bool isContinuation(const EarsAction& previous, const EarsAction& action) {
  const bool hasEnd =
      action.timing.kind == TimingKind::Until || action.timing.kind == TimingKind::For;
  const bool isOneStep =
      previous.timing.kind == TimingKind::None || previous.timing.kind == TimingKind::Within;
  const bool followsDeadline =
      previous.timing.kind == TimingKind::Within && action.timing.kind == TimingKind::None;
  return ((hasEnd && isOneStep) || followsDeadline) &&
         matchExpression(action.words, 0, "hold it,hold them,keep it,keep them,remain,stay") > 0 &&
         action.subject.data() == previous.subject.data() && !action.isNegated &&
         !action.isDisjunct && !action.isSuccessor && action.conditions.empty() &&
         std::ranges::none_of(previous.conditions, &EarsCondition::isRestriction) &&
         !previous.isProhibition() && !previous.isDisjunct && !isStativeAction(previous.words);
}

void addStimulusCondition(EarsAction& action, std::span<const EarsCondition> leadingConditions,
                          const SentenceContext& context) {
  const std::size_t count =
      matchExpression(action.words, 0, "acknowledge,detect,react to,reply to,respond to");
  const Tokens object = action.words.subspan(count);
  if (count == 0 || object.empty() || action.timing.kind != TimingKind::Within || action.isNegated)
    return;
  // After "when P", an indefinite object is a second event, which the translator rejects.
  const bool isNewEvent = matchExpression(object, 0, "a,an,any,each,every") > 0;
  const auto isOtherEvent = [&](const EarsCondition& condition) {
    return condition.isReference && condition.clause.size() > 1 &&
           !containsExpression(condition.clause, "detection,it,its,receipt,receiving,reception") &&
           !std::ranges::contains(condition.clause, object.back().spelling,
                                  &EnglishToken::spelling);
  };
  const bool hasTwoEvents = isNewEvent && std::ranges::any_of(action.conditions, isOtherEvent);
  if ((std::ranges::any_of(action.conditions, &EarsCondition::isEvent) && !hasTwoEvents) ||
      (std::ranges::any_of(leadingConditions, &EarsCondition::isEvent) && !isNewEvent))
    return;
  if (containsExpression(object, "and,with,by,using,via")) {
    context.throwError(
        "it is unclear which event this counts from; write 'when P, the S shall R within 2 s'",
        action.timing.location);
  }
  action.conditions.push_back(
      {.kind = ConditionKind::Event, .clause = object, .isReference = true});
}

void shareModifiers(EarsStructure& structure, std::size_t firstAction,
                    const SentenceContext& context) {
  const EarsAction& last = structure.actions.back();
  const auto earlier =
      std::span(structure.actions).subspan(firstAction, structure.actions.size() - firstAction - 1);
  const bool isLastConditional = !earlier.empty() && !last.conditions.empty();
  // In "shall monitor the fan and stop it if P", the observation needs no trigger.
  if (isLastConditional && !last.isDisjunct && earlier.size() == 1 &&
      hasWordClass(earlier[0].words, 0, WordClass::ObservationVerb))
    return;
  const bool sharesConditions = std::ranges::all_of(
      earlier, [](const EarsAction& action) { return action.conditions.empty(); });
  const bool sharesTiming =
      (last.timing.hasDuration() || last.timing.hasEndCondition()) && !last.isContinuation &&
      std::ranges::all_of(
          earlier, [](const EarsAction& action) { return action.timing.kind == TimingKind::None; });
  if (sharesConditions && isLastConditional &&
      (!structure.conditions.empty() || !mayShareCondition(earlier, last))) {
    context.throwError(
        "this condition may apply to the last action or to all; put it first, or "
        "repeat 'shall' for the last alone",
        last.conditions[0].clause[0].text);
  }
  for (EarsAction& action : earlier) {
    if (sharesConditions) action.conditions = last.conditions;
    if (sharesTiming) shareTiming(action, last, context);
  }
  validatePlainActions(structure, context);
}

}  // namespace tactus::detail::english
