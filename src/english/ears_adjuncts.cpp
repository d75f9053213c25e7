#include "english/ears_adjuncts.hpp"

#include <algorithm>
#include <string>
#include <string_view>

#include "english/clause_syntax.hpp"
#include "english/comparison_phrase.hpp"
#include "english/ears_action_boundaries.hpp"
#include "english/ears_modifiers.hpp"
#include "english/lexicon.hpp"
#include "english/word_classes.hpp"

namespace tactus::detail::english {
namespace {

constexpr std::string_view kRationaleWords = "ensuring,in order to,so as to,so that,to support";
constexpr std::size_t kMaxReferenceWordCount = 3;
constexpr std::size_t kMinStemLength = 3;

// As in ", sending a report". In ", including a stall", the word is a preposition.
bool startsAccompanyingAction(const EarsCursor& cursor, std::size_t index) {
  return cursor.isComma(index - 1) && getWord(cursor.tokens, index).ends_with("ing") &&
         hasWordClass(cursor.tokens, index + 1, WordClass::Determiner) &&
         !hasWordClass(cursor.tokens, index, WordClass::ConditionalParticiple) &&
         cursor.match(index, "excluding,having,including,meaning") == 0;
}

// As in "(nominal)" and "(see REQ-4)". "(diesel variants)" is a condition.
bool isRemark(Tokens words) {
  const bool isCitation = words.size() == 3 + matchExpression(words, 1, "see") &&
                          words[words.size() - 2].spelling.contains('-') &&
                          endsWithDigit(words[words.size() - 2].spelling);
  return matchExpression(words, 0,
                         "( nominal ),( maximum ),( max ),( tbc ),( tbr ),[ tbc ],[ tbr ]") ==
             words.size() ||
         (words[0].is("(") && words.back().is(")") && isCitation);
}

// Whether the words from `start` on may have a restriction or another action.
bool mayBeSignificant(const EarsCursor& cursor, std::size_t start) {
  for (std::size_t index = start; index < cursor.tokens.size(); ++index) {
    if (cursor.isComma(index) ||
        cursor.match(index, "(,but,except,only,otherwise,provided,then,where") > 0)
      return true;
    const std::size_t next = cursor.skipJunction(index);
    if (next > index && (isActionVerb(cursor, next) || takesObject(cursor, next))) return true;
  }
  return false;
}

// As "detected" and "detection" do.
bool haveSameStem(std::string_view verb, std::string_view noun) {
  const auto length =
      static_cast<std::size_t>(std::ranges::mismatch(verb, noun).in1 - verb.begin());
  const auto isSuffix = [length](std::string_view word, std::string_view suffixes) {
    return suffixes.contains("," + std::string(word.substr(length)) + ",");
  };
  return length >= kMinStemLength &&
         isSuffix(verb, ",,d,s,ed,es,ing,ived,ives,iving,ved,ves,ving,") &&
         isSuffix(noun, ",,e,al,ation,cation,ion,ment,pt,ption,ure,");
}

// The word that names the event of `clause`, as "opened" does in "the lid is opened".
std::string_view getEventWord(Tokens clause) {
  const std::size_t verb = findFiniteVerb(clause);
  if (verb == clause.size()) return getWord(clause, 0);
  const std::size_t auxiliaryCount = hasWordClass(clause, verb, WordClass::Auxiliary)
                                         ? 1 + matchExpression(clause, verb + 1, "been")
                                         : 0;
  return getWord(skipAdverb(clause.subspan(verb + auxiliaryCount)), 0);
}

}  // namespace

std::optional<AdjunctKind> matchFinalAdjunct(const EarsCursor& cursor) {
  const std::size_t size = cursor.tokens.size();
  const std::size_t start = cursor.currentIndex + (cursor.isComma(cursor.currentIndex) ? 1 : 0);
  if (start + 1 >= size) return std::nullopt;
  for (std::size_t index = start; index < size; ++index) {
    if (matchCondition(cursor, index) || matchTiming(cursor, index) ||
        cursor.match(index, kModalVerbs) > 0 || cursor.match(index, "within,every") > 0)
      return std::nullopt;
  }
  if (cursor.match(start, kRationaleWords) > 0 ||
      (cursor.match(start, "to") > 0 && isUnambiguousVerb(getWord(cursor.tokens, start + 1))))
    return mayBeSignificant(cursor, start) ? std::nullopt : std::optional(AdjunctKind::Rationale);
  if (startsAccompanyingAction(cursor, start) ||
      (cursor.isComma(start - 1) && cursor.match(start, "instead of,rather than") > 0))
    return AdjunctKind::Manner;
  if (isRemark(cursor.tokens.subspan(start))) return AdjunctKind::Remark;
  if (findPhraseEnd(cursor, start, size) < size ||
      containsExpression(cursor.tokens.subspan(start), "for"))
    return std::nullopt;
  if (cursor.match(start, "regardless of,irrespective of") > 0 && !mayBeSignificant(cursor, start))
    return AdjunctKind::Concession;
  // "With the door open" is a condition.
  const bool isMeans =
      cursor.match(start, "with") > 0 && !isStateWord(cursor.tokens.back().spelling);
  const bool isLocation =
      cursor.match(start, "from the,in the,into the,to the") > 0 && start == cursor.currentIndex;
  if (isMeans || isLocation || cursor.match(start, "without,using,via") > 0)
    return AdjunctKind::Manner;
  return std::nullopt;
}

bool isClauseFollowedByAdjunct(const EarsCursor& cursor, std::size_t start) {
  const std::size_t index = cursor.currentIndex;
  const std::optional<AdjunctKind> kind = index > start ? matchFinalAdjunct(cursor) : std::nullopt;
  if (!kind || kind == AdjunctKind::Remark) return false;
  if (cursor.isComma(index) || kind == AdjunctKind::Concession) return true;
  if (kind != AdjunctKind::Rationale) return false;
  // In "when the driver brakes to avoid a crash", the purpose is that of the driver.
  const Tokens clause = cursor.getTokenRange(start, index);
  const std::optional<ComparisonPhrase> comparison = matchComparison(clause, cursor.context);
  return (comparison && comparison->tokenCount == clause.size()) ||
         isUnitOfTime(clause.back().spelling) ||
         (cursor.match(start - 1, "during") > 0 && cursor.match(index, "to ensure") > 0);
}

bool refersToLeadingEvent(Tokens reference, std::span<const EarsCondition> conditions) {
  const auto isEvent = &EarsCondition::isEvent;
  if (std::ranges::count_if(conditions, isEvent) != 1) return false;
  const Tokens event = std::ranges::find_if(conditions, isEvent)->clause;
  // As in "when the lid is opened, ... of the lid being opened".
  if (std::ranges::equal(reference, event, [](const EnglishToken& a, const EnglishToken& b) {
        return a.spelling == b.spelling ||
               (isArticleWord(a.spelling) && isArticleWord(b.spelling)) ||
               (a.spelling == "being" && isInClass(b.spelling, WordClass::Copula));
      }))
    return true;
  if (reference.size() > kMaxReferenceWordCount) return false;
  if (matchExpression(
          reference, 0,
          "detection,its detection,its occurrence,that event,the action,the event,the trigger") ==
      reference.size())
    return true;
  // As in "the append operation" and "the fault occurring".
  const bool hasGenericHead =
      reference.size() > 1 && matchExpression(reference, reference.size() - 1,
                                              "action,event,occurrence,occurring,operation") > 0;
  if (hasGenericHead) reference = reference.first(reference.size() - 1);
  const auto isInEvent = [&](const EnglishToken& word) {
    return isInClass(word.spelling, WordClass::Determiner) ||
           std::ranges::contains(event, word.spelling, &EnglishToken::spelling);
  };
  return !containsExpression(event, "and,not,no") &&
         (haveSameStem(getEventWord(event), reference.back().spelling) ||
          (hasGenericHead && reference.size() > 1 && isInEvent(reference.back()))) &&
         std::ranges::all_of(reference.first(reference.size() - 1), isInEvent);
}

}  // namespace tactus::detail::english
