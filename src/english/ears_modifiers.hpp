// Recognises where a condition or a timing starts in an EARS sentence.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "english/ears_cursor.hpp"
#include "english/ears_structure.hpp"

namespace tactus::detail::english {

using ConditionKind = EarsCondition::Kind;
using TimingKind = EarsTiming::Kind;

// These introduce the start of a deadline.
inline constexpr std::string_view kReferenceWords = "of,after,from,following";
// The last words of the conditions that take a noun phrase.
inline constexpr std::string_view kNounConditionWords = "during,throughout,upon,of";

struct ConditionStart {
  ConditionKind kind;
  std::size_t clauseIndex;
};

struct TimingMatch {
  EarsTiming timing;
  std::size_t end;
};

std::optional<ConditionStart> matchCondition(const EarsCursor& cursor, std::size_t index);
// Before the subject, more words start a condition.
std::optional<ConditionStart> matchLeadingCondition(const EarsCursor& cursor, std::size_t index);
// As in "on failure" and "at system startup".
bool isEventAdjunct(const EarsCursor& cursor, std::size_t index);
// As in "under normal conditions".
bool isStateAdjunct(const EarsCursor& cursor, std::size_t index);
// As in "to prevent damage" and "so that it cools", but not in "attempts to prevent it".
// The condition starts at `start`.
bool isPurposeNext(const EarsCursor& cursor, std::size_t start);
// Whether `clause` is a predicate without a subject, as in "when requested by the host".
bool isEllipticalClause(Tokens clause);
// The index of the first junction or condition after `start`, or `end`.
std::size_t findPhraseEnd(const EarsCursor& cursor, std::size_t start, std::size_t end);
// Whether the condition at the cursor separates a subject from its verb, as in "the speed during
// braking exceeds 50". Its clause starts at `start`. Only "during" may be part of a name.
bool isInsideSubject(const EarsCursor& cursor, std::size_t start, std::size_t end);
// In "while A, while B, or while C", the commas take the final "or".
void appendCondition(std::vector<EarsCondition>& conditions, const EarsCondition& condition);

// Whether the clause from `start` to `end` is like that of "during startup".
bool isPhase(const EarsCursor& cursor, std::size_t start, std::size_t end);

std::optional<TimingMatch> matchTiming(const EarsCursor& cursor, std::size_t index);

}  // namespace tactus::detail::english
