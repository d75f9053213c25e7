#include "english/ears_structure.hpp"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "english/action_semantics.hpp"
#include "english/clause_syntax.hpp"
#include "english/ears_action_boundaries.hpp"
#include "english/ears_adjuncts.hpp"
#include "english/ears_attachment.hpp"
#include "english/ears_clause_check.hpp"
#include "english/ears_cursor.hpp"
#include "english/ears_leading_conditions.hpp"
#include "english/ears_modifiers.hpp"
#include "english/ears_shared_modifiers.hpp"
#include "english/lexicon.hpp"
#include "english/word_classes.hpp"

namespace tactus::detail::english {
namespace {

constexpr std::string_view kConcessionWords = "even if,even when";
constexpr std::string_view kNegationAmbiguity =
    "it is unclear what 'not' negates; write 'shall not A and shall B', or 'shall not A or B'";

class EarsSplitter : private EarsCursor {
 public:
  explicit EarsSplitter(const EarsCursor& start) : EarsCursor(start) {}

  EarsStructure split() {
    const std::size_t modal = findModalVerb(tokens);
    const std::size_t subject = findSubjectStart(*this, modal);
    readLeadingConditions(*this, subject, structure_.conditions);
    currentIndex = subject;
    while (currentIndex < tokens.size()) readStatement();
    return std::move(structure_);
  }

 private:
  // A subject, if it differs from the last one, a modal verb, and the actions of that verb.
  void readStatement() {
    const std::size_t modal = currentIndex + findModalVerb(tokens.subspan(currentIndex));
    EarsAction shared{.subject = modal > currentIndex || structure_.actions.empty()
                                     ? getTokenRange(currentIndex, modal)
                                     : structure_.actions.back().subject};
    if (shared.subject.empty()) throwErrorAt(modal, "expected a subject directly before this word");
    if (matchExpression(shared.subject, 0, "and,but,excluding,including,or,then,which,whose") > 0)
      context.throwError(
          "this continues other words, which may have a condition; write the whole requirement, as "
          "in 'when P, the S shall R'",
          shared.subject[0].text);
    currentIndex = modal + 1;
    if (structure_.actions.empty()) readInterposedCondition();
    const bool isRestricted = accept("only");
    readPreverbalWords(shared);
    const std::size_t firstAction = structure_.actions.size();
    do {
      EarsAction action = shared;
      action.isDisjunct = match(currentIndex - 1, "or,nor") > 0 && !shared.isNegated;
      if (shared.isNegated && match(currentIndex - 1, "and,but") > 0) {
        throwErrorAt(currentIndex - 1, std::string(kNegationAmbiguity));
      }
      action.followsCommaAndJunction = isComma(currentIndex - 2);
      action.isSuccessor = structure_.actions.size() > firstAction && accept("then");
      readAction(action);
      action.isContinuation =
          !structure_.actions.empty() && isContinuation(structure_.actions.back(), action);
      structure_.actions.push_back(std::move(action));
    } while (acceptJunction() && !startsStatement(*this, currentIndex));
    shareModifiers(structure_, firstAction, context);
    if (isRestricted) restrictActions(firstAction, modal + 1);
  }

  // As in "the S shall, during startup, send a report".
  void readInterposedCondition() {
    if (!isComma(currentIndex) || !matchLeadingCondition(*this, currentIndex + 1)) return;
    const std::size_t end = findComma(currentIndex + 1);
    // Otherwise the comma may be inside the condition.
    if (!hasWordClass(tokens, end + 1, WordClass::ActionVerb) && !takesObject(*this, end + 1))
      return;
    ++currentIndex;
    readLeadingConditions(*this, end, structure_.conditions);
    currentIndex = end + 1;
  }

  // "Shall only open when P" is "shall open only when P".
  void restrictActions(std::size_t firstAction, std::size_t onlyIndex) {
    // In "when P, the S shall only list open jobs", it restricts the object.
    if (EarsAction& last = structure_.actions.back();
        !structure_.conditions.empty() && structure_.actions.size() == firstAction + 1 &&
        last.words.size() > 2 && last.words.size() == tokens.size() - onlyIndex - 1) {
      last.words = tokens.subspan(onlyIndex);
      return;
    }
    for (EarsAction& action : std::span(structure_.actions).subspan(firstAction)) {
      // In "shall only list open jobs when P", it may restrict the object.
      const bool hasAdjective = !hasWordClass(action.words, 1, WordClass::Determiner) &&
                                hasSuffixS(getWord(action.words, 2));
      if (hasAdjective || action.conditions.size() != 1 ||
          action.conditions[0].kind == ConditionKind::Exception ||
          action.conditions[0].isRestriction())
        throwErrorAt(onlyIndex,
                     "it is unclear what 'only' restricts; write 'the S shall R only when P'");
      ConditionKind& kind = action.conditions[0].kind;
      kind = kind == ConditionKind::After ? ConditionKind::Precedent : ConditionKind::Necessary;
    }
  }

