#include "english/ears_leading_conditions.hpp"

#include <algorithm>
#include <optional>
#include <string_view>

#include "english/clause_syntax.hpp"
#include "english/ears_clause_check.hpp"
#include "english/ears_modifiers.hpp"
#include "english/word_classes.hpp"

namespace tactus::detail::english {
namespace {

// Whether the words from `article` to `modal` may be the object of a condition and then a subject
// without an article, as in "if the count exceeds the limit ECU shall stop".
bool mayBeObject(const EarsCursor& cursor, std::size_t article, std::size_t modal) {
  const std::size_t previous = article - 1;
  if (hasWordClass(cursor.tokens, previous, WordClass::Preposition))
    return cursor.match(previous, "on,off,up,out,over") == 0;
  if (hasWordClass(cursor.tokens, previous, WordClass::Auxiliary) ||
      cursor.match(previous,
                   "than,that,which,whether,and,or,contains,detects,equals,exceeds,presses,reaches,"
                   "receives,selects,sends") > 0)
    return true;
  const std::string_view word = getWord(cursor.tokens, previous);
  return (hasSuffixS(word) || word.ends_with("ing")) && modal > article + 2 &&
         startsWithUpperCase(cursor.tokens[modal - 1].text) &&
         !startsWithUpperCase(cursor.tokens[modal - 2].text);
}

// The index of the condition that starts at `index`, perhaps after a comma and a junction, or 0.
std::size_t findNextLeadingCondition(const EarsCursor& cursor, std::size_t index) {
  const std::size_t afterComma = cursor.isComma(index) ? index + 1 : index;
  const std::size_t next = afterComma + cursor.match(afterComma, "and,or");
  const std::optional<ConditionStart> start =
      cursor.isComma(index) || cursor.match(next, "where") + next > index + 1
          ? matchLeadingCondition(cursor, next)
          : matchCondition(cursor, next);
  if (!start || start->kind == ConditionKind::Equivalent || cursor.match(index, "only") > 0 ||
      cursor.match(index - 1,
                   "checking,checks,determines,determining,even,only,verifies,verifying") > 0 ||
      cursor.match(index, "and only if") > 0)
    return 0;
  // "Is pressed after the timeout" is one event.
  return start->kind != ConditionKind::After || next > index ? next : 0;
}

}  // namespace

std::size_t findSubjectStart(const EarsCursor& cursor, std::size_t modal) {
  if (modal == 0)
    cursor.throwErrorAt(0, "expected a subject before this word, as in 'the pump shall stop'");
  if (!matchLeadingCondition(cursor, 0)) return 0;
  std::size_t start = 0;
  std::size_t article = 0;
  for (std::size_t index = 0; index < modal; index = skipGroup(cursor.tokens, index)) {
    if (cursor.isComma(index) || cursor.match(index, "then") > 0) start = index + 1;
    if (index > 1 && cursor.match(index, "the,a,an,it,no") > 0 &&
        cursor.match(index, "a shall,a must") == 0 && cursor.match(index - 1, "of") == 0)
      article = index;
  }
  if (start > 0 && !matchLeadingCondition(cursor, start + cursor.match(start, "and,or")))
    return start;
  // As in "upon system reset DS shall".
  if (article <= start + 1 && modal > start + 2 &&
      hasWordClass(cursor.tokens, modal - 2, WordClass::EventNoun) &&
      startsWithUpperCase(cursor.tokens[modal - 1].text.substr(1)))
    return modal - 1;
  // In "when P within 2 s the S shall R", the deadline may be that of R.
  if (article <= start + 1 || mayBeObject(cursor, article, modal) ||
      cursor.match(article - 3, "within") > 0)
    cursor.throwErrorAt(modal - 1,
                        "expected ',' before the subject, as in 'when P, the S shall R'");
  return article;
}

void readLeadingConditions(EarsCursor& cursor, std::size_t end,
                           std::vector<EarsCondition>& conditions) {
  while (end > 0 && (cursor.isComma(end - 1) || cursor.match(end - 1, ":,then") > 0)) --end;
  for (bool isDisjunct = false; cursor.currentIndex < end;) {
    const std::optional<ConditionStart> start = matchLeadingCondition(cursor, cursor.currentIndex);
    if (!start)
      cursor.throwErrorAt(cursor.currentIndex,
                          "expected a condition; write 'while P, when Q, the S shall R'");
    const bool followsComma = cursor.isComma(cursor.currentIndex - 1);
    cursor.currentIndex = start->clauseIndex;
    std::size_t next = cursor.currentIndex;
    for (; cursor.currentIndex < end;
         cursor.currentIndex = skipGroup(cursor.tokens, cursor.currentIndex)) {
      next = findNextLeadingCondition(cursor, cursor.currentIndex);
      if (next == cursor.currentIndex && isInsideSubject(cursor, start->clauseIndex, end)) next = 0;
      if (next > 0) break;
    }
    appendCondition(
        conditions,
        {.kind = start->kind,
         .clause = getClause(cursor, start->clauseIndex, std::min(cursor.currentIndex, end)),
         .isDisjunct = isDisjunct,
         .followsComma = followsComma,
         .followsWhenever = cursor.match(start->clauseIndex - 1, "whenever") > 0,
         .isPhase = isPhase(cursor, start->clauseIndex, std::min(cursor.currentIndex, end))});
    isDisjunct = cursor.match(next - 1, "or") > 0;
    cursor.currentIndex = std::max(cursor.currentIndex, next);
  }
}

}  // namespace tactus::detail::english
