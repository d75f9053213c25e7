// Decides whether a trailing condition or timing belongs to the whole of an action. It must not
// describe an object or an infinitive. Each validation throws `InputError` where readers would
// disagree.
#pragma once

#include <cstddef>

#include "english/ears_cursor.hpp"
#include "english/ears_structure.hpp"

namespace tactus::detail::english {

// The modifier is at the cursor, and `action` starts at `start`.
void validateAttachment(const EarsCursor& cursor, std::size_t start, Tokens action,
                        bool hasLeadingCondition);
// In "keep the clock within 1 ms of UTC", `reference` starts no deadline.
void validateReference(const EarsAction& action, Tokens reference, const SentenceContext& context);
// As in "shall fit the case while carrying the load".
bool mayBeSimultaneousAction(const EarsCursor& cursor, Tokens action, bool hasLeadingCondition);

}  // namespace tactus::detail::english
