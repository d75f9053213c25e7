// Models in the JSON format of docs/check.md.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "base/budget.hpp"
#include "models/explicit/json_stream.hpp"
#include "models/explicit/model.hpp"
#include "text/json_writer.hpp"

namespace tactus::detail::models {

// Reads the text as a stream. Throws `InputError`. With `stutter`, each deadlock state gets a
// self-loop.
ExplicitModel readJsonModel(ByteSource source, bool stutter, base::Budget& budget);

void writeModel(text::JsonWriter& json, const ExplicitModel& model);
// The same as an indented text with a final line end.
std::string writeJsonModel(const ExplicitModel& model);

}  // namespace tactus::detail::models
