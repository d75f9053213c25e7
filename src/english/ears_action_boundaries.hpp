// Decides whether a junction in an EARS sentence starts another action, or continues a phrase.
#pragma once

#include <cstddef>

#include "english/ears_cursor.hpp"

namespace tactus::detail::english {

// No list of verbs is complete, so any word may be one unless its form or class excludes that.
bool mayBeAction(Tokens words);
// Whether the word at `index` is a known verb that can start an action.
bool isActionVerb(const EarsCursor& cursor, std::size_t index);

// Whether a modal verb follows, directly or after a subject.
bool startsStatement(const EarsCursor& cursor, std::size_t index);
// As at "and" in "shall stop when P and start when Q".
bool isConditionalActionNext(const EarsCursor& cursor);
// Rejects words after a junction that may end the clause at `start` or be another action.
void validateFragment(const EarsCursor& cursor, std::size_t start);
// Whether another action follows the one at `start`. If in doubt it does not, so that both are
// one atom.
bool isJunctionNext(const EarsCursor& cursor, std::size_t start);
// Whether the word at `index` is a verb, by its position before an object.
bool takesObject(const EarsCursor& cursor, std::size_t index);
// In "allow the user to open the door and start the engine", the user does both.
bool mayHaveInfinitive(const EarsCursor& cursor, std::size_t start);

}  // namespace tactus::detail::english