  void readPreverbalWords(EarsAction& action) {
    for (;; accept("also")) {
      const std::size_t start = currentIndex;
      action.isUnending |= match(start, "constantly,continually,continuously,no longer") > 0;
      if (isComma(currentIndex)) {
        ++currentIndex;
      } else if (!action.isNegated && accept("not,never,no longer,neither")) {
        action.isNegated = true;
        if (match(start, "never") > 0) action.timing = {TimingKind::Always, tokens[start].text};
      } else if (action.isNegated || !readTiming(action)) {
        return;
      }
    }
  }

  // A verb with other letters is not English, and may be a negation.
  [[nodiscard]] bool mayStartAction(std::size_t index) const {
    return index < tokens.size() && tokens[index].kind == EnglishToken::Kind::Plain &&
           match(index, "a,an,the,as,at,by,in,no,on,with") == 0 &&
           std::ranges::all_of(
               tokens[index].spelling, [](unsigned char byte) { return byte < 0x80; }) &&
           isKeyword(tokens[index].spelling) == (match(index, "releases") > 0);
  }

  void readAction(EarsAction& action) {
    readPreverbalWords(action);
    const std::size_t start = currentIndex;
    if (!mayStartAction(start))
      throwErrorAt(start, "expected an action, as in 'shall brake' or 'shall not brake'");
    do {
      currentIndex = skipGroup(tokens, currentIndex);
    } while (currentIndex < tokens.size() && !isModifierNext(start) &&
             !isJunctionNext(*this, start));
    action.words = getTokenRange(start, currentIndex);
    if (action.isNegated && getWord(action.words, 1) == "and" && takesObject(*this, start + 2) &&
        match(start + 3, "a,an") > 0)
      throwErrorAt(start + 1, std::string(kNegationAmbiguity));
    if (match(currentIndex - 1, "and,or") > 0)
      throwErrorAt(currentIndex - 1,
                   "expected an action after this word; write a requirement for each condition");
    while (currentIndex < tokens.size() && isModifierNext(start)) {
      if (isComma(currentIndex)) ++currentIndex;
      if (match(currentIndex, kConcessionWords) > 0) {
        skipConcession(action);
        break;
      }
      validateAttachment(*this, start, action.words, !structure_.conditions.empty());
      if (!readTiming(action)) readTrailingCondition(action);
    }
    readFinalAdjunct(action);
    addStimulusCondition(action, structure_.conditions, context);
    // A timing ends the object, so a verb after it starts an action.
    const bool isActionNext = action.timing.hasDuration() && match(currentIndex, "and") > 0 &&
                              isActionVerb(*this, currentIndex + 1);
    if (currentIndex < tokens.size() && !isActionNext && !isJunctionNext(*this, start) &&
        !isConditionalActionNext(*this))
      throwErrorAt(
          currentIndex,
          "expected a condition, a timing or another action; put these words before the timing, "
          "as in 'shall send a report to the host within 2 s'");
  }

  // As in "within 2 s without data loss". "Regardless of P" and a rationale restrict nothing, and
  // are omitted.
  void readFinalAdjunct(EarsAction& action) {
    const std::optional<AdjunctKind> kind = matchFinalAdjunct(*this);
    if (!kind || (kind == AdjunctKind::Manner && (action.isNegated || action.isDisjunct))) return;
    if (kind == AdjunctKind::Manner) {
      action.manner = tokens.subspan(currentIndex);
    } else {
      structure_.omittedWords = tokens.subspan(skipJunction(currentIndex));
    }
    currentIndex = tokens.size();
  }

  // A requirement holds "even if P" in any case, so P is not part of its formula.
  void skipConcession(const EarsAction& action) {
    if (structure_.conditions.empty() && action.conditions.empty() && !action.isNegated &&
        !isStativeAction(action.words))
      throwErrorAt(
          currentIndex,
          "without this, the action would be required at every step; write 'if P, the S shall R'");
    structure_.omittedWords = tokens.subspan(currentIndex);
    accept(kConcessionWords);
    readClause();
    if (currentIndex < tokens.size())
      throwErrorAt(currentIndex,
                   "this may belong to 'even if'; end the sentence with that clause, or omit it");
  }

