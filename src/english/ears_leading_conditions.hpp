// Splits the words before the modal verb of an EARS sentence into conditions and a subject.
#pragma once

#include <cstddef>
#include <vector>

#include "english/ears_cursor.hpp"
#include "english/ears_structure.hpp"

namespace tactus::detail::english {

// The subject of the verb at `modal` follows the last comma or "then". Without one, it starts at
// the last article. Throws `InputError`.
std::size_t findSubjectStart(const EarsCursor& cursor, std::size_t modal);

// Appends those from the cursor to `end`. Throws `InputError`.
void readLeadingConditions(EarsCursor& cursor, std::size_t end,
                           std::vector<EarsCondition>& conditions);

}  // namespace tactus::detail::english
