// Recognises the phrases around an EARS action that are neither a condition nor a timing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "english/ears_cursor.hpp"
#include "english/ears_structure.hpp"

namespace tactus::detail::english {

enum class AdjunctKind : std::uint8_t {
  Concession,  // "regardless of P"
  Rationale,   // "to prevent damage"
  Remark,      // "(see REQ-4)"
  Manner,      // "without data loss", ", sending a report"
};

// The adjunct from the cursor to the end of the sentence, if it has no condition or timing.
std::optional<AdjunctKind> matchFinalAdjunct(const EarsCursor& cursor);
// Whether such an adjunct is next, and cannot belong to the trailing condition at `start`.
bool isClauseFollowedByAdjunct(const EarsCursor& cursor, std::size_t start);
// As "the request" does in "when the user requests a file, ... within 2 s of the request".
bool refersToLeadingEvent(Tokens reference, std::span<const EarsCondition> conditions);

}  // namespace tactus::detail::english