  // Whether a timing or a condition of the action at `start` follows.
  [[nodiscard]] bool isModifierNext(std::size_t start) const {
    const std::size_t index = isComma(currentIndex) ? currentIndex + 1 : currentIndex;
    if (hasWordClass(tokens, index - 1, WordClass::Determiner) && match(index - 1, "a") == 0)
      return false;
    if (match(index, kConcessionWords) > 0) return true;
    if (!structure_.conditions.empty() && isIndirectQuestion(tokens.subspan(start), index - start))
      return false;
    // In "send a code valid for 5 minutes", the duration is that of the object.
    if (index > start + 2 && match(index - 1, "valid for") > 0) return false;
    if (match(index, "upon") > 0 && match(index - 1, "act,agree,based,decide,depend,rely") > 0)
      return false;
    // These may be part of an embedded clause, or state a manner.
    if (match(index, "before,after,during,upon,always,immediately,on,at") > 0 &&
        findEmbeddedClause(getTokenRange(start, currentIndex)) < currentIndex - start)
      return false;
    if (match(index, "until") > 0 &&
        match(start + findEmbeddedClause(getTokenRange(start, currentIndex)), "to") > 0)
      return false;
    if (match(index, "while") > 0 && hasWordClass(tokens, index + 1, WordClass::MannerParticiple))
      return false;
    return matchTiming(*this, index) || matchCondition(*this, index) ||
           isEventAdjunct(*this, index) || isStateAdjunct(*this, index);
  }

  bool readTiming(EarsAction& action) {
    const std::optional<TimingMatch> found = matchTiming(*this, currentIndex);
    if (!found) return false;
    // "Shall immediately stop until P" starts at once, as it does without the adverb.
    const bool isAdverb =
        action.timing.kind == TimingKind::Immediately || action.timing.kind == TimingKind::Always;
    const bool isRefinement = isAdverb && (found->timing.kind == TimingKind::Until ||
                                           found->timing.kind == TimingKind::For);
    // In "shall immediately A and B within 2 s", the adverb is that of A.
    const bool isInherited =
        isAdverb && !structure_.actions.empty() &&
        structure_.actions.back().timing.location.data() == action.timing.location.data();
    if (action.timing.kind != TimingKind::None && !isRefinement && !isInherited)
      throwErrorAt(currentIndex, "an action has one timing; write a requirement for each");
    action.timing = found->timing;
    currentIndex = found->end;
    if (action.timing.hasDuration()) accept("[ tbc ],[ tbr ],( tbc ),( tbr ),( configurable )");
    if (action.timing.hasEndCondition()) action.timing.clauses.push_back(readClause());
    if (action.timing.kind == TimingKind::Before && action.words.size() > 1)
      rejectPosition(found->end - 1, action.timing.clauses[0]);
    while (action.timing.kind == TimingKind::Until && accept("or until"))
      action.timing.clauses.push_back(readClause());
    if (action.timing.kind == TimingKind::Within && accept(kReferenceWords)) {
      const Tokens reference = readClause();
      validateReference(action, reference, context);
      if (structure_.conditions.empty() && matchExpression(reference, 0, "that,this") > 0)
        context.throwError(
            "this refers to another phrase; write 'when P, the S shall R within 2 s'",
            reference[0].text);
      if (!refersToLeadingEvent(reference, structure_.conditions))
        action.conditions.push_back(
            {.kind = ConditionKind::Event, .clause = reference, .isReference = true});
    }
    return true;
  }

  // In "when P, the S shall R when Q", Q may be later than P. After "while", it may be the duration
  // of R.
  void validateSecondEvent() const {
    const Tokens rest = tokens.subspan(currentIndex + 1);
    const bool isState =
        !rest.empty() && !getWord(rest, 0).ends_with("ing") && isStativeCondition(rest);
    const bool mayBeLater =
        match(currentIndex, "during,while") > 0 ||
        (match(currentIndex, "when,whenever") > 0 && (!isState || !structure_.actions.empty())) ||
        (!structure_.actions.empty() && containsExpression(rest, "again,also,later,still"));
    if (mayBeLater &&
        std::ranges::contains(structure_.conditions, ConditionKind::Event, &EarsCondition::kind)) {
      throwErrorAt(
          currentIndex,
          "this event may replace the first one or add to it; write a requirement for each event");
    }
  }

