#include "english/ears_attachment.hpp"

#include <optional>

#include "english/action_semantics.hpp"
#include "english/clause_syntax.hpp"
#include "english/comparison_phrase.hpp"
#include "english/ears_action_boundaries.hpp"
#include "english/ears_action_shape.hpp"
#include "english/ears_modifiers.hpp"
#include "english/word_classes.hpp"

namespace tactus::detail::english {
namespace {

// As in "set a timer for 2 s" and "ask the user to wait for 2 s".
bool mayBeOtherDuration(Tokens action) {
  const bool createsObject =
      matchExpression(action, 0, "arm,create,generate,issue,program,restart,schedule,set,start") >
          0 &&
      matchExpression(action, action.size() - 1,
                      "certificate,code,countdown,key,lease,link,reminder,session,timeout,timer,"
                      "token,watchdog") > 0;
  return createsObject ||
         (action.size() > 3 && getWord(action, action.size() - 2) == "to" &&
          hasWordClass(action, action.size() - 1, WordClass::ActivityVerb)) ||
         (matchExpression(action, 0, "ask,instruct,prompt,tell") > 0 &&
          containsExpression(action, "to"));
}

// Whether "within" may give a window or a tolerance, as in "ignore presses within 2 s" and "remain
// within 2 s".
bool mayBeOtherDeadline(Tokens action) {
  const std::size_t last = action.size() - 1;
  const bool isTolerance =
      matchExpression(action, 0, "be,remain,stay") == action.size() ||
      (matchExpression(action, 0, "keep,maintain") > 0 && !isStateWord(getWord(action, last)));
  const bool describesObject =
      getWord(action, last) == "due" ||
      ((isPastParticiple(getWord(action, last)) || getWord(action, last).ends_with("ing")) &&
       last > 1 && hasSuffixS(getWord(action, last - 1)));
  return isTolerance || describesObject || containsExpression(action, "further") ||
         (getWord(action, 1) == "no" && !containsExpression(action, "than")) ||
         matchExpression(action, 0, "allow,ignore,permit,prevent") > 0;
}

// As in "show the days until expiry".
bool mayEndOtherInterval(Tokens action, const ActionShape& shape) {
  return shape.hasParticiple || shape.hasGerund || shape.hasPurpose ||
         matchExpression(action, 0, "prefer,recommend,suggest") > 0 ||
         matchExpression(
             action, action.size() - 1,
             "countdown,date,day,days,distance,hours,left,minutes,remaining,seconds,time") > 0;
}

// As in "restore the state before the fault" and "require it to be set before P". `clause` follows
// "before".
bool mayPrecedeOtherEvent(Tokens action, Tokens clause) {
  return containsExpression(clause, "was,were") ||
         (matchExpression(action, 0, "restore,resume,revert") > 0 && getWord(clause, 0) == "the") ||
         (hasWordClass(action, 0, WordClass::ControlVerb) && containsExpression(action, "to"));
}

bool mayTimePart(const EarsCursor& cursor, Tokens action, const TimingMatch& match,
                 bool hasLeadingCondition) {
  const ActionShape shape = analyzeAction(action);
  const bool hasParts = shape.hasSupplement || shape.hasSecondVerb;
  // "Within 2 s of P" is also a condition.
  const bool mayStartLastVerb =
      cursor.match(match.end, kReferenceWords) > 0 && shape.hasSecondVerb &&
      (containsComma(action) || (!hasLeadingCondition && !isReaction(action)));
  switch (match.timing.kind) {
    case TimingKind::For: return hasParts || mayBeOtherDuration(action);
    case TimingKind::Every: return hasParts;
    case TimingKind::Until: return hasParts || mayEndOtherInterval(action, shape);
    case TimingKind::Before:
      return hasParts || mayEndOtherInterval(action, shape) ||
             mayPrecedeOtherEvent(action, cursor.tokens.subspan(match.end));
    default: return mayStartLastVerb;
  }
}

// As in "check if P" and "store the time when P".
bool isComplementNext(const EarsCursor& cursor, Tokens action) {
  const std::size_t index = cursor.currentIndex;
  if (cursor.match(index, "if,when") == 0) return false;
  const bool followsVerb =
      (hasWordClass(action, action.size() - 1, WordClass::ComplementVerb) ||
       (action.size() == 1 && hasWordClass(action, 0, WordClass::ObservationVerb))) &&
      (action.size() == 1 || cursor.match(index - 2, "and,be,or,to") > 0) &&
      cursor.match(index - action.size(), "detect when,indicate when,report when,show when") == 0;
  return followsVerb ||
         cursor.match(
             index - 1,
             "asking,checking,choose,decide,determining,indicating,showing,specify,specifying") >
             0 ||
         (cursor.match(index, "when") > 0 &&
          (cursor.match(index - 1, "date,day,instant,moment,time,timestamp") > 0 ||
           (!isReaction(action) && containsExpression(action, "the time")))) ||
         cursor.match(index + 1,
                      "compared to,compared with,measured at,measured by,measured with") > 0;
}

// A condition is certain to cover the whole of `action` only if that has one verb and one object,
// or a first verb that needs a trigger.
bool mayQualifyLastPart(const EarsCursor& cursor, std::size_t start, Tokens action,
                        bool hasLeadingCondition) {
  const std::size_t index = cursor.currentIndex;
  const ActionShape shape = analyzeAction(action);
  const bool takesNoun = cursor.match(index, "after,during,on,upon") > 0;
  const bool endsWithParticiple = isStateWord(getWord(cursor.tokens, index - 1));
  // As in "queue it for retry when P".
  const bool expectsClause = (containsExpression(action, "for") &&
                              cursor.match(index - 1, "later,lookup,processing,retry,use") > 0);
  if (expectsClause || shape.hasSupplement || shape.hasPurpose || shape.hasGerund ||
      (shape.hasParticiple && (takesNoun || endsWithParticiple)) ||
      (cursor.match(index, "after") > 0 && containsExpression(action, "edge,next cycle,only")) ||
      (hasWordClass(action, 0, WordClass::CapabilityVerb) &&
       containsExpression(action, takesNoun ? "capable,with" : "capable")))
    return true;
  if (!shape.hasConjunct) return false;
  // A restriction forbids the action, whichever conjunct it has.
  if (cursor.match(index, "only") > 0) return shape.mayHaveSecondVerb;
  const bool isNegated = cursor.match(start - 1, "never,not") > 0;
  // As in "show the image or a placeholder if there is none".
  const bool hasAlternative = containsExpression(action, "or a,or an,or the") ||
                              containsExpression(action.first(findExpression(action, "or")), "on");
  if (isEllipticalClause(cursor.tokens.subspan(index + 1)) ||
      cursor.match(index + 1, "one exists,one is") > 0 ||
      (containsExpression(action, "or") && hasAlternative && !isNegated))
    return true;
  if (shape.mayHaveSecondVerb) return hasLeadingCondition || !isReaction(action);
  // As in "show each item with its name and an icon if it has one".
  return !isReaction(action) && !isNegated &&
         containsExpression(action, "each,every,including,with");
}

}  // namespace

void validateAttachment(const EarsCursor& cursor, std::size_t start, Tokens action,
                        bool hasLeadingCondition) {
  const std::size_t index = cursor.currentIndex;
  const std::optional<TimingMatch> timing = matchTiming(cursor, index);
  if (timing && timing->timing.kind == TimingKind::Every &&
      (cursor.match(index - 1, "approximately,around,roughly,to") > 0 ||
       containsExpression(action,
                          "at most,fewer than,less than,limit each,maximum of,more than,up to")))
    cursor.throwErrorAt(index,
                        "only a minimum rate is supported, as in 'at least once every 2 s'; "
                        "otherwise join the words with _");
  if (timing && timing->timing.kind == TimingKind::Within && mayBeOtherDeadline(action)) {
    cursor.throwErrorAt(index,
                        "this may be a tolerance or a window, and not a deadline; write 'shall R "
                        "for 2 s', 'shall start to R within 2 s', or a comparison");
  }
  const bool mayCoverPart = timing ? mayTimePart(cursor, action, *timing, hasLeadingCondition)
                                   : mayQualifyLastPart(cursor, start, action, hasLeadingCondition);
  // The action is a list that `expandActionList` has not recognised.
  const bool isList = containsExpression(action, ": ( a ),: a ),: ( 1 ),: 1 )");
  // As in "offer an option to wait until P" and "to create a hazard if dropped".
  const bool followsInfinitive =
      mayHaveInfinitive(cursor, start) &&
      (isPastParticiple(getWord(cursor.tokens, index + 1 + cursor.match(index + 1, "not"))) ||
       (cursor.match(index, "until,before") > 0 &&
        (hasWordClass(action, 0, WordClass::CapabilityVerb) || getWord(action, 0) == "accept")));
  if (mayCoverPart || isList || cursor.match(index - 1, "read only,view only") > 0 ||
      isComplementNext(cursor, action) || followsInfinitive ||
      findEmbeddedClause(action) < action.size() ||
      cursor.match(index - 1, "about,as,especially,even,exclusively,for,from,of,only,using") > 0) {
    cursor.throwErrorAt(index,
                        "this may belong to the words before it, and not to the requirement; put a "
                        "condition first, as in 'when P, the S shall R', or join the words with _");
  }
}

void validateReference(const EarsAction& action, Tokens reference, const SentenceContext& context) {
  if (matchExpression(reference, reference.size() - 1, "clock,time,utc") == 0 &&
      !containsExpression(action.words, "accurate,clock,synchronised,synchronized,timestamp"))
    return;
  context.throwError(
      "this may be a tolerance and not a deadline; write 'when P, the S shall R within 2 s', or "
      "a comparison such as 'the clock error shall not exceed 2 s'",
      action.timing.location);
}

bool mayBeSimultaneousAction(const EarsCursor& cursor, Tokens action, bool hasLeadingCondition) {
  const Tokens rest = cursor.tokens.subspan(cursor.currentIndex + 1);
  if (cursor.match(cursor.currentIndex, "while") == 0 || rest.size() < 2) return false;
  if (matchExpression(rest, 0, "also,simultaneously,still") > 0)
    return getWord(rest, 1).ends_with("ing");
  if (!getWord(rest, 0).ends_with("ing")) return false;
  // "Show a spinner while saving the file" reports an activity.
  if (!hasLeadingCondition && matchExpression(action, 0, "display,show") > 0 &&
      matchExpression(rest, 0, "displaying,showing") == 0 &&
      !hasWordClass(rest, 0, WordClass::MannerParticiple))
    return false;
  return hasLeadingCondition ||
         (!containsExpression(rest, "is,are,has,have") && !matchComparison(rest, cursor.context) &&
          matchExpression(rest, 1, "in,at,on,and,or") == 0);
}

}  // namespace tactus::detail::english
