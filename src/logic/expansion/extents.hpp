// Finds where the parts of a formula file end, by matching brackets and without parsing them.
#pragma once

#include <string_view>

namespace tactus::detail::logic {

// A word, a quoted name, a bracket, or else one character. `text` must not be empty.
std::string_view getLeadingToken(std::string_view text);

// Whether `text` starts with `forall i in` or `exists i in`.
bool startsWithIteration(std::string_view text);
// Whether `text` starts with `let n =` or `let f(x) =`.
bool startsWithDefinition(std::string_view text);

// The rest of `text` from the first `;`, `,`, `else` or closing bracket that belongs to nothing
// that starts within it.
std::string_view skipExtent(std::string_view text);
// The text after the bracket that closes the first character of `text`.
std::string_view skipBrackets(std::string_view text);

}  // namespace tactus::detail::logic
