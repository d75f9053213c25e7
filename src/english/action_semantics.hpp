// Infers from the words of an EARS action or condition whether it lasts, and whether a subject is
// its action's trigger.
#pragma once

#include "english/tokenizer.hpp"

namespace tactus::detail::english {

// Whether the action lasts, so that doing it at one later step would not meet the requirement.
bool isStativeAction(Tokens action);
// Whether the action lasts if its condition does, as in "shall be disabled" and "shall reject all
// orders".
bool mayDescribeState(Tokens action);
// Whether the action is complete at one step, as "load the table" is, unlike "display a logo".
bool isMomentaryAction(Tokens action);
// As in "the form is invalid", but not in "the form is submitted".
bool isStativeCondition(Tokens clause);
// As in "the list is loading" and "the form is being sent".
bool isProgressiveCondition(Tokens clause);

// Whether the object of the action may be its trigger, as in "report a failure".
bool hasStimulusObject(Tokens action);

// As in "`pop()` shall return 0", which is about each call.
bool isCallResult(Tokens subject, Tokens action);

// Whether the action makes no sense without a trigger, as "abort the job" does.
bool isReaction(Tokens action);
// Whether `subject` is an occurrence that causes `action`, as in "a new request shall cancel the
// job". `isConditional` is whether the sentence has a condition.
bool isTriggeringSubject(Tokens subject, Tokens action, bool isConditional);

}  // namespace tactus::detail::english
