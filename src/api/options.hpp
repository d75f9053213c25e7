// The tuning options of all modules. A module's table is added in `listOptions`.
#pragma once

#include "tactus/limits.hpp"

namespace tactus::detail::api {

// Throws `InputError` for a name that is in no table, or a value that is out of range.
void validateOptions(const OptionOverrides& overrides);

}  // namespace tactus::detail::api