  void readTrailingCondition(EarsAction& action) {
    const ConditionStart start =
        matchCondition(*this, currentIndex)
            .value_or(ConditionStart{
                isStateAdjunct(*this, currentIndex) ? ConditionKind::State : ConditionKind::Event,
                currentIndex + 1});
    const std::size_t wordIndex = currentIndex;
    const bool isDisjunct = match(currentIndex - 1, "or") > 0;
    validateSecondEvent();
    if (mayBeSimultaneousAction(*this, action.words, !structure_.conditions.empty())) {
      throwErrorAt(currentIndex,
                   "this may be a condition or a second action; put a condition first, or write "
                   "'shall A and B'");
    }
    // As in "if the driver can brake when warned".
    if (!action.conditions.empty() && match(currentIndex - 1, "and,or") == 0 &&
        isPastParticiple(getWord(tokens, start.clauseIndex)) &&
        !containsExpression(tokens.subspan(currentIndex), "is,are")) {
      throwErrorAt(
          currentIndex,
          "this may belong to the condition before it; write 'while P, when Q, the S shall R', or "
          "join the words with _");
    }
    const bool isReference = match(currentIndex, "upon,on,at") > 0;
    currentIndex = start.clauseIndex;
    const Tokens clause = readClause();
    appendCondition(action.conditions, {start.kind, clause, isDisjunct, isReference,
                                        isComma(wordIndex - 1), match(wordIndex, "whenever") > 0,
                                        isPhase(*this, start.clauseIndex, currentIndex)});
    if (match(wordIndex, "after") > 0 && action.words.size() > 1) rejectPosition(wordIndex, clause);
    if (match(wordIndex, "after") > 0 && action.timing.kind == TimingKind::Always &&
        !action.isNegated && !isStatement(clause, context))
      throwErrorAt(wordIndex,
                   "this may state an order or a start; write 'only after P', or 'after P, the S "
                   "shall always R'");
    if (isComma(currentIndex) && match(currentIndex + 1, "or") > 0 &&
        matchCondition(*this, currentIndex + 2))
      ++currentIndex;
    if (match(currentIndex, "and,or") > 0 && matchCondition(*this, currentIndex + 1))
      ++currentIndex;
  }

  // As in "show a badge before the name".
  void rejectPosition(std::size_t index, Tokens clause) const {
    if (!isObjectPhrase(clause, context)) return;
    throwErrorAt(
        index,
        "this may be an event or part of the action; write an event with a verb, as in 'when "
        "the password is entered', or join the words with _");
  }

  // Up to the next timing, condition or action. "For 2 s" belongs to the clause.
  Tokens readClause() {
    const std::size_t start = currentIndex;
    for (; currentIndex < tokens.size(); currentIndex = skipGroup(tokens, currentIndex)) {
      const std::size_t next = skipJunction(currentIndex);
      const std::optional<ConditionStart> condition = matchCondition(*this, next);
      if (condition && condition->kind != ConditionKind::After &&
          !isInsideSubject(*this, start, tokens.size()))
        break;
      if (match(currentIndex, "until,or until") > 0 ||
          (currentIndex > start && match(next, kConcessionWords) > 0))
        break;
      if (next > currentIndex && (startsStatement(*this, next) || takesObject(*this, next))) break;
      if (isConditionalActionNext(*this) || isClauseFollowedByAdjunct(*this, start)) break;
      validateFragment(*this, start);
      if (currentIndex > start && isPurposeNext(*this, start)) {
        throwErrorAt(currentIndex,
                     "this purpose may belong to the condition or to the action; omit it, or put "
                     "the condition first, as in 'when P, the S shall R'");
      }
    }
    const Tokens clause = getClause(*this, start, currentIndex);
    validateTrailingClause(*this, start, clause);
    if (match(start - 1, "when,whenever,if,while,unless,until,as") > 0 &&
        match(start - 2, kConcessionWords) == 0 && isEllipticalClause(clause))
      structure_.ellipticalClauses.push_back(clause);
    return clause;
  }

  bool acceptJunction() {
    currentIndex = skipJunction(currentIndex);
    return currentIndex < tokens.size();
  }

  EarsStructure structure_;
};

}  // namespace

std::size_t findModalVerb(Tokens tokens) {
  std::size_t index = 0;
  while (index < tokens.size() && matchExpression(tokens, index, kModalVerbs) == 0)
    index = skipGroup(tokens, index);
  return index;
}

EarsStructure splitEarsSentence(Tokens tokens, const SentenceContext& context) {
  return EarsSplitter({tokens, context}).split();
}

}  // namespace tactus::detail::english
