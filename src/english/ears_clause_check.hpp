// Rejects a condition of an EARS sentence whose extent or junction has two readings. Each
// validation throws `InputError`.
#pragma once

#include <cstddef>

#include "english/ears_cursor.hpp"

namespace tactus::detail::english {

// The validated clause from `start` to `end`, without its final commas. `start` follows the word
// that introduces it.
Tokens getClause(const EarsCursor& cursor, std::size_t start, std::size_t end);
// `clause` starts at `start`, after an action.
void validateTrailingClause(const EarsCursor& cursor, std::size_t start, Tokens clause);
// Whether `clause` is a noun phrase with no word for an event, as "the password" is.
bool isObjectPhrase(Tokens clause, const SentenceContext& context);

}  // namespace tactus::detail::english
